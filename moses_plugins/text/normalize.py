"""Spellings made one, by degrees, and Moses' escapes."""

import re
import unicodedata

from moses_plugins.formats.scripts import HIRAGANA, KATAKANA, NUMERIC_FORMS, WIDE_ALPHANUMERIC

# At the edge of a token: no space on this side, and a space on this side.
JOIN, SPACE = MARKS = "\uffed\u2581"
SOFT_HYPHEN = "\u00ad"

# NFKC would make 102 of 10², and 11⁄2 of 1½.
_NUMERIC_FORMS = re.compile(f"([{NUMERIC_FORMS}]+)")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_WIDE_SEPARATOR = re.compile(
    f"（(?<=[A-Za-z0-9{WIDE_ALPHANUMERIC}]（)|[，：；](?<=[A-Za-z0-9].)(?=[A-Za-z0-9])",
)
_SEPARATE_VOICING = re.compile(f"(?<=[{HIRAGANA}{KATAKANA}])[゛゜]")
# Full and half widths, and the ligatures and radicals of text that came from a PDF.
_VARIANTS = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0xFF01, 0xFFE3), *range(0xFFE4, 0xFFED), *range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6))
}
_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
    **{mark: f"&#{ord(mark)};" for mark in MARKS},
}
_UNESCAPES = {entity: character for character, entity in _ESCAPES.items()} | {"&#64;": "@"}
_RESERVED = re.compile(f"[{re.escape(''.join(_ESCAPES))}]")
_ENTITY = re.compile("|".join(_UNESCAPES))


def single_spaced(text: str) -> str:
    """With control characters and every run of whitespace turned into one space."""
    if not text.isprintable():
        text = _CONTROLS.sub(" ", text)
    elif " " not in text:  # the only printable whitespace
        return text
    return " ".join(text.split())


def composed(text: str) -> str:
    """Also without soft hyphens, and with each accent and voicing mark as a part of its letter."""
    if not text.isascii():
        if "゛" in text or "゜" in text:
            text = _SEPARATE_VOICING.sub(lambda mark: chr(ord(mark[0]) - 2), text)
        text = unicodedata.normalize("NFC", text.replace(SOFT_HYPHEN, ""))
    return single_spaced(text)


def unified(text: str) -> str:
    """Also in one width. Signs such as ℃, Ⅲ and ™ stay."""
    return composed(text if unicodedata.is_normalized("NFKC", text) else text.translate(_VARIANTS))


def readable(text: str) -> str:
    """Source text in one width, with the spaces that keep 100，200 from being a number and LED（10） a call."""
    return unified(_WIDE_SEPARATOR.sub(lambda mark: " （" if mark[0] == "（" else f"{mark[0]} ", text))


def normalize(text: str) -> str:
    """Also NFKC, as far as that keeps the value of numbers. This form is for comparing, never for output."""
    if unicodedata.is_normalized("NFKC", text):
        return single_spaced(text.replace(SOFT_HYPHEN, ""))
    parts = _NUMERIC_FORMS.split(composed(text))
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    return single_spaced("".join(parts))


def fold(text: str) -> str:
    """The form in which two spellings of a phrase compare equal: no case, width or spaces."""
    return normalize(text).lower().replace(" ", "")


def escape(text: str) -> str:
    return _RESERVED.sub(_entity, text)


def _entity(reserved: re.Match[str]) -> str:
    return _ESCAPES[reserved[0]]


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda match: _UNESCAPES[match[0]], text) if "&" in text else text
