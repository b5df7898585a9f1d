"""A recipe's trained systems, exported or put to work."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from moses_plugins import __version__
from moses_plugins.delivery.export import write_export
from moses_plugins.delivery.folder import MANIFEST
from moses_plugins.delivery.glossaries import Glossaries
from moses_plugins.delivery.translator import Translator
from moses_plugins.ems.config import EmsConfig
from moses_plugins.engines.choice import thot_module
from moses_plugins.engines.interface import Exported
from moses_plugins.engines.moses import export as moses_export
from moses_plugins.engines.moses.config import ems_folder
from moses_plugins.errors import UserError, did_you_mean
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.experiment.trained import Record, load_record
from moses_plugins.formats.lines import StrPath, name_for
from moses_plugins.toolchain.finding import required_toolchain


def export_system(recipe: Recipe, output: StrPath, system: str | None = None) -> None:
    """With the weights of its first tuning run, and the glossary as it is now. The baseline, if none is named."""
    chosen = _named(recipe, system)
    _export(recipe, load_record(recipe, chosen), output, chosen.glossaries)


def translator_for(
    recipe: Recipe, system: str | None = None, *, tags: bool = False, check: bool = False, jobs: int | None = None
) -> Translator:
    """The first call exports the system into the working folder."""
    chosen = _named(recipe, system)
    record = load_record(recipe, chosen)
    folder = recipe.folder(chosen) / f"export-{name_for([[__version__, json.dumps(record.model)]])}"
    if not (folder / MANIFEST).exists():
        for earlier in folder.parent.glob("export-*"):
            shutil.rmtree(earlier)
        _export(recipe, record, folder, None)
    return Translator(folder, glossary=chosen.glossaries, tags=tags, check=check, jobs=jobs)


def translate(recipe: Recipe, lines: Sequence[str], system: str | None = None) -> list[str]:
    """Finished translations of raw lines, by a trained system; by the baseline if none is named."""
    with translator_for(recipe, system) as translator:
        return translator.translate(lines)


def _named(recipe: Recipe, name: str | None) -> System:
    systems = {known.name: known for known in recipe.with_ablations().systems}
    if name is not None and name not in systems:
        raise UserError(f"{recipe.path} has no system '{name}'; {did_you_mean(name, systems)}")
    return systems[name] if name else recipe.systems[0]


def _export(recipe: Recipe, record: Record, output: StrPath, glossaries: Glossaries | None) -> None:
    def write_models(folder: Path) -> Exported:
        if record.engine == "thot":
            exported: Exported = thot_module("export").export(record.model, recipe.work_dir, folder)
            return exported
        config = EmsConfig(record.model["config"], str(recipe.path))
        then, now = config.get("GENERAL:working-dir"), str(ems_folder(recipe))
        return moses_export.export(
            config, record.model["given"], folder, required_toolchain(), lambda it: it.replace(then, now)
        )

    write_export(output, recipe.languages, record.engine, write_models, glossaries)
