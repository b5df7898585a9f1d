"""Excel workbooks."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lxml import etree
from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.datavalidation import DataValidation

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import atomic_paths
from moses_plugins.formats.lines import StrPath

MAX_WORKBOOK_BYTES = 1 << 29
_NUMBER_COLUMNS = (
    "score",
    "count",
    "matches",
    "followed",
    "forbidden_uses",
    "p_target_given_source",
    "p_source_given_target",
)
_REVIEW_CHOICES = '"approved,rejected,admitted,suggestion,candidate"'
_COLUMN_WIDTHS = range(12, 60)


def read_sheets(path: StrPath) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet. An error value is an empty cell."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise UserError(f"{path}: over {MAX_WORKBOOK_BYTES >> 20} MB when unpacked; save it as CSV")
        workbook = load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise UserError(f"{path}: not a readable workbook ({error}); save it again as .xlsx") from None
    sheets = {sheet.title: _rows(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}
    workbook.close()
    return sheets


def _rows(sheet: Any) -> list[list[str]]:
    # openpyxl's own rows are padded up to their last cell, which formatting alone can put in column 16,384.
    rows: list[list[str]] = []
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, data_only=True, date_formats=sheet.parent._date_formats)
        for number, cells in parser.parse():
            if filled := {
                it["column"]: it["value"] for it in cells if it["value"] is not None and it["data_type"] != "e"
            }:
                rows += [[] for _ in range(number - len(rows))]
                rows[number - 1] = [unescape(str(filled.get(column, ""))) for column in range(1, max(filled) + 1)]
    # A cell that is merged downwards holds for each of its rows. One that is merged sideways is a title.
    for column, top, _, bottom in (it.bounds for it in (parser.merged_cells.mergeCell if parser.merged_cells else ())):
        if top <= len(rows) and column <= len(rows[top - 1]):
            for row in rows[top:bottom]:
                row += [""] * (column - len(row))
                row[column - 1] = rows[top - 1][column - 1]
    return rows


def write_workbook(path: StrPath, rows: Iterator[list[str]]) -> None:
    """`rows` starts with a header, which gets a filter. A status can be chosen from a list."""
    workbook = Workbook(write_only=True)
    sheet, table = workbook.create_sheet("entries"), list(rows)
    header = table[0]
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", f"A1:{get_column_letter(len(header))}{len(table)}"
    for number, (name, *texts) in enumerate(zip(*table[:100], strict=True), 1):
        letter, longest = get_column_letter(number), max(len(text.encode()) for text in (name, *texts))
        sheet.column_dimensions[letter].width = min(max(longest + 2, _COLUMN_WIDTHS.start), _COLUMN_WIDTHS.stop)
        if name == "status":
            choices = DataValidation("list", _REVIEW_CHOICES, sqref=f"{letter}2:{letter}{len(table) + 1}")
            sheet.data_validations.append(choices)
    try:
        for row in table:
            sheet.append([_cell(sheet, text, name in _NUMBER_COLUMNS) for name, text in zip(header, row, strict=True)])
        workbook.save(packed := io.BytesIO())
    except etree.SerialisationError:
        with suppress(etree.SerialisationError):
            sheet._writer.close()  # or it fails again as Python exits
        raise UserError(f"{path}: its sheet could not be written in {tempfile.gettempdir()}; make room there") from None
    with atomic_paths(path) as (partial,):
        partial.write_bytes(packed.getbuffer())


def _cell(sheet: Any, text: str, may_be_number: bool) -> Any:
    if may_be_number and re.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[-+][0-9]+)?", text):
        return int(text) if text.isdigit() else float(text)
    cell = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))
    cell.data_type = "s"  # text that starts with = must not become a formula
    return cell
