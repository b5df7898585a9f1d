"""Telling terms from the noise in Wikipedia's titles."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import (
    UNSPACED,
    Languages,
    base_language,
    foreign_letters,
    script_pattern,
)
from moses_plugins.formats.scripts import HAN
from moses_plugins.text.dates import MONTHS
from moses_plugins.text.normalize import fold

EMPTY = "an empty side"
NAMESPACE = "not an article"
DISAMBIGUATION = "disambiguation page"
LIST = "list page"
DATE = "year or date"
IDENTICAL = "identical sides"
SCRIPT = "wrong script"
FORBIDDEN = "forbidden"
DUPLICATE = "duplicate"

_NAMESPACE = re.compile(
    "(?:(?:category|template|wikipedia|wp|portal|help|file|image|media|user|module|mediawiki|draft|book|special"
    "|project|timedtext|topic)(?:[ _]talk)?|talk"
    "|(?:カテゴリ|テンプレート|利用者|ファイル|画像|ヘルプ|モジュール|プロジェクト|ポータル|特別)(?:‐.+?)?|ノート"
    "|分类|分類|模板|模块|模組|文件|檔案|用户|使用者|帮助|维基百科|主题|讨论"
    "|kategorie|vorlage|benutzer|datei|catégorie|modèle|utilisateur|fichier|categoría|plantilla|anexo"
    r"|категория|шаблон|участник|файл|분류|틀|사용자):\S",
    re.IGNORECASE,
)
_DISAMBIGUATION = re.compile(
    r"[(（](?:disambiguation|曖昧さ回避|消歧[义義]|begriffsklärung|homonymie|desambiguación|значения|동음이의)[)）]$",
    re.IGNORECASE,
)
_SECTION = re.compile(r"#\w")
_LIST = re.compile(r"^(?:lists? of|liste (?:de|der|des|von|du)|lista de|список) |.(?:一覧|一览|목록)$", re.IGNORECASE)
_LIST_AS_A_THING = re.compile(r"(?:\b(?:list|table|array|tuple)|リスト|テーブル|配列|(?<!列|覧|年)表)$", re.IGNORECASE)
_QUALIFIER = re.compile(r"(.*\S)(?: \(([^()]+)\)|\s?（([^（）]+)）)")
_DATE_WORDS = (
    "bc bce ad ce st nd rd th s century millennium of de er "
    "紀元前 公元前 西元前 前 年代 年 月 日 世紀 世纪 千年紀 千纪 千年 년 월 일"
)
_YEAR_PAGE = re.compile(r"(\d+)年? \1 ?年|(\d+)年 \2")
_HAN = re.compile(f"[{HAN}]")


@dataclass
class Rejects:
    """How many entries each filter took, and if `entries` is a list, which."""

    entries: list[Entry] | None = None
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, entry: Entry, reason: str) -> None:
        self.counts[reason] += 1
        if self.entries is not None:
            self.entries.append(Entry(entry.source, entry.target, extra={"reason": reason}))


def split_qualifier(title: str) -> tuple[str, str]:
    """`Mercury` and `element` for `Mercury (element)`."""
    match = _QUALIFIER.fullmatch(title) if title.endswith((")", "）")) else None
    return (match[1], match[2] or match[3]) if match else (title, "")


def without_qualifiers(entry: Entry) -> Entry:
    """A qualifier says what the entry is about, so it stands in for a missing abstract."""
    (source, source_qualifier), (target, target_qualifier) = map(split_qualifier, (entry.source, entry.target))
    if not source_qualifier and not target_qualifier:
        return entry
    return replace(
        entry,
        source=source,
        target=target,
        source_abstract=entry.source_abstract or source_qualifier,
        target_abstract=entry.target_abstract or target_qualifier,
    )


def page_reason(entry: Entry) -> str | None:
    """Why a pair of titles, qualifiers included, names no article about one thing."""
    if _NAMESPACE.match(entry.source) or _NAMESPACE.match(entry.target):
        return NAMESPACE
    if _SECTION.search(entry.source) or _SECTION.search(entry.target):
        return NAMESPACE
    if _DISAMBIGUATION.search(entry.source) or _DISAMBIGUATION.search(entry.target):
        return DISAMBIGUATION
    return None


def title_reason(entry: Entry, languages: Languages) -> str | None:
    """Why a pair of bare titles is no translation worth having."""
    sides = (entry.source, entry.target)
    # 列表 also ends the names of data structures, so it counts only where the other side names no such thing.
    is_chinese_list = any(side.endswith("列表") for side in sides) and not any(map(_LIST_AS_A_THING.search, sides))
    if is_chinese_list or any(_LIST.search(side) for side in sides):
        return LIST
    if all(map(_date_pattern().fullmatch, sides)):
        return DATE
    # Chinese and Japanese share many words to the letter.
    shared_script = all(base_language(code) in UNSPACED for code in languages)
    if fold(entry.source) == fold(entry.target) and not (shared_script and _HAN.search(entry.source)):
        return IDENTICAL
    for side, language in zip(sides, languages, strict=True):
        if not script_pattern(language).search(side) or foreign_letters(language).search(side):
            return SCRIPT
    return None


@cache
def _date_pattern() -> re.Pattern[str]:
    words = sorted({*_DATE_WORDS.split(), *MONTHS}, key=len, reverse=True)
    return re.compile(rf"(?=.{{1,40}}$)(?=.*\d)(?:[\d\s.,-]|{'|'.join(map(re.escape, words))})+", re.IGNORECASE)


def look_like_titles(entries: Sequence[Entry]) -> bool:
    """Whether a list has what only Wikipedia has. Any other list is somebody's glossary, and is not filtered."""
    sample = entries[:: len(entries) // 20_000 + 1]
    marks = sum(
        any(_NAMESPACE.match(side) or _DISAMBIGUATION.search(side) for side in (entry.source, entry.target))
        or _YEAR_PAGE.fullmatch(f"{entry.source} {entry.target}") is not None
        for entry in sample
    )
    # In a glossary, parentheses mostly hold an abbreviation; Wikipedia's hold a class, as in Mercury (element).
    qualified = sum(
        bool(qualifier) and title[0].isupper() and qualifier.islower()
        for entry in sample
        for title, qualifier in map(split_qualifier, (entry.source, entry.target))
    )
    return marks > len(sample) / 100 or qualified > len(sample) / 5
