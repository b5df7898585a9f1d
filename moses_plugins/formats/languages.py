"""Language codes, their names and their scripts, from the Unicode locale data."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.formats.scripts import HAN, HIRAGANA, KATAKANA

type Languages = tuple[str, str]

UNSPACED = ("ja", "zh")
_COMPOUND_SCRIPTS = {
    "Jpan": ("Han", "Hiragana", "Katakana"),
    "Kore": ("Hangul", "Han"),
    "Hans": ("Han",),
    "Hant": ("Han",),
}
# File extensions that MT corpora often use in place of the ISO code.
_ALIASES = {
    **dict.fromkeys(["jp", "jpn", "japanese"], "ja"),
    **dict.fromkeys(["cn", "zho", "chi", "chs", "cht", "zhs", "zht", "cmn", "chinese"], "zh"),
    **dict.fromkeys(["eng", "english"], "en"),
}
_OTHER_NAMES = {
    "zh": {"中文", "汉语", "中国語"},
    "ja": {"日文", "日语", "和文", "日本語"},
    "en": {"英文", "英语", "英語"},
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


@cache
def language_names(code: str, spoken: Languages) -> set[str]:
    """What speakers of English and of the `spoken` languages call a language, in lower case."""
    from babel import Locale, localedata

    locales = [name for name in {"en", *map(base_language, spoken)} if localedata.exists(name)]
    names = {Locale(name).languages.get(base_language(code), code).lower() for name in locales}
    return names | _OTHER_NAMES.get(base_language(code), set())


def _script(code: str) -> str | None:
    from babel.core import get_global

    likely = get_global("likely_subtags").get(base_language(code))
    return likely.split("_")[1] if likely else None


def has_case(code: str) -> bool:
    return _script(code) in (None, "Latn", "Cyrl", "Grek", "Armn")


def _letter_classes(code: str) -> str:
    script = _script(code) or "L"
    return "".join(rf"\p{{{name}}}" for name in _COMPOUND_SCRIPTS.get(script, [script]))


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
