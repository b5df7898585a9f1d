"""Dates in tokenized Chinese, Japanese and English."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from moses_plugins.text.matching import phrase_key, token_key
from moses_plugins.text.subwords import JOINER

MONTHS = "January February March April May June July August September October November December".split()
LIKELY_YEARS = range(1000, 2100)

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MONTH_NAME = "|".join(MONTHS).lower() + rf"|(?:sept|{'|'.join(_MONTH_NUMBERS)})\.?"
_DAY = "3[01]|[12][0-9]|0?[1-9]"
_YEAR = "[1-9][0-9]{2,3}"
_ENGLISH = re.compile(
    rf"""(?<![a-z0-9])
    (?: (?: (?P<before>{_DAY}) (?:st|nd|rd|th)? [ ] (?:of[ ])? )?
        (?P<month>{_MONTH_NAME})
        (?(before) (?! [ ]? (?:{_DAY}) (?![0-9]) ) | (?: [ ]? (?P<after>{_DAY}) (?:st|nd|rd|th)? (?![a-z0-9]) )? )
        (?: (?:,|[ ]of[ ]|[ ])? (?P<year>{_YEAR}) )?
      | (?P<alone>{_YEAR})
    ) (?![a-z0-9])""",
    re.VERBOSE,
)
_ERA = "[一-鿿]{2}"
_YEAR_OF_ERA = re.compile(f"({_ERA})([0-9]{{1,2}}|元)年")
_COUNTED_YEAR = re.compile(f"({_ERA})?([0-9]+|元)")


class Date(NamedTuple):
    """A part that the text does not give is 0."""

    year: int
    month: int
    day: int


class Dated(NamedTuple):
    start: int
    end: int
    date: Date


def english_dates(tokens: Sequence[str]) -> list[Dated]:
    """A month needs a day or a year. Any number of three or four digits counts as a year."""

    def read(match: re.Match[str]) -> Date | None:
        year, day = int(match["year"] or match["alone"] or 0), int(match["before"] or match["after"] or 0)
        name = match["month"]
        # "Decoder DEC 12" and "plate 10 may bend" have reference numerals.
        is_doubtful = name and (name.title() not in MONTHS or (name == "may" and match["before"]))
        is_date = (year and day) if is_doubtful else (year or day)
        return Date(year, _MONTH_NUMBERS[name[:3]] if name else 0, day) if is_date else None

    return list(_find(tokens, _ENGLISH, read))


def cjk_dates(tokens: Sequence[str], eras: Mapping[str, int]) -> list[Dated]:
    """`eras` has the year before each era's first. A year may be given twice, as in 平成10年(1998年)."""

    def read(match: re.Match[str]) -> Date | None:
        counted = _COUNTED_YEAR.findall(match["year"] or "")
        years = sorted((eras.get(era, 0), eras.get(era, 0) + _count(number)) for era, number in counted)
        # The lunar year of an era ends in the next western one.
        if years and abs(years[0][1] - years[-1][1]) > 1:
            return None
        date = Date(years[0][1] if years else 0, int(match["month"] or 0), int(match["day"] or 0))
        is_duration = len(counted) == 1 and not (counted[0][0] or date.month or _could_be_a_year(date.year))
        return date if (date.year or date.day) and not is_duration else None

    return list(_find(tokens, _cjk_pattern(tuple(eras)), read))


def years_of_eras(tokens: Sequence[str]) -> list[tuple[str, int]]:
    """Whatever has the form of 平成10年, be it an era or not."""
    return [(era, _count(number)) for era, number in _YEAR_OF_ERA.findall(phrase_key(tokens))]


def _could_be_a_year(number: int) -> bool:
    """300年 and 5000年 are lengths of time."""
    return number < LIKELY_YEARS.stop and (number > LIKELY_YEARS.start or number % 50 > 0)


def _count(number: str) -> int:
    return 1 if number == "元" else int(number)


@lru_cache(4)
def _cjk_pattern(eras: tuple[str, ...]) -> re.Pattern[str]:
    counted = "|".join([_YEAR, *[f"(?:{'|'.join(eras)})(?:[0-9]{{1,2}}|元)"] * bool(eras)])
    # After a year, 代 makes a decade, and 間, 间 and 前 a length of time.
    return re.compile(
        rf"""(?<![0-9]) (?<![0-9][.,])
        (?P<year> (?:{counted}) (?: 年\((?:{counted})年?\) | \((?:{counted})\)年 | 年(?![代間间前度]) ) )?
        (?: (?(year)、?) (?P<month>1[0-2]|0?[1-9])月 (?:(?P<day>{_DAY})日)? )?
        (?(year)|(?(month)|(?!)))""",
        re.VERBOSE,
    )


def _find(
    tokens: Sequence[str], pattern: re.Pattern[str], read: Callable[[re.Match[str]], Date | None]
) -> Iterator[Dated]:
    """Search the folded characters, with a space only between Latin words, and keep the matches of whole words."""
    pieces: list[str] = []
    starts, ends, length, was_latin, is_piece = {}, {}, 0, False, False
    for index, token in enumerate(tokens):
        key = token_key(token)
        if not is_piece:
            if was_latin and _is_latin(key[:1]):
                pieces.append(" ")
                length += 1
            starts[length] = index
        pieces.append(key)
        length += len(key)
        was_latin, is_piece = _is_latin(key[-1:]), token.endswith(JOINER)
        if not is_piece:
            ends[length] = index + 1
    for match in pattern.finditer("".join(pieces)):
        if match.start() in starts and match.end() in ends and (date := read(match)):
            yield Dated(starts[match.start()], ends[match.end()], date)


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
