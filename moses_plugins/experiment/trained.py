"""What training leaves of a system, whichever engine did it."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from moses_plugins.errors import UserError
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.formats.atomic import write_text
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry

FORMAT_VERSION = 1

type Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Trained:
    """Detokenized translations for each tuning run, and the source-side text as the engine saw it.

    `model` is whatever the engine needs to translate again. `uncleaned` is the tokenized corpus, and
    `training_source` what cleaning left of it, without the lexicon.
    """

    model: dict[str, Any]
    test: list[Path]
    dev: list[Path]
    uncleaned: Iterable[Pair]
    training_source: Iterable[str]
    test_source: Iterable[str]
    lexicon_source: Iterable[str]
    notes: list[str]


class Engine(Protocol):
    def terms(self, system: System) -> list[Entry]:
        """Extract the system's terms from the training corpus."""

    def train(self, system: System, terms: list[Entry]) -> Trained: ...


def save_model(recipe: Recipe, system: System, engine: str, model: dict[str, Any]) -> None:
    record = {"format_version": FORMAT_VERSION, "engine": engine, "model": model}
    write_text(recipe.folder(system) / "trained.json", json.dumps(record, indent=2) + "\n")


def load_model(recipe: Recipe, system: System) -> tuple[str, dict[str, Any]]:
    path = recipe.folder(system) / "trained.json"
    if not path.exists():
        raise UserError(f"'{system.name}' is not trained yet; first run: moses-plugins run {recipe.path}")
    record = json.loads(path.read_text(encoding="utf-8"))
    if record["format_version"] > FORMAT_VERSION:
        raise UserError(f"{path} was written by a later release; upgrade moses_plugins")
    return record["engine"], record["model"]


def tuning_seeds(recipe: Recipe) -> Sequence[int]:
    return range(1, max(recipe.tuning_runs or 0, 1) + 1)
