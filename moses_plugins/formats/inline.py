"""The text of a TMX or XLIFF segment, without the formatting codes of the original document."""

import re
from collections.abc import Iterator
from typing import Any

from moses_plugins.formats.scripts import CJK

_OPENING, _CLOSING, _ALONE = ("bpt", "bx", "sc"), ("ept", "ex", "ec"), ("ph", "x", "ut", "it")
_PLAIN = "0123456789+-−=()"
_RAISED = str.maketrans(_PLAIN + "n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
# As HTML, RTF, Word and Trados write them.
_SHIFT = re.compile(r"(?<![a-z])(?:(sup)(?:er(?:script)?)?|sub(?:script)?)(?![a-z]|=\"?(?:off|false))", re.IGNORECASE)
_GAP = "\0"
_GAP_BETWEEN_WORDS = re.compile(rf"(?<=[^\s{CJK}(\[]){_GAP}+(?=[^\W{CJK}])")


def segment_text(segment: Any) -> str:
    """An exponent stays one, and a code that stands alone between two words, such as a break, parts them."""
    return " ".join(_GAP_BETWEEN_WORDS.sub(" ", "".join(_texts(segment))).replace(_GAP, "").split())


def _texts(element: Any) -> Iterator[str]:
    shifts: list[dict[int, int]] = []
    yield element.text or ""
    for child in element:
        name = child.tag.rpartition("}")[2] if isinstance(child.tag, str) else ""
        if name in _OPENING:
            shifts.append(_shift(child, child.text) or (shifts[-1] if shifts else {}))
        elif name in _CLOSING:
            del shifts[-1:]
        elif name in _ALONE:
            yield _GAP
        elif name:
            yield "".join(_texts(child)).translate(_shift(child, "") or (shifts[-1] if shifts else {}))
        yield (child.tail or "").translate(shifts[-1] if shifts else {})


def _shift(element: Any, code: str | None) -> dict[int, int]:
    found = _SHIFT.search(" ".join([code or "", *element.attrib.values()]))
    return {} if found is None else _RAISED if found[1] else _LOWERED
