"""Language codes, their names and their scripts."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.formats.language_facts import LANGUAGES
from moses_plugins.formats.scripts import HAN, HIRAGANA, KATAKANA

type Languages = tuple[str, str]

UNSPACED = ("ja", "zh")
# File extensions that MT corpora often use in place of the ISO code.
_ALIASES = {
    **dict.fromkeys(["jp", "jpn", "japanese"], "ja"),
    **dict.fromkeys(["cn", "zho", "chi", "chs", "cht", "zhs", "zht", "cmn", "chinese"], "zh"),
    **dict.fromkeys(["eng", "english"], "en"),
}
_HAN = re.compile(f"[{HAN}]")
KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")


@cache
def base_language(code: str) -> str:
    """`zh` for `zh-CN`, `zh_Hant` or `cn`."""
    base = re.split("[-_]", code.lower())[0]
    return _ALIASES.get(base, base)


def is_traditional(code: str) -> bool:
    """Whether a code for Chinese names its traditional script, outright or by a region."""
    parts = set(re.split("[-_]", code.lower()))
    return "hans" not in parts and not parts.isdisjoint({"hant", "cht", "zht", "tw", "hk", "mo"})


def language_pair(source: str, target: str) -> Languages:
    for code in (source, target):
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", code):
            raise UserError(f"'{code}' is not a language code; use one such as zh, ja or en")
    if source == target:
        raise UserError(f"source and target are both '{source}'; name two languages")
    return source, target


def language_names(code: str) -> set[str]:
    known = LANGUAGES.get(base_language(code))
    return set(known.names) if known else {code.lower()}


def _scripts(code: str) -> list[str]:
    known = LANGUAGES.get(base_language(code))
    return known.scripts if known else ["L"]


def has_case(code: str) -> bool:
    return _scripts(code)[0] in ("L", "Latin", "Cyrillic", "Greek")


def _letter_classes(code: str) -> str:
    return "".join(rf"\p{{{name}}}" for name in _scripts(code))


@cache
def script_pattern(code: str) -> Any:
    """Matches one letter of the language's script, or any letter where the script is not known."""
    import regex

    return regex.compile(f"[{_letter_classes(code)}]")


@cache
def foreign_letters(code: str) -> Any:
    """Matches a letter of another script, or an undecodable byte. Technical text borrows Latin and Greek."""
    import regex

    return regex.compile(rf"[^\P{{L}}{_letter_classes(code)}\p{{Latin}}\p{{Greek}}\p{{Common}}]|\ufffd")


def look_swapped(pairs: Sequence[tuple[str, str]], languages: Languages) -> bool:
    """Whether the scripts clearly say that the first side is in the target language."""

    def fit(text: str, code: str) -> int:
        has_kana = KANA.search(text) is not None
        if base_language(code) == "zh" and has_kana:
            return 0
        return (script_pattern(code).search(text) is not None) + (has_kana and base_language(code) == "ja")

    source, target = languages
    votes = [
        fit(first, target) + fit(second, source) - fit(first, source) - fit(second, target)
        for first, second in pairs[:: len(pairs) // 2000 + 1]
    ]
    swapped, straight = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
    return swapped > 3 * straight and swapped >= len(votes) / 10


def other_cjk_language(texts: Sequence[str], code: str) -> str | None:
    """The name of the language that the texts are clearly in, if that is Chinese for Japanese or the reverse."""
    sample = [text for text in texts[:: len(texts) // 2000 + 1] if text]
    with_kana = sum(KANA.search(text) is not None for text in sample)
    if base_language(code) == "zh" and with_kana > len(sample) / 3:
        return "Japanese"
    # Most simplified characters are in no Japanese character set.
    foreign = sum(text.encode("cp932", "ignore").decode("cp932") != text for text in sample if _HAN.search(text))
    return "Chinese" if base_language(code) == "ja" and not with_kana and foreign > len(sample) / 4 else None
