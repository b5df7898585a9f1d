"""Dates in Chinese, Japanese and English, and what only looks like one."""

import re
from calendar import monthrange
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from moses_plugins.formats.scripts import HAN, LATIN
from moses_plugins.text.matching import phrase_key
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokens import tokens_of

MONTHS = "January February March April May June July August September October November December".split()
LIKELY_YEARS = range(1000, 2100)

_RECENT_YEARS = range(1900, 2100)
_LEAP_YEAR = 2000
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MONTH_NAME = "|".join(MONTHS) + rf"|(?:sept|{'|'.join(_MONTH_NUMBERS)})(?:[ ]?\.)?"
_DAY = "3[01]|[12][0-9]|0?[1-9]"
_YEAR = "[1-9][0-9]{2,3}"
_ENGLISH = re.compile(
    rf"""(?<![{LATIN}0-9_]) (?<![0-9][.,])
    (?: (?: (?P<before>{_DAY}) (?:st|nd|rd|th)? [ ] (?:of[ ])? )?
        (?P<month>{_MONTH_NAME})
        (?(before) (?! [ ]? (?:{_DAY}) (?![0-9]) ) | (?: [ ]? (?P<after>{_DAY}) (?:st|nd|rd|th)? (?![a-z0-9]) )? )
        (?: (?:[ ]?,[ ]?|[ ]of[ ]|[ ]) (?P<year>{_YEAR}) )?
      | (?P<alone>{_YEAR})
    ) (?![{LATIN}0-9_]|[.,][0-9])""",
    re.VERBOSE | re.IGNORECASE,
)
# What follows the number in "In March 1200 units were tested": a plural or a unit.
_COUNTED = re.compile(
    r" ?[%°]| (?:(?!(?:was|has|does|its|as|is|this|thus|his|us|plus|unless|whereas|across|towards)\b)[a-z]+s"
    r"|people|men|women|children|[kcmnμ]?[mgl]|rpm|percent|thousand|[mb]illion)\b"
)
_ERA = f"[{HAN}]{{2}}"
_REPUBLIC_OF_CHINA = {"民国": 1911, "民國": 1911}
_YEAR_OF_ERA = re.compile(f"({_ERA})([0-9]{{1,2}}|元)年")
_COUNTED_YEAR = re.compile(f"({_ERA})?([0-9]+|元)")
_OTHER_CALENDAR = re.compile("(?:皇紀|仏暦|佛[历曆]|檀紀|主体|[紀公西]元前|B\\.?C\\.?)$")
_COMMON_ERA = re.compile("(?:公元|西元|西暦|A\\.?D\\.?)$")
_LENGTH_BEFORE = re.compile(
    "(?:半[減衰]期|寿命|壽命|耐用|年数|年限|周期|週期|期間|期限)[^,、。;]{0,6}$"
    "|(?:[約约達达每]|およそ|超[过過]|[经經][过過]|持[续續]|将近|至少|最[大長]|使用|保存|過去|今後|没後)$"
)
_LENGTH_AFTER = re.compile(
    "以[上下内內]|[間间後后分多余每毎]|前(?![半後后期])|程度|ほど|[くぐ]らい|近く|左右|之久|ごと|ぶり|も|を|続|経|に(?:一度|1度|わた|及|渡|達)"
    "|[の的](?:[歴历歷]史|寿命|壽命|時間|时间|歳月|間|半[減衰]期)"
)
_POINT_BEFORE = re.compile("(?:^|[于於在自从從到至(,、。]|西暦|公元)$")
_POINT_AFTER = re.compile("$|[にの、,()~〜-]|から|まで|以[降来來]|[頃春夏秋冬初末底起版]|ごろ")


class Date(NamedTuple):
    """A part that the text does not give is 0."""

    year: int
    month: int
    day: int

    @property
    def exists(self) -> bool:
        return not self.day or self.day <= monthrange(self.year or _LEAP_YEAR, self.month)[1]


class Dated(NamedTuple):
    """Unless it `is_sure`, it may be a count or a length of time."""

    start: int
    end: int
    date: Date
    is_sure: bool


def english_dates(sentence: Sentence) -> list[Dated]:
    """A month needs a day or a year. Any number of three or four digits may be a year."""
    found = []
    for match in _ENGLISH.finditer(text := sentence.text):
        year, day = int(match["year"] or match["alone"] or 0), int(match["before"] or match["after"] or 0)
        name = (match["month"] or "").lower()
        date = Date(year, _MONTH_NUMBERS[name[:3]] if name else 0, day)
        # "Decoder DEC 12" and "plate 10 may bend" have reference numerals.
        needs_both = name and (name.title() not in MONTHS or (name == "may" and match["before"]))
        if (year and day) if needs_both else (year or day):
            is_verb = sentence.has_case and match[0].islower()  # "they march 20 miles"
            is_count = not (year and day) and not match[0][-1].isalpha() and _COUNTED.match(text, match.end())
            is_sure = name and date.exists and (not year or year in LIKELY_YEARS) and not (is_verb or is_count)
            found.append(Dated(*match.span(), date, bool(is_sure)))
    return found


def cjk_dates(sentence: Sentence, eras: Mapping[str, int]) -> list[Dated]:
    """`eras` has the year before each era's first. A year may be given twice, as in 平成10年(1998年)."""
    if "年" not in (text := sentence.text) and "月" not in text:
        return []
    found, eras = [], {**eras, **_REPUBLIC_OF_CHINA}
    for match in _cjk_pattern(tuple(eras)).finditer(text):
        counted = _COUNTED_YEAR.findall((match["year"] or "").replace(" ", ""))
        years = sorted((eras.get(era, 0), eras.get(era, 0) + _count(number)) for era, number in counted)
        date = Date(years[0][1] if years else 0, int(match["month"] or 0), int(match["day"] or 0))
        # The lunar year of an era ends in the next western one.
        if (date.year or date.day) and not (years and abs(years[0][1] - years[-1][1]) > 1):
            before, after = text[max(match.start() - 12, 0) : match.start()].rstrip(), text[match.end() :][:8].lstrip()
            is_named = not years or years[-1][0] > 0
            is_sure = date.exists and (is_named or _is_western_year(date, sentence.language, before, after))
            found.append(
                Dated(*match.span(), date, is_sure and not (date.day and after.startswith(("分", "間", "间"))))
            )
    return found


def _is_western_year(date: Date, language: str, before: str, after: str) -> bool:
    """1600年 may be a length of time, and Taiwan writes 101年 for 2012."""
    if _COMMON_ERA.search(before):
        return True
    if _OTHER_CALENDAR.search(before) or not (1000 if language == "zh" else 200) <= date.year < LIKELY_YEARS.stop:
        return False
    if date.month:
        return True
    if _LENGTH_BEFORE.search(before) or _LENGTH_AFTER.match(after) or (date.year <= 1000 and date.year % 50 == 0):
        return False
    is_recent = date.year in _RECENT_YEARS and date.year % 100 > 0
    is_predicate = after.startswith(("で", "だ"))
    return is_recent or (not is_predicate and bool(_POINT_BEFORE.search(before) or _POINT_AFTER.match(after)))


def years_of_eras(line: str) -> list[tuple[str, int]]:
    """Whatever has the form of 平成10年 in a tokenized line, be it an era or not."""
    return [(era, _count(number)) for era, number in _YEAR_OF_ERA.findall(phrase_key(tokens_of(line)))]


def _count(number: str) -> int:
    return 1 if number == "元" else int(number)


@lru_cache(4)
def _cjk_pattern(eras: tuple[str, ...]) -> re.Pattern[str]:
    counted = f"(?:{_YEAR}|(?:{'|'.join(eras)})[ ]?(?:[0-9]{{1,3}}|元))[ ]?"
    # After a year, 代 makes a decade and 度 a fiscal year.
    return re.compile(
        rf"""(?<![{LATIN}0-9]) (?<![0-9][.,])
        (?P<year> {counted} (?: 年[ ]?\({counted}年?\) | \({counted}\)年 | 年(?![代度]) ) )?
        (?: (?(year)[、 ]?) (?P<month>1[0-2]|0?[1-9])[ ]?月 (?:[ ]?(?P<day>{_DAY})[ ]?日)? )?
        (?(year)|(?(month)|(?!)))""",
        re.VERBOSE,
    )
