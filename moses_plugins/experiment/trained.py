"""The record of a trained system, from which it translates again."""

import json
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.formats.atomic import write_text

FORMAT_VERSION = 2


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
    if record["format_version"] == 1:  # it has other tokens than its input would get
        raise UserError(f"'{system.name}' was trained by an earlier release; run: moses-plugins run {recipe.path}")
    return record["engine"], record["model"]
