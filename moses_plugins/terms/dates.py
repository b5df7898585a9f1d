"""Dates between English and Chinese or Japanese, which are translated by rule and hidden behind placeholders.

A date is too long for one phrase and too varied for the language model, and its parts change places.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.text.dates import LIKELY_YEARS, MONTHS, Date, Dated, cjk_dates, english_dates, years_of_eras
from moses_plugins.text.xmlinput import tokens_of

YEAR, MONTH, DAY, FULL_DATE = DATE_PLACEHOLDERS = tuple(f"\u27e6{it}\u27e7" for it in ("year", "month", "day", "date"))

_CJK_UNIT = re.compile("[年月]")
_ENOUGH_TO_JUDGE = 3
_SAMPLE = 2000


def date_placeholder(date: Date) -> str:
    return (FULL_DATE if date.year else DAY) if date.day else MONTH if date.month else YEAR


@dataclass(frozen=True)
class DateRules:
    """How a corpus translates dates. `eras` has the year before the first of each era that it converts."""

    into_english: bool
    eras: Mapping[str, int] = field(default_factory=dict)
    day_first: bool = False
    lowercase: bool = False

    def in_source(self, tokens: Sequence[str]) -> list[Dated]:
        """Only what is surely a date: in English, a number alone may count anything."""
        if self.into_english:
            return cjk_dates(tokens, self.eras)
        return [
            it
            for it in english_dates(tokens)
            if it.date.month
            and (not it.date.year or it.date.year in LIKELY_YEARS)
            and (self.lowercase or it.start == 0 or not _text(it, tokens).islower())  # "they march 20 miles"
        ]

    def in_target(self, tokens: Sequence[str]) -> list[Dated]:
        """The dates that `in_source` would probably have found in the original."""
        if self.into_english:
            return [it for it in english_dates(tokens) if it.date.month or it.date.year in LIKELY_YEARS]
        return [it for it in cjk_dates(tokens, self.eras) if it.date.month]

    def partners(self, source: Sequence[str], target: Sequence[str]) -> list[tuple[Dated, Dated]]:
        """Equal dates, then the others in their order, since translators also convert from the lunar calendar."""
        cjk, english = (source, target) if self.into_english else (target, source)
        own = cjk_dates(cjk, self.eras) if _CJK_UNIT.search("".join(cjk)) else []
        others = english_dates(english) if own else []
        pairs = []
        for exact in (True, False):
            for dated in list(own):
                if partner := next((it for it in others if _corresponds(dated.date, it.date, exact)), None):
                    pairs.append((dated, partner) if self.into_english else (partner, dated))
                    own.remove(dated)
                    others.remove(partner)
        return pairs

    def translation(self, date: Date) -> str:
        """Tokenized."""
        if not self.into_english:
            return " ".join(f"{number} {unit}" for number, unit in zip(date, "年月日", strict=True) if number)
        month = date.month and MONTHS[date.month - 1]
        parts = (date.day, month) if self.day_first else (month, date.day, date.day and date.year and ",")
        text = " ".join(str(part) for part in (*parts, date.year) if part)
        return text.lower() if self.lowercase else text


def _text(dated: Dated, tokens: Sequence[str]) -> str:
    return " ".join(tokens[dated.start : dated.end])


def _corresponds(first: Date, second: Date, exact: bool) -> bool:
    return first == second if exact else date_placeholder(first) == date_placeholder(second) != YEAR


def learn_date_rules(corpus: Iterable[Pair], languages: Languages) -> DateRules | None:
    """None for other languages, and where most dates have no partner of a form that we know."""
    source, target = map(base_language, languages)
    into_english = target == "en"
    if (source if into_english else target) not in UNSPACED or "en" not in (source, target):
        return None
    pairs = (pair if into_english else pair[::-1] for pair in corpus)
    lines = [pair for pair in pairs if _CJK_UNIT.search(pair[0])]
    rules = DateRules(into_english=True, eras=_eras(lines))
    sample = [(tokens_of(cjk), tokens_of(english)) for cjk, english in lines[:: len(lines) // _SAMPLE + 1]]
    found = [(it.date, _text(it, english)) for cjk, english in sample for _, it in rules.partners(cjk, english)]
    if len(found) < max(_ENOUGH_TO_JUDGE, sum(len(rules.in_source(cjk)) for cjk, _ in sample) / 2):
        return None
    day_first = _mostly([text[0].isdigit() for date, text in found if date.day])
    lowercase = _mostly([text.islower() for date, text in found if date.month])
    return DateRules(into_english, rules.eras, day_first, lowercase)


def _mostly(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _eras(lines: list[Pair]) -> dict[str, int]:
    """An era is a word whose years, two of them at least, mostly differ from the English ones by the same amount."""
    uses: Counter[str] = Counter()
    agreeing: dict[tuple[str, int], list[int]] = defaultdict(list)
    for cjk, english in lines:
        found = years_of_eras(tokens_of(cjk))
        years = {it.date.year for it in english_dates(tokens_of(english))} - {0} if found else set()
        for era, count in found:
            uses[era] += 1
            for year in years:
                agreeing[era, year - count].append(count)
    best_last = sorted(agreeing.items(), key=lambda item: (len(item[1]), item[0]))
    return {era: offset for (era, offset), counts in best_last if len(set(counts)) > 1 and 2 * len(counts) > uses[era]}
