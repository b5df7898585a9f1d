"""Outputs that appear whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO, cast

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import COMPRESSIONS, StrPath


def refuse_overwriting(outputs: Iterable[StrPath], inputs: Sequence[StrPath]) -> None:
    for output in outputs:
        if os.path.isdir(output):
            raise UserError(f"{output} is a folder; name a file for the output")
        if os.path.exists(output) and any(os.path.samefile(output, path) for path in inputs):
            raise UserError(f"{output} is also an input; choose another name for the output")


def partial_name(final: Path) -> Path:
    return final.with_name(f".partial-{os.getpid()}-{final.name}")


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
