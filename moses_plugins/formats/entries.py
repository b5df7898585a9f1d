"""The record that lexicons, term lists and seed lists share, and how it is written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath, plain_suffix
from moses_plugins.formats.status import Status, status_in

_FORMULA = re.compile(r"[=@]|[+-](?![\d.e+-]*$)")
_NOT_IN_A_CELL = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufffe\uffff]+")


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
        """What the column `status` says."""
        return status_in(next((value for name, value in self.extra.items() if name.lower() == "status"), ""))


def usable(entries: Iterable[Entry]) -> list[Entry]:
    """Without the pairs that any of them forbids."""
    entries = list(entries)
    forbidden = {(entry.source, entry.target) for entry in entries if entry.extra and entry.status is Status.FORBIDDEN}
    return [entry for entry in entries if (entry.source, entry.target) not in forbidden] if forbidden else entries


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
        from moses_plugins.formats.workbooks import write_workbook

        write_workbook(path, entry_rows(entries))
    elif suffix == ".csv":
        raise UserError(f"{path}: entries are not written as CSV; end the name in .tsv, .xlsx or .tbx")
    else:
        write_lines(path, tsv_lines(entries))


def tsv_lines(entries: Sequence[Entry]) -> Iterator[str]:
    return ("\t".join([*row[:2], *map(_inert, row[2:])]) for row in entry_rows(entries))


def inert_row(cells: Iterable[str]) -> list[str]:
    """For a table that only people read."""
    cleaned = (_NOT_IN_A_CELL.sub(" ", cell) for cell in cells)
    return [f" {cell}" if cell.startswith('"') else _inert(cell) for cell in cleaned]  # a quote could hide a formula


def _inert(cell: str) -> str:
    """A space, which our reader drops, keeps a spreadsheet from running an example or abstract as a formula."""
    return f" {cell}" if _FORMULA.match(cell) else cell
