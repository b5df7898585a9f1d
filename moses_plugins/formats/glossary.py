"""Reading entries from our own lists, title lists and users' glossaries."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from pathlib import Path

from moses_plugins import settings
from moses_plugins.errors import UserError
from moses_plugins.formats.cells import has_unclear_break, terms_in
from moses_plugins.formats.columns import Columns, find_columns, language_in
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages, base_language, look_swapped, other_cjk_language, script_pattern
from moses_plugins.formats.lines import StrPath, plain_suffix, read_lines
from moses_plugins.formats.memories import MEMORY_READERS
from moses_plugins.formats.status import Status, status_in
from moses_plugins.formats.tables import Row, read_tables
from moses_plugins.formats.xmlstream import xml_format, xml_records

type Notify = Callable[[str], None]

_HEADER_ROWS = 30
_ERROR_VALUE = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NULL|NUM)!)")
_YES, _NO = {"true", "yes", "y", "x", "1", "○", "是", "はい"}, {"", "false", "no", "n", "0", "-", "否", "いいえ"}


@dataclass(frozen=True)
class GlossaryFile:
    path: Path
    encoding: str = "utf-8"


def read_entries(path: StrPath, languages: Languages, encoding: str = "utf-8") -> list[Entry]:
    """The entries of a table, a term base or a memory, turned round if the file has the other direction.

    Cells are taken as they are. Forbidden entries and rows with an empty side are kept, so that callers can count them.
    """
    return _read(path, languages, encoding, None)


def read_glossary(
    path: StrPath, languages: Languages, encoding: str = "utf-8", notify: Notify | None = None
) -> list[Entry]:
    """Like `read_entries`, but a cell may hold synonyms and a note, unless the file is in our own format."""
    changed: list[str] = []
    entries = _read(path, languages, encoding, changed)
    if changed and notify:
        notify(
            f"{path}: {len(changed)} cells were read as synonyms or without a note, such as '{changed[0]}'; "
            "a .tsv file with the header source, target is taken as it is"
        )
    return entries


def _read(path: StrPath, languages: Languages, encoding: str, changed: list[str] | None) -> list[Entry]:
    if (form := xml_format(path)) == "tbx":
        from moses_plugins.formats.tbx import read_tbx

        return read_tbx(path, languages)
    if form:
        return [Entry(*pair) for pair in MEMORY_READERS[form](path, languages)]
    return list(table_entries(path, languages, encoding, None, changed))


def table_entries(
    path: StrPath, languages: Languages, encoding: str, judged_rows: int | None, changed: list[str] | None = None
) -> Iterator[Entry]:
    """A file's rows as a stream. The direction is judged on each table's first `judged_rows`, or on all.

    With a list for `changed`, cells are searched for synonyms and notes, and it gets those that had any.
    """
    for place, columns, rows in _tables(path, languages, encoding):
        is_literal = columns.is_ours and plain_suffix(path) not in (".csv", ".xlsx")
        entries = _entries(place, columns, rows, languages, is_literal, None if is_literal else changed)
        judged = list(islice(entries, judged_rows))
        pairs = [(entry.source, entry.target) for entry in judged]
        swapped = look_swapped(pairs, languages)
        for side, code in enumerate(languages[::-1] if swapped else languages):
            if other := other_cjk_language([pair[side] for pair in pairs], code):
                raise UserError(f"{place}: the column for {code} holds {other}; check the languages")
        for entry in chain(judged, entries):
            if swapped:
                entry.source, entry.target = entry.target, entry.source
                entry.source_abstract, entry.target_abstract = entry.target_abstract, entry.source_abstract
            yield entry


def _tables(path: StrPath, languages: Languages, encoding: str) -> list[tuple[str, Columns, Iterator[Row]]]:
    """Of several sheets, those that have the scripts of both languages; the others are covers or histories."""
    heads = {place: (list(islice(rows, _HEADER_ROWS)), rows) for place, rows in read_tables(path, encoding).items()}
    wide = {place: it for place, it in heads.items() if any(sum(map(bool, cells)) > 1 for _, cells in it[0])}
    bilingual = {place: it for place, it in wide.items() if any(_is_bilingual(cells, languages) for _, cells in it[0])}
    tables: list[tuple[str, Columns, Iterator[Row]]] = []
    for place, (head, rows) in (bilingual or wide or heads).items():
        columns = find_columns(place, head, languages)
        tables.append((place, columns, chain(head[columns.start :], rows)))
    if len({columns.has_header for _, columns, _ in tables}) > 1:
        place = next(place for place, columns, _ in tables if not columns.has_header)
        raise UserError(f"{place}: unlike another sheet it has no header, so it may hold no terms; head it, or hide it")
    return tables


def _is_bilingual(cells: list[str], languages: Languages) -> bool:
    first, second = ({at for at, cell in enumerate(cells) if script_pattern(code).search(cell)} for code in languages)
    return bool(first and second) and len(first | second) > 1


def _entries(
    place: str, columns: Columns, rows: Iterator[Row], languages: Languages, is_literal: bool, changed: list[str] | None
) -> Iterator[Entry]:
    has_pairs, wanted = not columns.codes, [*map(base_language, languages)]
    for number, cells in rows:
        if any(cells[columns.width :]):
            raise UserError(
                f"{place}, line {number}: {len(cells)} cells under {columns.width} columns; "
                "a value probably holds the separator"
            )
        cells += [""] * (columns.width - len(cells))
        if changed is not None and any(has_unclear_break(cells[at]) for at in columns.sources + columns.targets):
            raise UserError(f"{place}, line {number}: a term has two lines; join them, or part synonyms with ';'")
        if not is_literal:
            cells = ["" if _ERROR_VALUE.fullmatch(it) else re.sub(r"\s*[\r\n]\s*", " ", it) for it in cells]
        if columns.codes:
            if not all(codes := [language_in(cells[at]) for at in columns.codes]):
                raise UserError(f"{place}, line {number}: unlike the other rows it lacks its two languages; add them")
            if codes not in (wanted, wanted[::-1]):
                continue
            has_pairs, (source,), (target,) = True, columns.sources, columns.targets
            if codes != wanted:
                cells[source], cells[target] = cells[target], cells[source]
        found = _row_entries(cells, columns, f"{place}, line {number}")
        yield from found if changed is None else (it for entry in found for it in _single_terms(entry, changed))
    if not has_pairs:
        raise UserError(f"{place}: no row has both {languages[0]} and {languages[1]}; check the languages")


def _row_entries(cells: list[str], columns: Columns, place: str) -> Iterator[Entry]:
    extra = {name: cells[at] for at, name in columns.names.items()}
    abstracts = extra.pop("source_abstract", ""), extra.pop("target_abstract", "")
    score = _score(extra.pop("score", ""), place)
    if len(columns.sources) == len(columns.targets) == 1 and not (columns.statuses or columns.bans or extra):
        yield Entry(cells[columns.sources[0]], cells[columns.targets[0]], score, *abstracts)
        return
    sources = [cells[at] for at in columns.sources if cells[at]] or [""]
    targets = [at for at in columns.targets if cells[at]] or columns.targets[:1]
    for source, at in product(sources, targets):
        entry = Entry(source, cells[at], score, *abstracts, extra)
        if (status := _status(cells, columns, at)) and status is not entry.status:
            entry.extra = {name: it for name, it in extra.items() if name.lower() != "status"} | {"status": str(status)}
        yield entry
    # A column of forbidden translations, where it is not one of yes and no.
    for source, banned in product(sources, (cells[at] for at in columns.bans if cells[at].lower() not in _YES | _NO)):
        yield Entry(source, banned, extra={"status": str(Status.FORBIDDEN)})


def _status(cells: list[str], columns: Columns, target: int) -> Status:
    # memoQ describes each term in the column after it.
    is_no_term = target + 1 in columns.term_infos and "nonterm" in cells[target + 1].lower()
    if is_no_term or any(cells[at].lower() in _YES for at in columns.bans):
        return Status.FORBIDDEN
    return status_in(" ".join(cells[at] for at in columns.statuses))


def _single_terms(entry: Entry, changed: list[str]) -> Iterator[Entry]:
    sources, targets = terms_in(entry.source, entry.target), terms_in(entry.target, entry.source)
    changed += [cell for cell, terms in ((entry.source, sources), (entry.target, targets)) if terms != [cell]]
    return (replace(entry, source=source, target=target) for source, target in product(sources, targets))


def _score(text: str, place: str) -> float | None:
    try:
        return settings.number(text) if text else None
    except UserError as error:
        raise UserError(f"{place}: the score {error}") from None


def read_phrases(path: StrPath) -> list[str]:
    """One phrase on a line, or both sides of a list of entries in any two languages."""
    if xml_format(path) == "tbx":
        return ["".join(term.itertext()) for term in xml_records(path, "term")]
    if plain_suffix(path) not in (".csv", ".xlsx") and not any("\t" in line for line in read_lines(path)):
        return list(read_lines(path))
    rows = [cells for table in read_tables(path).values() for _, cells in table]
    if all(len(cells) == 1 for cells in rows):
        return [cells[0] for cells in rows]
    return [side for entry in read_entries(path, ("source", "target")) for side in (entry.source, entry.target)]
