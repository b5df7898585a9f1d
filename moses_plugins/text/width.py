"""Whether a text writes its digits and Latin letters in full width, as Japanese patents do."""

import re
from collections.abc import Iterable

from moses_plugins.text.literals import fixed_forms, is_identifier

_TO_WIDE = 0xFEE0
_DIGITS, _LETTERS = "0-9", "A-Za-z"


def _wide(characters: str) -> str:
    return re.sub("[!-~]", lambda match: chr(ord(match[0]) + _TO_WIDE), characters)


def wide_characters(lines: Iterable[str]) -> str:
    """Those that are mostly wide, for a pattern's square brackets. The signs in a number go with its digits."""
    text = "".join(lines)
    return "".join(
        narrow + signs
        for narrow, signs in ((_DIGITS, ".,%+:/()"), (_LETTERS, ""))
        if len(re.findall(f"[{_wide(narrow).replace('－', '-')}]", text)) > len(re.findall(f"[{narrow}]", text))
    )


def widened(value: str, characters: str) -> str:
    """What a machine reads, such as a URL or a format field, stays as it is."""
    if not characters or is_identifier(value) or fixed_forms(value):
        return value
    return re.sub(f"[{characters}]+", lambda match: _wide(match[0]), value)
