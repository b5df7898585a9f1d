"""Reading and checking a recipe's YAML file."""

import math
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from itertools import product
from pathlib import Path
from typing import Any

from moses_plugins import settings
from moses_plugins.ems.toolchain import ALIGNERS
from moses_plugins.experiment.recipe import PARTS, LexiconPlugin, Recipe, System, TermsPlugin
from moses_plugins.experiment.yamlnodes import Node, read_yaml
from moses_plugins.formats.languages import language_pair
from moses_plugins.formats.lines import StrPath
from moses_plugins.settings import Cut, TermScoring, TermSelection
from moses_plugins.text.segmenters import DICTIONARIES

MAX_SYSTEMS = 200

_SHARED: dict[str, Callable[[str], Any]] = {
    "encoding": settings.encoding_name,
    "train_pairs": settings.share_or_count,
    "casing": settings.one_of("truecase", "recase", "lowercase", "keep"),
    "dictionary": settings.one_of(*DICTIONARIES),
    "bpe": settings.whole_number,
    "engine": settings.one_of(*settings.ENGINES),
    "aligner": settings.one_of(*ALIGNERS),
    "max_sentence_length": settings.positive,
    "distortion_limit": lambda text: -1 if text == "-1" else settings.whole_number(text),
    "pop_limit": settings.positive,
    "tuning_runs": settings.whole_number,
    "tuning_iterations": settings.positive,
}
_PLUGIN_VALUES: dict[str, dict[str, Callable[[str], Any]]] = {
    "lexicon": {
        "method": settings.one_of(*settings.METHODS),
        "kind": settings.one_of(*settings.LIST_KINDS),
        "encoding": settings.encoding_name,
        "inject": settings.one_of(*settings.LEXICON_INJECTIONS),
        "top": settings.share_or_count,
        "min_score": settings.number,
        "all_senses": settings.switch,
    },
    "terms": {
        "method": settings.one_of(*settings.METHODS),
        "encoding": settings.encoding_name,
        "inject": settings.one_of(*settings.TERM_INJECTIONS),
        "seed": settings.whole_number,
        "samples": settings.positive,
        "threshold": settings.probability,
        "stages": settings.term_stages,
        "max_ratio": settings.number,
    },
}
_TAGGED = ("tagged_source", "tagged_target")
_PLUGIN_PATHS = {"lexicon": ("files", "seeds"), "terms": ("glossary", *_TAGGED)}
_REQUIRED = ("source", "target", *PARTS)


def read_recipe(path: StrPath) -> Recipe:
    path = Path(os.path.abspath(path))
    root = read_yaml(path)
    keys = root.mapping([*_REQUIRED, "work_dir", "systems", "ems", *_SHARED])
    if missing := [name for name in _REQUIRED if name not in keys]:
        raise root.error(f"'{missing[0]}' is missing; a recipe needs {', '.join(_REQUIRED)}")
    recipe = Recipe(
        path,
        keys["target"].value(lambda target: language_pair(keys["source"].text(), target)),
        {part: keys[part].path() for part in PARTS},
        Path(os.path.abspath(keys["work_dir"].path() if "work_dir" in keys else path.with_suffix(".work"))),
        _systems(keys.get("systems")),
        dict(_ems_settings(keys["ems"])) if "ems" in keys else {},
        **{name: keys[name].value(convert) for name, convert in _SHARED.items() if name in keys},
    )
    if recipe.bpe and recipe.casing == "recase":
        raise keys["bpe"].error("the recaser cannot read subwords; use 'casing: truecase'")
    return recipe


def _ems_settings(node: Node) -> Iterator[tuple[str, str]]:
    """Both `TRAINING:max-phrase-length: 7` and the same setting nested under `TRAINING`."""
    for name, member in node.mapping().items():
        nested = {"": member} if member.is_scalar else member.mapping()
        for setting, value in nested.items():
            key = f"{name}:{setting}" if setting else name
            if not re.fullmatch(r"[A-Z-]+(:[\w-]+){1,2}", key):
                raise value.error(f"'{key}' is not an EMS setting; write it like TRAINING:max-phrase-length")
            if key == "GENERAL:working-dir":
                raise value.error("use the recipe's key work_dir")
            if re.search(r"[#\n]|\\$", value.text()):
                raise value.error("EMS cannot take '#', a line break or a final backslash in a value")
            yield key, value.text()


def _systems(node: Node | None) -> list[System]:
    if node is None:
        return [System("baseline")]
    systems: list[System] = []
    for family, member in node.mapping().items():
        systems += _sweep(family, member, MAX_SYSTEMS - len(systems))
    plain = [system for system in systems if not system.lexicon and not system.terms]
    if len(plain) > 1:
        raise node.error(f"'{plain[1].name}' has no plugin, like the baseline; give it 'lexicon' or 'terms'")
    systems = (plain or [System("baseline")]) + [system for system in systems if system not in plain]
    folders = [system.folder_name.lower() for system in systems]
    if clashes := [system.name for system in systems if folders.count(system.folder_name.lower()) > 1]:
        raise node.error(f"'{clashes[0]}' and '{clashes[1]}' are too alike as names; rename one")
    return systems


def _sweep(family: str, node: Node, room: int) -> Iterator[System]:
    """One system for each combination of the listed values."""
    plugins = {
        plugin: keys
        for plugin, member in node.mapping(_PLUGIN_VALUES).items()
        if (keys := _plugin_keys(plugin, member)) is not None
    }
    axes = {
        (plugin, key): member.items()
        for plugin, keys in plugins.items()
        for key, member in keys.items()
        if member.is_list and key != "files"
    }
    if math.prod(map(len, axes.values())) > room:
        raise node.error(f"more than {MAX_SYSTEMS} systems; shorten the lists")
    names = [key for _, key in axes]
    for values in product(*axes.values()):
        swept = {}
        for (plugin, key), value in zip(axes, values, strict=True):
            plugins[plugin][key] = value
            swept[key if names.count(key) == 1 else f"{plugin}.{key}"] = value.text()
        lexicon = _lexicon(plugins["lexicon"]) if "lexicon" in plugins else None
        yield System(family, swept, lexicon, _terms(plugins["terms"]) if "terms" in plugins else None)


def _plugin_keys(plugin: str, node: Node) -> dict[str, Node] | None:
    """The plugin's keys, also for the short forms `terms: yes` and `lexicon: FILE`."""
    if node.is_list or (node.is_scalar and node.text()):
        if plugin == "lexicon":
            return {"files": node}
        return {} if node.value(settings.switch) else None
    keys = node.mapping([*_PLUGIN_VALUES[plugin], *_PLUGIN_PATHS[plugin]])
    if plugin == "lexicon" and "files" not in keys:
        raise node.error("'files' is missing; name the dumps, title lists or glossaries")
    return keys


def _existing(node: Node) -> Path:
    if not os.path.exists(node.path()):
        raise node.error(f"{node.path()} not found; paths are relative to the recipe")
    return node.path()


def _values(plugin: str, keys: Mapping[str, Node], record: type) -> dict[str, Any]:
    """The converted values of those keys that are fields of `record`."""
    names = keys.keys() & _PLUGIN_VALUES[plugin].keys() & {member.name for member in fields(record)}
    return {name: keys[name].value(_PLUGIN_VALUES[plugin][name]) for name in names}


def _lexicon(keys: Mapping[str, Node]) -> LexiconPlugin:
    return LexiconPlugin(
        tuple(map(_existing, keys["files"].items())),
        _existing(keys["seeds"]) if "seeds" in keys else None,
        cut=Cut(**_values("lexicon", keys, Cut)),
        **_values("lexicon", keys, LexiconPlugin),
    )


def _terms(keys: Mapping[str, Node]) -> TermsPlugin:
    if "glossary" in keys and (unused := keys.keys() - {"glossary", "encoding", "inject"}):
        raise keys[min(unused)].error("a glossary is used as it is; remove this key")
    tagged: dict[str, Any] = {name: _existing(keys[name]) for name in _TAGGED if name in keys}
    return TermsPlugin(
        TermScoring(**_values("terms", keys, TermScoring), **tagged),
        TermSelection(**_values("terms", keys, TermSelection)),
        _existing(keys["glossary"]) if "glossary" in keys else None,
        **_values("terms", keys, TermsPlugin),
    )
