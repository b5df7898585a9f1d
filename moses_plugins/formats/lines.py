"""Text files as lines. Only a line feed ends a line, as in Moses, unless the file has none."""

import codecs
import hashlib
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, cast

from moses_plugins.errors import UserError

type StrPath = str | Path

MAX_LINE_CHARACTERS = 1_000_000
COMPRESSIONS = (".gz", ".bz2", ".xz")
_BLOCK_BYTES = 1 << 16


class _Bzip2(io.RawIOBase):
    """Wikipedia's articles come in bzip2, which the standard library unpacks several times slower."""

    def __init__(self, packed: io.BufferedReader) -> None:
        from indexed_bzip2 import IndexedBzip2FileRaw

        self._reader = self._reporting(IndexedBzip2FileRaw, packed, 1)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return int(self._reporting(self._reader.readinto, buffer))

    @staticmethod
    def _reporting(function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except (RuntimeError, ValueError) as error:
            raise OSError(str(error)) from None


@contextmanager
def open_bytes(path: StrPath) -> Iterator[io.BufferedIOBase]:
    """Open a plain or compressed file. Damage that shows while it is read becomes an error that names it."""
    import lzma
    import zlib

    from isal import isal_zlib
    from xopen import xopen

    damage: Any = (EOFError, OSError, lzma.LZMAError, zlib.error, isal_zlib.error)
    with open(path, "rb") as raw:
        try:
            is_bzip2 = str(path).endswith(".bz2")
            with io.BufferedReader(_Bzip2(raw)) if is_bzip2 else xopen(raw, "rb", threads=0) as stream:
                yield cast(io.BufferedIOBase, stream)
        except damage as error:
            if isinstance(error, OSError) and error.errno is not None:
                raise
            raise UserError(f"{path}: cut short or damaged ({error}); download or copy it again") from None


def plain_suffix(path: StrPath) -> str:
    """The file's suffix, under that of any compression."""
    name = Path(str(path).lower())
    return name.with_suffix("").suffix if name.suffix in COMPRESSIONS else name.suffix


def stream_batches(stream: io.BufferedIOBase, name: str, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The lines that have arrived so far, without line ends or a BOM, so that a filter never holds one back."""
    try:
        "".encode(encoding)
    except LookupError:
        raise UserError(f"unknown encoding '{encoding}'; give a name such as euc-jp, gbk or utf-16") from None
    decoder = codecs.getincrementaldecoder(encoding)()
    done, rest, ending = 0, "", "\r\n"
    while True:
        block = stream.read1(_BLOCK_BYTES)
        try:
            text = rest + decoder.decode(block, final=not block)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            number = done + before.count(b"\n") + 1
            raise UserError(
                f"{name}, line {number}: not valid {encoding}; name the file's encoding with --encoding"
            ) from None
        if not done:
            text = text.removeprefix("\ufeff")
            if (not block or len(text) > MAX_LINE_CHARACTERS) and "\n" not in text:
                ending = "\r"  # as Excel saves text on a Mac
        *lines, rest = text.replace(ending, "\n").split("\n")
        if len(lines[0] if lines else rest) > MAX_LINE_CHARACTERS:
            raise UserError(
                f"{name}, line {done + 1}: longer than {MAX_LINE_CHARACTERS:,} characters; put one segment on each line"
            )
        if not block and rest:
            lines.append(rest)
        if lines:
            done += len(lines)
            yield lines
        if not block:
            return


def read_lines(path: StrPath, encoding: str = "utf-8") -> Iterator[str]:
    with open_bytes(path) as stream:
        yield from chain.from_iterable(stream_batches(stream, str(path), encoding))


def content_hash(*paths: StrPath, salt: str = "", algorithm: str = "sha256") -> str:
    """A digest of the files' bytes and any settings that belong to them."""
    digest = hashlib.new(algorithm, salt.encode(), usedforsecurity=False)
    for index, path in enumerate(paths):
        digest.update(b"\0" * index)
        with open(path, "rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def name_for(rows: Iterable[Iterable[str]]) -> str:
    """A short digest, to name a file after its content."""
    digest = hashlib.sha256()
    for row in rows:
        digest.update(("\n".join(row) + "\n").encode())
    return digest.hexdigest()[:16]


def files_in(paths: Iterable[StrPath]) -> list[Path]:
    """The paths, with each folder replaced by the visible files in it."""
    listed = (sorted(Path(path).glob("[!.]*")) if Path(path).is_dir() else [Path(path)] for path in paths)
    return [path for paths in listed for path in paths if not path.is_dir()]
