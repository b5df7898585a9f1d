"""Checking again the outputs of finished steps, so that EMS does not reuse one that is no longer whole."""

import glob
import json
import os
from collections.abc import Iterator
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_text
from moses_plugins.formats.lines import open_bytes


def _files(output: Path) -> Iterator[Path]:
    """An output is a file, a folder or the stem of several."""
    for path in (output, *map(Path, glob.glob(f"{glob.escape(str(output))}.*"))):
        yield from (it for it in (path, *path.rglob("*")) if it.is_file() and not it.is_symlink())


def record_sizes(script: Path, output: Path) -> None:
    record = Path(f"{script}.SIZES")
    if Path(f"{script}.DONE").exists() and not record.exists():
        sizes = {os.path.relpath(path, script.parent): path.stat().st_size for path in _files(output)}
        write_text(record, json.dumps(sizes))


def forget_resized(folder: Path) -> None:
    """A file that is gone is let be: people delete what no later step needs."""
    for record in folder.glob("steps/*/*.SIZES"):
        if any(path.exists() and path.stat().st_size != size for path, size in _recorded(record)):
            _forget(record.with_suffix(""))


def forget_if_damaged(script: Path, output: Path) -> Path | None:
    """The file that is missing or cut short, if there is one. Compressed files are read through."""
    record = Path(f"{script}.SIZES")
    missing = (path for path, _ in (_recorded(record) if record.exists() else ()) if not path.exists())
    damaged = next(missing, None) or next((path for path in _files(output) if _is_cut(path)), None)
    if damaged:
        _forget(script)
    return damaged and damaged.resolve()


def _recorded(record: Path) -> Iterator[tuple[Path, int]]:
    return ((record.parent / name, size) for name, size in json.loads(record.read_bytes()).items())


def _forget(script: Path) -> None:
    for suffix in ("DONE", "SIZES"):
        Path(f"{script}.{suffix}").unlink(missing_ok=True)


def _is_cut(path: Path) -> bool:
    if path.suffix == ".gz":
        try:
            with open_bytes(path) as stream:
                last = b"\n"
                while block := stream.read(1 << 20):
                    last = block
        except UserError:
            return True
        return not last.endswith(b"\n")
    with open(path, "rb") as file:
        start = file.read(4096)
        file.seek(max(path.stat().st_size - 16, 0))
        is_text = len(start) == 4096 and b"\0" not in start and b"\n" in start and not start.startswith(b"PK")
        ending = b"\\end\\" if start.lstrip().startswith(b"\\data\\") else b""
        return is_text and not ((last := file.read()).endswith(b"\n") and last.rstrip().endswith(ending))
