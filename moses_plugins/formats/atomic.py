"""Outputs that appear whole or not at all."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO, cast

from moses_plugins.errors import NO_ROOM, UserError
from moses_plugins.formats.lines import COMPRESSIONS, StrPath

_TRIAL_BYTES = 1 << 14


def refuse_overwriting(outputs: Iterable[StrPath], inputs: Sequence[StrPath]) -> None:
    """Also an output that could not be written, which would otherwise show only after the work."""
    for output in outputs:
        if os.path.isdir(output):
            raise UserError(f"{output} is a folder; name a file for the output")
        if os.path.isfile(output) and any(os.path.samefile(output, path) for path in inputs):
            raise UserError(f"{output} is also an input; choose another name for the output")
        if os.path.isfile(output) or not os.path.exists(output):
            try:
                tempfile.TemporaryFile(dir=next(it for it in Path(output).resolve().parents if it.exists())).close()
            except OSError as error:
                raise UserError(f"{output} cannot be written ({error.strerror}); name another place") from None


def require_room_to_grow(path: Path) -> None:
    """For a program that does not notice a failed write: what made it fail would stop us too."""
    size = path.stat().st_size
    try:
        with open(path, "ab") as stream:
            stream.write(bytes(_TRIAL_BYTES))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        os.truncate(path, size)


def partial_name(final: Path) -> Path:
    """Where `final` is made. What a killed process has left on its way there is removed."""
    for leftover in final.parent.glob(f".partial-*-{glob.escape(final.name)}"):
        writer = leftover.name.removeprefix(".partial-").removesuffix(f"-{final.name}")
        if writer.isdecimal() and not _is_running(int(writer)):
            shutil.rmtree(leftover, ignore_errors=True) if leftover.is_dir() else leftover.unlink(missing_ok=True)
    return final.with_name(f".partial-{os.getpid()}-{final.name}")


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True


@contextmanager
def atomic_paths(*paths: StrPath) -> Iterator[list[Path]]:
    """Temporary paths that take the given names together, once the block has succeeded."""
    finals = [Path(path) for path in paths]
    # Renaming onto a device or a pipe, such as /dev/stdout, would replace it.
    moves = {final: partial_name(final.resolve()) for final in finals if final.is_file() or not final.exists()}
    try:
        for partial in moves.values():
            partial.parent.mkdir(parents=True, exist_ok=True)
        yield [moves.get(final, final) for final in finals]
        # With the later files gone first, a kill between two renames cannot pair a new side with an old one.
        for final in list(moves)[1:]:
            final.resolve().unlink(missing_ok=True)
        for final, partial in moves.items():
            partial.replace(final.resolve())
    except OSError as error:
        if error.filename is None and error.errno in NO_ROOM:
            error.filename = str(finals[0])
        raise
    finally:
        for partial in moves.values():
            partial.unlink(missing_ok=True)


@contextmanager
def atomic_text(*paths: StrPath) -> Iterator[list[TextIO]]:
    """UTF-8 streams on `atomic_paths`, compressed where the name says so."""
    from xopen import xopen

    with atomic_paths(*paths) as partials, ExitStack() as stack:
        streams = [
            xopen(path, "wt", threads=0, newline="\n")
            if path.suffix in COMPRESSIONS
            else stack.enter_context(open(path, "w", encoding="utf-8", newline="\n"))
            for path in partials
        ]
        yield [cast(TextIO, stack.enter_context(stream)) for stream in streams]


def write_text(path: StrPath, text: str) -> None:
    with atomic_text(path) as (stream,):
        stream.write(text)


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with atomic_text(path) as (stream,):
        stream.writelines(f"{line}\n" for line in lines)
