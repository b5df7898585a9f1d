"""The record that lexicons, term lists and seed lists share, and how it is written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import atomic_paths, write_lines
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath, plain_suffix

_FORMULA = re.compile(r"[=@]|[+-](?![\d.e+-]*$)")
_NOT_IN_A_CELL = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufffe\uffff]+")


class Status(Enum):
    APPROVED = auto()
    SUGGESTION = auto()
    FORBIDDEN = auto()


_STATUSES = {
    Status.SUGGESTION: re.compile("suggest|optional|offer|建议|建議|提案|参考", re.IGNORECASE),
    Status.FORBIDDEN: re.compile("forbid|deprecat|reject|supersed|obsolet|not ?recom|do not|禁|非推奨", re.IGNORECASE),
}


@dataclass(slots=True)
class Entry:
    """A translation pair in plain text. `extra` holds further columns, which pass through."""

    source: str
    target: str
    score: float | None = None
    source_abstract: str = ""
    target_abstract: str = ""
    extra: Mapping[str, str] = field(default_factory=dict)

    @property
    def status(self) -> Status:
        """What the column `status` says. Any other word, or none, leaves the entry approved."""
        word = next((value for name, value in self.extra.items() if name.lower() == "status"), "")
        return next((status for status, words in _STATUSES.items() if words.match(word)), Status.APPROVED)


def entry_rows(entries: Sequence[Entry]) -> Iterator[list[str]]:
    """A header and a row for each entry, without the columns that no entry uses."""
    scored = any(entry.score is not None for entry in entries)
    abstracts = any(entry.source_abstract or entry.target_abstract for entry in entries)
    extra = list(dict.fromkeys(name for entry in entries for name in entry.extra))
    yield [
        "source",
        "target",
        *["score"] * scored,
        *["source_abstract", "target_abstract"] * abstracts,
        *extra,
    ]
    for entry in entries:
        row = [entry.source, entry.target]
        if scored:
            row.append("" if entry.score is None else f"{entry.score:.6g}")
        if abstracts:
            row += [entry.source_abstract, entry.target_abstract]
        row += [entry.extra.get(name, "") for name in extra]
        yield [cell if cell.isprintable() else _NOT_IN_A_CELL.sub(" ", cell) for cell in row]


def write_entries(path: StrPath, entries: Sequence[Entry], languages: Languages) -> None:
    """Write TSV, or TBX or a workbook where the name ends in .tbx or .xlsx."""
    suffix = plain_suffix(path)
    if suffix == ".tbx":
        from moses_plugins.formats.tbx import write_tbx

        write_tbx(path, entry_rows(entries), languages)
    elif suffix == ".xlsx":
        _write_workbook(path, entry_rows(entries))
    elif suffix == ".csv":
        raise UserError(f"{path}: entries are not written as CSV; end the name in .tsv, .xlsx or .tbx")
    else:
        write_lines(path, ("\t".join([*row[:2], *map(_inert, row[2:])]) for row in entry_rows(entries)))


def _inert(cell: str) -> str:
    """A space, which our reader drops, keeps a spreadsheet from running an example or abstract as a formula."""
    return f" {cell}" if _FORMULA.match(cell) else cell


def _write_workbook(path: StrPath, rows: Iterator[list[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("entries")
    for row in rows:
        cells = [WriteOnlyCell(sheet, text) for text in row]
        for cell in cells:
            cell.data_type = "s"  # text that starts with = must not become a formula
        sheet.append(cells)
    with atomic_paths(path) as (partial,):
        workbook.save(partial)
