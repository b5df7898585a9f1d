"""Parallel corpora: Moses file pairs, tables, TMX and XLIFF."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import cast

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import atomic_text, refuse_overwriting
from moses_plugins.formats.glossary import table_entries
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import COMPRESSIONS, StrPath, plain_suffix, read_lines
from moses_plugins.formats.memories import MEMORY_READERS
from moses_plugins.formats.xmlstream import xml_format
from moses_plugins.progress import is_shown

type Pair = tuple[str, str]

_TABLES = (".tsv", ".csv", ".xlsx")


def find_side(stem: StrPath, language: str) -> Path | None:
    """STEM.LANG, plain or compressed. The plain file wins, as it does in Moses."""
    candidates = (Path(f"{stem}.{language}{suffix}") for suffix in ("", *COMPRESSIONS))
    return next((path for path in candidates if path.is_file()), None)


def read_parallel(paths: Sequence[StrPath], encoding: str = "utf-8") -> Iterator[tuple[str, ...]]:
    """The lines of several files side by side. Files of unequal length are refused."""
    rows = zip_longest(*(read_lines(path, encoding) for path in paths))
    for shared, row in enumerate(rows):
        if None in row:
            counts = [shared + (line is not None) for line in row]
            for later in rows:
                counts = [count + (line is not None) for count, line in zip(counts, later, strict=True)]
            other = next(index for index, count in enumerate(counts) if count != counts[0])
            raise UserError(
                f"{paths[0]} has {counts[0]} lines but {paths[other]} has {counts[other]}; "
                "they must correspond line by line"
            )
        yield row


@dataclass(frozen=True)
class Corpus:
    """The files STEM.SOURCE and STEM.TARGET, or one table or memory. Iterating gives their sentence pairs."""

    stem: StrPath
    languages: Languages
    encoding: str = "utf-8"

    @property
    def paths(self) -> list[Path]:
        if Path(self.stem).is_file() and (
            plain_suffix(self.stem) in _TABLES or xml_format(self.stem) in MEMORY_READERS
        ):
            return [Path(self.stem)]
        paths = []
        for language in self.languages:
            path = find_side(self.stem, language)
            if path is None:
                raise UserError(
                    f"{self.stem}.{language} not found, plain or compressed; "
                    "give the name that the two files share, without the language, or a .tsv, .tmx or .xlf file"
                )
            paths.append(path)
        return paths

    def __length_hint__(self) -> int:
        """For a progress bar only: a table or a memory is not counted, nor anything if no bar is shown."""
        return sum(1 for _ in read_lines(self.paths[0], self.encoding)) if len(self.paths) == 2 and is_shown() else 0

    def __iter__(self) -> Iterator[Pair]:
        if len(self.paths) == 2:
            return cast(Iterator[Pair], read_parallel(self.paths, self.encoding))
        if read := MEMORY_READERS.get(xml_format(self.stem) or ""):
            return read(self.stem, self.languages)
        return ((it.source, it.target) for it in table_entries(self.stem, self.languages, self.encoding, 5000))


def write_corpus(stem: StrPath, languages: Languages, pairs: Iterable[Pair], inputs: Sequence[StrPath] = ()) -> None:
    paths = [f"{stem}.{language}" for language in languages]
    # A plain file would also hide a compressed input of the same stem.
    refuse_overwriting((path + suffix for path in paths for suffix in ("", *COMPRESSIONS)), inputs)
    write_parallel(paths, pairs)


def write_parallel(paths: Sequence[StrPath], rows: Iterable[Sequence[str]]) -> None:
    with atomic_text(*paths) as streams:
        for row in rows:
            for stream, line in zip(streams, row, strict=True):
                stream.write(line.replace("\n", " ") + "\n")  # a line feed inside one side would shift every later row
