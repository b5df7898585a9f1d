"""Rows of cells from TSV, CSV and xlsx files, as spreadsheets and editors save them."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, plain_suffix, read_lines

type Row = tuple[int, list[str]]

MAX_WORKBOOK_BYTES = 1 << 29
_SAMPLE_LINES = 200
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"[^"]*(?:""[^"]*)*"(?![^\t\n])')
_SEPARATORS = "\t,;|"


def read_rows(path: StrPath, encoding: str = "utf-8") -> Iterator[Row]:
    """The rows that are not empty, each with its line number. Cells are stripped."""
    if plain_suffix(path) == ".xls":
        raise UserError(f"{path}: the old Excel format is not read; save it as .xlsx or .csv")
    rows = _workbook_rows(path) if plain_suffix(path) == ".xlsx" else _text_rows(path, encoding)
    for number, row in rows:
        cells = [cell.replace("\n", " ").strip() for cell in row]
        if any(cells):
            yield number, cells


def _workbook_rows(path: StrPath) -> Iterator[Row]:
    import zipfile

    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise UserError(f"{path}: over {MAX_WORKBOOK_BYTES >> 20} MB when unpacked; save it as CSV")
        workbook = load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise UserError(f"{path}: not a readable workbook ({error}); save it again as .xlsx") from None
    sheets = {}
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # some programs record a smaller range than the sheet has
        rows = [["" if value is None else str(value) for value in row] for row in sheet.values]
        if sheet.sheet_state == "visible" and any(sum(map(bool, row)) > 1 for row in rows):
            sheets[sheet.title] = rows
    workbook.close()
    if len(sheets) > 1:
        raise UserError(f"{path}: several sheets hold a table ({', '.join(sheets)}); save the one to use alone")
    return enumerate(chain.from_iterable(sheets.values()), 1)


def _text_rows(path: StrPath, encoding: str) -> Iterator[Row]:
    lines: Iterator[str] = read_lines(path, encoding)
    sample = list(islice(lines, _SAMPLE_LINES))
    if len(sample) == 1:  # a carriage return alone ends rows in Excel's "Macintosh" formats
        sample = sample[0].split("\r")
    if sample and len(sample[0]) == 5 and sample[0].startswith("sep="):
        separator, sample[0] = sample[0][4], ""
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(sample, candidate))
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


def _regularity(sample: list[str], separator: str) -> int:
    """How many rows have the most common number of cells, if that is two or more."""
    if separator == "\t":
        return sum("\t" in line for line in sample)
    rows = csv.reader((line[:10_000].replace("\r", " ") for line in sample), delimiter=separator)
    try:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    except csv.Error:
        return 0
