"""The files of a system that Thot has trained, gathered in one folder."""

import shutil
from pathlib import Path
from typing import Any

from moses_plugins.engines.interface import Exported
from moses_plugins.engines.thot.model import has_distinct_placeholders
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.lines import read_lines


def export(model: dict[str, Any], work_dir: Path, folder: Path) -> Exported:
    decoder = {"weights": model["weights"]}
    for name in ("language_model", "translation_model"):
        prefix = work_dir / model[name]
        shutil.copytree(prefix.parent, folder / name)
        decoder[name] = f"{name}/{prefix.name}"
    table = folder / f"{decoder['translation_model']}.ttable"
    write_lines(table, filter(has_distinct_placeholders, read_lines(table)))  # 0.4.0 stored it unfiltered
    (source, target), options = model["languages"], model["tokenizer"]
    tokenize = f"$MOSES_PLUGINS tokenize -l {source} --side source{' --lowercase' * options['lowercase']}"
    before, after = [f"{tokenize} --dictionary {options['dictionary']}"], [f"$MOSES_PLUGINS detokenize -l {target}"]
    return Exported(decoder, before, after, work_dir / model["pipeline"], str(work_dir / model.get("corpus", "")))
