"""NFKC that keeps the value of numbers, and Moses' escapes."""

import re
import unicodedata

from moses_plugins.formats.scripts import NUMERIC_FORMS

# NFKC would make 102 of 10², and 11⁄2 of 1½.
_NUMERIC_FORMS = re.compile(f"([{NUMERIC_FORMS}]+)")
_SOFT_HYPHEN = "\u00ad"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_UNESCAPES = {entity: character for character, entity in _ESCAPES.items()}
_RESERVED = re.compile(f"[{re.escape(''.join(_ESCAPES))}]")
_ENTITY = re.compile("|".join(_UNESCAPES))


def normalize(text: str) -> str:
    """NFKC, without soft hyphens, and with control characters and every run of whitespace turned into one space."""
    if (normal := unicodedata.normalize("NFKC", text)) != text and _NUMERIC_FORMS.search(text):
        parts = _NUMERIC_FORMS.split(text)
        parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
        normal = "".join(parts)
    if not normal.isprintable():
        normal = _CONTROLS.sub(" ", normal.replace(_SOFT_HYPHEN, ""))
    elif " " not in normal:  # the only printable whitespace
        return normal
    return " ".join(normal.split())


def fold(text: str) -> str:
    """The form in which two spellings of a phrase compare equal: no case, width or spaces."""
    return normalize(text).lower().replace(" ", "")


def escape(text: str) -> str:
    return _RESERVED.sub(_entity, text)


def _entity(reserved: re.Match[str]) -> str:
    return _ESCAPES[reserved[0]]


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: _UNESCAPES[match[0]], text) if "&" in text else text
