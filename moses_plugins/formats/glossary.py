"""Reading entries from our own lists, title lists and users' glossaries."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice

from moses_plugins import settings
from moses_plugins.errors import UserError
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages, base_language, language_names, look_swapped
from moses_plugins.formats.lines import StrPath, plain_suffix, read_lines
from moses_plugins.formats.tables import Row, read_rows

_HEADER_ROWS = 30
_SIDE_HEADERS = (
    re.compile(r"(source|src)(string|term|text)?|term|用語|术语|原文|原語"),
    re.compile(r"(target|tgt|trg)(string|term|text)?|translation|訳語|訳文|译文|翻译|翻訳"),
)
_KNOWN_COLUMNS = {"score": "score", "sourceabstract": "source_abstract", "targetabstract": "target_abstract"}


def read_entries(path: StrPath, languages: Languages, encoding: str = "utf-8") -> list[Entry]:
    """The entries of a TSV, CSV, xlsx or TBX file, turned round if the scripts show the other direction.

    Rows with an empty side are kept, so that callers can count them.
    """
    if plain_suffix(path) == ".tbx":
        from moses_plugins.formats.tbx import read_tbx

        return [Entry(source, target) for source, target in read_tbx(path, languages)]
    return list(table_entries(path, languages, encoding, judged_rows=None))


def table_entries(path: StrPath, languages: Languages, encoding: str, judged_rows: int | None) -> Iterator[Entry]:
    """A table's rows as a stream. The direction is judged on the first `judged_rows`, or on all."""
    rows = read_rows(path, encoding)
    head = list(islice(rows, _HEADER_ROWS))
    columns, start = _find_columns(path, head, languages)
    entries = _entries(path, columns, chain(head[start:], rows))
    judged = list(islice(entries, judged_rows))
    swapped = look_swapped([(entry.source, entry.target) for entry in judged], languages)
    for entry in chain(judged, entries):
        if swapped:
            entry.source, entry.target = entry.target, entry.source
            entry.source_abstract, entry.target_abstract = entry.target_abstract, entry.source_abstract
        yield entry


def _squeeze(header: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", header).lower())


def _find_columns(path: StrPath, head: list[Row], languages: Languages) -> tuple[list[str], int]:
    """The name of each column, and the index of the first row after the header and any titles above it."""
    wide = [index for index, (_, cells) in enumerate(head) if sum(map(bool, cells)) > 1]
    if not wide:
        raise UserError(f"{path}: no row has two columns; separate source and target with a tab or a comma")
    # Further down, a row such as "English, 日本語" is more likely an entry than a header.
    for index in wide[:5]:
        cells = head[index][1]
        sides = _side_columns(cells, languages)
        if sides:
            columns = [_KNOWN_COLUMNS.get(_squeeze(cell), cell) for cell in cells]
            columns[sides[0]], columns[sides[1]] = "source", "target"
            if repeated := [name for name in columns if name and columns.count(name) > 1]:
                raise UserError(f"{path}, line {head[index][0]}: two columns are named '{repeated[0]}'; rename one")
            return columns, index + 1
    used = sorted({column for index in wide for column, cell in enumerate(head[index][1]) if cell})
    half_a_header = {cell.lower() for cell in head[wide[0]][1]} & {"source", "target"}
    if len(used) > 2 or half_a_header:
        raise UserError(
            f"{path}, line {head[wide[0]][0]}: cannot tell which columns are {languages[0]} and {languages[1]}; "
            "head them 'source' and 'target'"
        )
    return [dict(zip(used, ("source", "target"), strict=True)).get(i, "") for i in range(used[1] + 1)], wide[0]


def _side_columns(cells: list[str], languages: Languages) -> tuple[int, int] | None:
    def first(matches: Iterator[object]) -> int | None:
        return next((index for index, match in enumerate(matches) if match), None)

    def names_language(cell: str, code: str) -> bool:
        parts = [part.strip() for part in re.split("[()]", unicodedata.normalize("NFKC", cell).lower())]
        names = language_names(code, languages)
        return any(part in names or base_language(part) == base_language(code) for part in parts)

    for source, target in (
        [first(cell.lower() == name for cell in cells) for name in ("source", "target")],
        [first(cell.lower() == code.lower() for cell in cells) for code in languages],
        [first(pattern.fullmatch(_squeeze(cell)) for cell in cells) for pattern in _SIDE_HEADERS],
        (first(names_language(cell, code) for cell in cells) for code in languages),
    ):
        if source is not None and target is not None and source != target:
            return source, target
    return None


def _entries(path: StrPath, columns: list[str], rows: Iterator[Row]) -> Iterator[Entry]:
    for number, cells in rows:
        if any(cells[len(columns) :]):
            raise UserError(
                f"{path}, line {number}: {len(cells)} cells under {len(columns)} columns; "
                "a value probably holds the separator"
            )
        values = dict(zip(columns, cells, strict=False))
        values.pop("", None)
        entry = Entry(
            values.pop("source", ""),
            values.pop("target", ""),
            _score(values.pop("score", ""), path, number),
            values.pop("source_abstract", ""),
            values.pop("target_abstract", ""),
        )
        if values:
            entry.extra = values
        yield entry


def _score(text: str, path: StrPath, number: int) -> float | None:
    try:
        return settings.number(text) if text else None
    except UserError as error:
        raise UserError(f"{path}, line {number}: the score {error}") from None


def read_phrases(path: StrPath) -> list[str]:
    """One phrase on a line, or both sides of a list of entries in any two languages."""
    if plain_suffix(path) == ".tbx":
        from moses_plugins.formats.xmlstream import xml_records

        return ["".join(term.itertext()) for term in xml_records(path, "term")]
    if plain_suffix(path) not in (".csv", ".xlsx") and not any("\t" in line for line in read_lines(path)):
        return list(read_lines(path))
    if all(len(cells) == 1 for _, cells in read_rows(path)):
        return [cells[0] for _, cells in read_rows(path)]
    return [side for entry in read_entries(path, ("source", "target")) for side in (entry.source, entry.target)]
