"""Reading the `systems` of a recipe."""

import math
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from itertools import product
from pathlib import Path
from typing import Any

from moses_plugins import settings
from moses_plugins.decoding.treatments import SWITCHES
from moses_plugins.experiment.recipe import LexiconPlugin, System, TermsPlugin
from moses_plugins.experiment.yamlnodes import Node
from moses_plugins.formats.glossary import GlossaryFile
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.names import short_names
from moses_plugins.settings import Cut, TermScoring, TermSelection

MAX_SYSTEMS = 200

_PLUGIN_VALUES: dict[str, dict[str, Callable[[str], Any]]] = {
    "glossary": {"encoding": settings.encoding_name},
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
_PLUGIN_PATHS = {"glossary": ("files",), "lexicon": ("files", "seeds"), "terms": ("glossary", *_TAGGED)}


def read_systems(node: Node | None, languages: Languages) -> list[System]:
    if node is None:
        return [System("baseline")]
    systems: list[System] = []
    for family, member in node.mapping().items():
        systems += _sweep(family, member, MAX_SYSTEMS - len(systems))
    plain = [system for system in systems if not (system.lexicon or system.terms or system.treatments(languages))]
    if len(plain) > 1:
        raise node.error(
            f"'{plain[1].name}' has no plugin, like the baseline; give it 'glossary', 'lexicon', 'terms' or 'reorder'"
        )
    systems = (plain or [System("baseline")]) + [system for system in systems if system not in plain]
    folders = [system.folder_name.lower() for system in systems]
    if clashes := [system.name for system in systems if folders.count(system.folder_name.lower()) > 1]:
        raise node.error(f"'{clashes[0]}' and '{clashes[1]}' are too alike as names; rename one")
    return systems


def _sweep(family: str, node: Node, room: int) -> Iterator[System]:
    """One system for each combination of the listed values."""
    members = node.mapping([*_PLUGIN_VALUES, *SWITCHES, "distortion_limit"])
    limit = members.pop("distortion_limit").value(settings.distortion_limit) if "distortion_limit" in members else None
    switches = {name: members.pop(name).value(settings.switch) for name in SWITCHES if name in members}
    plugins = {name: keys for name, member in members.items() if (keys := _plugin_keys(name, member)) is not None}
    axes = {
        (plugin, key): member.items()
        for plugin, keys in plugins.items()
        for key, member in keys.items()
        if member.is_list and key != "files"
    }
    if math.prod(map(len, axes.values())) > room:
        raise node.error(f"more than {MAX_SYSTEMS} systems; shorten the lists")
    labels = {axis: short_names(value.text() for value in values) for axis, values in axes.items()}
    names = [key for _, key in axes]
    for values in product(*axes.values()):
        swept = {}
        for (plugin, key), value in zip(axes, values, strict=True):
            plugins[plugin][key] = value
            swept[key if names.count(key) == 1 else f"{plugin}.{key}"] = labels[plugin, key][value.text()]
        lexicon = _lexicon(plugins["lexicon"]) if "lexicon" in plugins else None
        terms, glossaries = _terms(plugins["terms"]) if "terms" in plugins else (None, ())
        if "glossary" in plugins:
            glossaries = (*_glossaries(plugins["glossary"], "files"), *glossaries)
        yield System(family, swept, lexicon, terms, glossaries, switches, limit)


def _plugin_keys(plugin: str, node: Node) -> dict[str, Node] | None:
    """The plugin's keys, also for the short forms `terms: yes`, `lexicon: FILE` and `glossary: no`."""
    has_files = "files" in _PLUGIN_PATHS[plugin]
    if node.is_list or (node.is_scalar and node.text()):
        if has_files and (node.is_list or node.text().lower() not in settings.OFF):
            return {"files": node}
        return {} if node.value(settings.switch) else None
    keys = node.mapping([*_PLUGIN_VALUES[plugin], *_PLUGIN_PATHS[plugin]])
    if has_files and "files" not in keys:
        raise node.error(f"'files' is missing; name the files of the {plugin}")
    return keys


def _existing(node: Node) -> Path:
    if not os.path.exists(node.path()):
        raise node.error(f"{node.path()} not found; paths are relative to the recipe")
    return node.path()


def _values(plugin: str, keys: Mapping[str, Node], record: type) -> dict[str, Any]:
    """The converted values of those keys that are fields of `record`."""
    names = keys.keys() & _PLUGIN_VALUES[plugin].keys() & {member.name for member in fields(record)}
    return {name: keys[name].value(_PLUGIN_VALUES[plugin][name]) for name in names}


def _glossaries(keys: Mapping[str, Node], name: str) -> tuple[GlossaryFile, ...]:
    return tuple(
        GlossaryFile(_existing(node), **_values("glossary", keys, GlossaryFile)) for node in keys[name].items()
    )


def _lexicon(keys: Mapping[str, Node]) -> LexiconPlugin:
    values = _values("lexicon", keys, LexiconPlugin)
    return LexiconPlugin(
        tuple(map(_existing, keys["files"].items())),
        _existing(keys["seeds"]) if "seeds" in keys else None,
        cut=Cut(**_values("lexicon", keys, Cut)),
        **{"inject": "lines" if values.get("method") == "paper" else "xml", **values},
    )


def _terms(keys: Mapping[str, Node]) -> tuple[TermsPlugin | None, tuple[GlossaryFile, ...]]:
    """A glossary under `terms` takes the place of extraction."""
    tagged: dict[str, Any] = {name: _existing(keys[name]) for name in _TAGGED if name in keys}
    scoring = TermScoring(**_values("terms", keys, TermScoring), **tagged)
    inject = _values("terms", keys, TermsPlugin).get("inject", scoring.injection)
    if "glossary" not in keys:
        return TermsPlugin(scoring, TermSelection(**_values("terms", keys, TermSelection)), inject), ()
    if unused := keys.keys() - {"glossary", "encoding", "inject"}:
        raise keys[min(unused)].error("to extract terms too, move 'glossary' out of 'terms', to stand beside it")
    glossaries = _glossaries(keys, "glossary")
    return (TermsPlugin(inject=inject, marked_list=glossaries[0]), ()) if inject == "markers" else (None, glossaries)
