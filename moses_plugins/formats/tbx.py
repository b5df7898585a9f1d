"""Term bases: TBX 2 and 3 and MultiTerm's XML in, TBX 2 out."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath
from moses_plugins.formats.status import Status, status_in
from moses_plugins.formats.xmlstream import language_of, sides_of, xml_records

_SECTIONS = ("{*}langSet", "{*}langSec", "{*}languageGrp")
_STATUS_FIELD = re.compile("status|normativeAuthorization|^usage$", re.IGNORECASE)
_TBX_STATUSES = {
    Status.PREFERRED: "preferredTerm-admn-sts",
    Status.ADMITTED: "admittedTerm-admn-sts",
    Status.FORBIDDEN: "deprecatedTerm-admn-sts",
}
_EXAMPLE = re.compile("(source|target)_example(?:_[0-9]+)?")
# TBX has no status for a term that is only offered.
_SUGGESTION = '<termNote type="processStatus">provisionallyProcessed</termNote>'


def read_tbx(path: StrPath, languages: Languages) -> list[Entry]:
    """Each source term of a concept with each of its target terms, whose status the entry gets."""
    concepts = (_terms(concept) for concept in xml_records(path, "termEntry", "conceptEntry", "conceptGrp"))
    return [
        Entry(source, target, extra={"status": str(status)} if status else {})
        for sources, targets in sides_of(concepts, languages, path)
        for (source, _), (target, status) in product(sources, targets)
    ]


def _terms(concept: Any) -> Iterator[tuple[str, tuple[str, Status]]]:
    for section in concept.iter(*_SECTIONS):
        named = section.find("{*}language")
        for term in section.iter("{*}term"):
            if text := " ".join("".join(term.itertext()).split()):
                said = [concept.get("weblate-flags", ""), *_status_fields(term.getparent())]
                yield language_of(section if named is None else named), (text, status_in(" ".join(said).strip()))


def _status_fields(group: Any) -> Iterator[str]:
    for it in group.iter("{*}*"):
        if _STATUS_FIELD.search(it.get("type") or it.tag.rpartition("}")[2]):
            yield it.text or ""


def write_tbx(path: StrPath, rows: Iterator[list[str]], languages: Languages) -> None:
    """`rows` starts with a header. The status and the examples get TBX's own fields; other columns become notes."""
    names = [name.lower() if name.lower() == "status" else name for name in next(rows)[2:]]

    def lines() -> Iterator[str]:
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield f'<martif type="TBX" xml:lang={quoteattr(languages[0])}>'
        yield "<martifHeader><fileDesc><sourceDesc><p>moses_plugins</p></sourceDesc></fileDesc></martifHeader>"
        yield "<text><body>"
        for number, row in enumerate(rows, 1):
            yield f'<termEntry id="entry{number}">'
            fields = {name: value for name, value in zip(names, row[2:], strict=True) if value}
            status = status_in(fields["status"]) if "status" in fields else Status.UNSTATED
            details = [_contexts(fields, "source"), _status_note(status) + _contexts(fields, "target")]
            for name, value in fields.items():
                if not _EXAMPLE.fullmatch(name) and not (name == "status" and status):
                    yield f"  <note>{escape(name)}: {escape(value)}</note>"
            for code, term, detail in zip(languages, row, details, strict=False):
                yield f"  <langSet xml:lang={quoteattr(code)}><tig><term>{escape(term)}</term>{detail}</tig></langSet>"
            yield "</termEntry>"
        yield "</body></text></martif>"

    write_lines(path, lines())


def _status_note(status: Status) -> str:
    if status not in _TBX_STATUSES:
        return _SUGGESTION * (status is Status.SUGGESTION)
    return f'<termNote type="administrativeStatus">{_TBX_STATUSES[status]}</termNote>'


def _contexts(fields: dict[str, str], side: str) -> str:
    examples = (text for name, text in fields.items() if _EXAMPLE.fullmatch(name) and name.startswith(side))
    return "".join(f'<descrip type="context">{escape(text)}</descrip>' for text in examples)
