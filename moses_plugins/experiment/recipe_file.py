"""Reading and checking a recipe's YAML file."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from moses_plugins import settings
from moses_plugins.experiment.recipe import PARTS, Recipe
from moses_plugins.experiment.systems_file import read_systems
from moses_plugins.experiment.yamlnodes import Node, read_yaml
from moses_plugins.formats.languages import language_pair
from moses_plugins.formats.lines import StrPath
from moses_plugins.text.segmenters import DICTIONARIES
from moses_plugins.toolchain.finding import ALIGNERS

_SHARED: dict[str, Callable[[str], Any]] = {
    "encoding": settings.encoding_name,
    "train_pairs": settings.share_or_count,
    "casing": settings.one_of("truecase", "recase", "lowercase", "keep"),
    "dictionary": settings.one_of(*DICTIONARIES),
    "bpe": settings.whole_number,
    "engine": settings.one_of(*settings.ENGINES),
    "aligner": settings.one_of(*ALIGNERS),
    "max_sentence_length": settings.positive,
    "distortion_limit": settings.distortion_limit,
    "pop_limit": settings.positive,
    "tuning_runs": settings.whole_number,
    "tuning_iterations": settings.positive,
}
_REQUIRED = ("source", "target", *PARTS)


def read_recipe(path: StrPath) -> Recipe:
    path = Path(os.path.abspath(path))
    root = read_yaml(path)
    keys = root.mapping([*_REQUIRED, "work_dir", "systems", "ems", *_SHARED])
    if missing := [name for name in _REQUIRED if name not in keys]:
        raise root.error(f"'{missing[0]}' is missing; a recipe needs {', '.join(_REQUIRED)}")
    languages = keys["target"].value(lambda target: language_pair(keys["source"].text(), target))
    recipe = Recipe(
        path=path,
        languages=languages,
        corpora={part: keys[part].path() for part in PARTS},
        work_dir=Path(os.path.abspath(keys["work_dir"].path() if "work_dir" in keys else path.with_suffix(".work"))),
        systems=read_systems(keys.get("systems"), languages),
        ems=dict(_ems_settings(keys["ems"])) if "ems" in keys else {},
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
