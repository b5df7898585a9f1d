"""What people write into one cell of a glossary beside the term: synonyms and notes."""

import re

from moses_plugins.formats.scripts import CJK

_SYNONYM_MARKS = (
    re.compile(r"\s*[;；|]\s*"),
    re.compile(r"\s+/\s+|\s*[、，／]\s*|(?<=[^\x00-\x7f])\s*[,/]\s*(?=[^\x00-\x7f])"),
)
_ENTITY = re.compile(r"&#?\w+;")
_LISTS_TOO = re.compile(r"[,、，/／]|\b(?:and|or)\b|[和与及或]")
_WRAPPED_CJK = re.compile(f"(?<=[{CJK}])\\s*\n\\s*(?=[{CJK}])")
_NOTE = re.compile(rf"(?:\s+|(?<=[{CJK}])|(?=[（【]))[(（\[【]([^()（）\[\]【】]+)[)）\]】]$")
_ATTACHED_BRACKET = re.compile(r"[A-Za-z0-9]\(|\)[A-Za-z0-9]")
# The III of iron (III), and an abbreviation, which a client wants written out with its term.
_PART_OF_A_NAME = re.compile("[Ⅰ-Ⅻ]+|[A-Z0-9Ａ-Ｚ０-９-]+")


def has_unclear_break(cell: str) -> bool:
    """In Chinese and Japanese, a second line may go on with the term or be another one."""
    return _WRAPPED_CJK.search(cell) is not None


def terms_in(cell: str, other: str) -> list[str]:
    """The terms of a cell, given the cell that translates it. What both have belongs to the term."""
    strong, weak = _SYNONYM_MARKS
    terms = [cell] if _ENTITY.search(cell) else strong.split(cell)
    if not _LISTS_TOO.search(other):
        terms = [part for term in terms for part in ([term] if _NOTE.search(term) else weak.split(term))]
    return [_without_note(term, other) for term in terms if term] or [cell]


def _without_note(term: str, other: str) -> str:
    note = _NOTE.search(term)
    if note is None or not note.start() or _ATTACHED_BRACKET.search(other) or _PART_OF_A_NAME.fullmatch(note[1]):
        return term
    return term[: note.start()]
