"""Rows of cells from TSV, CSV and xlsx files, as spreadsheets and editors save them."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, plain_suffix, read_lines
from moses_plugins.formats.scripts import HAN, KATAKANA

type Row = tuple[int, list[str]]

_SAMPLE_LINES = 200
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"[^"]*(?:""[^"]*)*"(?![^\t\n])')
_SEPARATORS = "\t;,|"
_TWO_SCRIPTS = re.compile(f"[a-z]{{3}}.*[{HAN}{KATAKANA}]|[{HAN}{KATAKANA}].*[a-z]{{3}}")


def read_tables(path: StrPath, encoding: str = "utf-8") -> dict[str, Iterator[Row]]:
    """By its name for messages, each table's rows that are not empty, with their line numbers. Cells are stripped."""
    if plain_suffix(path) == ".xls":
        raise UserError(f"{path}: the old Excel format is not read; save it as .xlsx or .csv")
    if plain_suffix(path) != ".xlsx":
        return {str(path): _filled(_text_rows(path, encoding))}
    from moses_plugins.formats.workbooks import read_sheets

    return {f"{path}, sheet '{name}'": _filled(enumerate(rows, 1)) for name, rows in read_sheets(path).items()}


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in rows:
        if any(cells := [cell.strip() for cell in row]):
            yield number, cells


def _without_comments(lines: Iterator[str]) -> Iterator[str]:
    """OmegaT starts its glossaries with a comment. In UTX, the last comment before the entries is the header."""
    if (first := next(lines, None)) is None:
        return lines
    if not first.startswith("#UTX"):
        return chain(["" if first.startswith("# ") and "\t" not in first else first], lines)
    codes = re.search(r"([A-Za-z-]+)/([A-Za-z-]+) *;", first)

    def uncommented(line: str) -> str:
        if not re.match("#(src|term:)", line):
            return "" if line.startswith("#") else line
        named = dict(zip(("src", "tgt"), codes.groups(), strict=True)) if codes else {}
        return "\t".join(named.get(it, re.sub("^(src|tgt|term):(?!pos)", "", it)) for it in line[1:].split("\t"))

    return chain([""], map(uncommented, lines))


def _text_rows(path: StrPath, encoding: str) -> Iterator[Row]:
    lines: Iterator[str] = read_lines(path, encoding)
    first = list(islice(lines, 2))
    if len(first) == 1:  # a carriage return alone ends rows in Excel's "Macintosh" formats
        first = first[0].split("\r")
    lines = _without_comments(chain(first, lines))
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and len(sample[0]) == 5 and sample[0].startswith("sep="):
        separator, sample[0] = sample[0][4], ""
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _merit(sample, candidate))
    lines = chain(sample, lines)
    if separator == "\t" and plain_suffix(path) != ".csv" and not _has_quoting(path, encoding):
        yield from enumerate((line.split("\t") for line in lines), 1)
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"{path}, line {start}: {error}; check the quotation marks of this row") from None


def _has_quoting(path: StrPath, encoding: str) -> bool:
    """Whether a spreadsheet saved this TSV. Ours has no quoting, and a title may well be in quotation marks."""
    if not os.path.isfile(path):  # a pipe can be read only once
        return False
    text = "\n".join(islice((line for line in read_lines(path, encoding) if '"' in line), _SAMPLE_LINES))
    text = text.replace("\r", "\n")
    cells = [cell[1:-1] for cell in _QUOTED_CELL.findall(text)]
    if not cells or '"' in _QUOTED_CELL.sub("", text) or any("\t" in cell and "\n" in cell for cell in cells):
        return False
    quotes_everything = re.match(r'"[^\t\n]*"\t"', text) and not re.search(r'(^|\t)[^"\t\n\d]', text, re.MULTILINE)
    return bool(quotes_everything) or all(re.search(r'[",;\t\n]', cell) for cell in cells)


def _merit(sample: list[str], separator: str) -> tuple[int, int]:
    """How many rows have the most common number of cells, if that is two or more; then, how few cells mix scripts.

    Where that does not decide, the semicolon wins, since terms hold commas: 1,3-butadiene.
    """
    if separator == "\t":
        return sum("\t" in line for line in sample), 0
    try:
        rows = list(csv.reader((line[:10_000].replace("\r", " ") for line in sample), delimiter=separator))
    except csv.Error:
        return 0, 0
    regular = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    return regular, -sum(_TWO_SCRIPTS.search(cell[:100]) is not None for row in rows for cell in row)
