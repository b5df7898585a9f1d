"""The folder of an exported system. Every path in it is relative to the folder."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import partial_name, write_text
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath

FORMAT_VERSION = 1
MANIFEST, PIPELINE, TARGET_WORDS = "system.json", "pipeline.json", "target-words.txt"


@dataclass(frozen=True)
class Manifest:
    """`before` and `after` are the commands around the decoder, and `decoder` is what its engine needs to know.

    `probes` has what each of the user's own commands made of a sample, and `sizes` the size of each file.
    """

    languages: Languages
    engine: str
    decoder: dict[str, Any]
    before: list[str]
    after: list[str]
    probes: dict[str, str] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    sizes = {name: size for name, size in _sizes(folder).items() if name != MANIFEST}
    record = {"format_version": FORMAT_VERSION, **asdict(replace(manifest, sizes=sizes))}
    write_text(folder / MANIFEST, json.dumps(record, ensure_ascii=False, indent=2) + "\n")


def read_manifest(folder: Path) -> Manifest:
    """Moses would read a table that is cut short without a word, so the sizes are checked."""
    try:
        record = json.loads((folder / MANIFEST).read_bytes())
        if record.pop("format_version") > FORMAT_VERSION:
            raise UserError(f"{folder} was written by a later release; upgrade moses_plugins")
        manifest = Manifest(**record | {"languages": tuple(record["languages"])})
    except FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError:
        raise UserError(f"{folder} has no whole {MANIFEST}; name a folder that 'moses-plugins export' wrote") from None
    for name, size in manifest.sizes.items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise UserError(f"{folder / name} is missing, cut short or changed; copy the folder again, or export again")
    return manifest


@contextmanager
def new_folder(path: StrPath) -> Iterator[Path]:
    """A temporary folder that takes the given name once it is whole. It replaces nothing but an earlier export."""
    final = Path(path).resolve()
    if final.exists() and not (final.is_dir() and _sizes(final).keys() <= _exported_files(final)):
        raise UserError(f"{path} exists, and holds more than an exported system; name a new folder")
    partial = partial_name(final)
    partial.mkdir(parents=True)
    try:
        yield partial
        if final.exists():
            shutil.rmtree(final)
        partial.rename(final)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _sizes(folder: Path) -> dict[str, int]:
    files = sorted(path for path in folder.rglob("*") if not path.is_dir())
    return {os.path.relpath(path, folder): path.lstat().st_size for path in files}


def _exported_files(folder: Path) -> set[str]:
    try:
        return {MANIFEST, *json.loads((folder / MANIFEST).read_bytes())["sizes"]}
    except OSError, ValueError, KeyError, TypeError:
        return set()
