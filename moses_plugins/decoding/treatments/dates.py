"""Dates between English and Chinese or Japanese, which are translated by rule and hidden behind placeholders.

A date is too long for one phrase and too varied for the language model, and its parts change places.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from moses_plugins.alignment.links import Link
from moses_plugins.decoding.copies import ENOUGH_TO_JUDGE, NUMBER
from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import UNSPACED, Languages, base_language, is_traditional
from moses_plugins.text.dates import LIKELY_YEARS, MONTHS, Date, Dated, cjk_dates, english_dates, years_of_eras
from moses_plugins.text.sentence import Sentence

YEAR, MONTH, DAY, FULL_DATE = (f"⟦{part}⟧" for part in ("year", "month", "day", "date"))

_CJK_UNIT = re.compile("[年月]")
_DECADE = re.compile(r"\b([12][0-9])([0-9]0)['’]?s\b")
_SAMPLE = 2000


@dataclass(frozen=True)
class Dates(Treatment):
    """`eras` has the year before the first of each era that the corpus converts.

    Without `has_style`, most dates of the corpus have no partner of a form that we know, and none is translated.
    """

    eras: dict[str, int] = field(default_factory=dict)
    day_first: bool = False
    has_style: bool = True

    changes_training = hides = True

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return {*map(base_language, languages)} in ({"en", code} for code in UNSPACED)

    @classmethod
    def learn(cls, material: Material) -> Self:
        rules = cls(material.languages)
        step = 1 if rules._into_english else -1
        lines = [(pair[::step][0], pair[::step][1]) for pair in material.corpus if _CJK_UNIT.search(pair[::step][0])]
        rules = replace(rules, eras=_eras(lines))
        found, dates = [], 0
        for pair in lines[:: len(lines) // _SAMPLE + 1]:
            cjk, english = map(Sentence.from_tokens, pair, material.languages[::step], strict=True)
            found += [(it.date, english.text[it.start]) for _, it in rules._partners(cjk, english)]
            dates += sum(it.is_sure for it in cjk_dates(cjk, rules.eras))
        day_first = [first.isdigit() for date, first in found if date.day]
        has_style = len(found) >= max(ENOUGH_TO_JUDGE, dates / 2)
        return replace(rules, day_first=2 * sum(day_first) > len(day_first), has_style=has_style)

    @property
    def _into_english(self) -> bool:
        return base_language(self.languages[1]) == "en"

    def find(self, sentence: Sentence) -> Iterator[Span]:
        if not self._into_english:
            yield from (Span(*it.span(), Use.OFFER, [self._decade(it)]) for it in _DECADE.finditer(sentence.text))
        if self.has_style:
            dates = cjk_dates(sentence, self.eras) if self._into_english else english_dates(sentence)
            yield from (self._span(it) for it in dates if it.is_sure)

    def find_in_target(self, sentence: Sentence) -> Iterator[Span]:
        if not self.has_style:
            return
        if self._into_english:
            dates = [it for it in english_dates(sentence) if it.date.month or it.date.year in LIKELY_YEARS]
        else:
            dates = [it for it in cjk_dates(sentence, self.eras) if it.date.month]
        yield from map(self._span, dates)

    def find_in_pair(self, source: Sentence, target: Sentence, links: Sequence[Link]) -> Iterator[tuple[Span, Span]]:
        if not self.has_style:
            return
        if self._into_english:
            yield from ((self._span(cjk), self._span(english)) for cjk, english in self._partners(source, target))
            return
        for cjk, english in self._partners(target, source):
            spans = self._span(english), self._span(cjk)
            if spans[0].symbol == YEAR:
                # In the input it will be a number. Its era is left out, or Moses would add that to any number.
                spans = spans[0]._replace(symbol=NUMBER), spans[1]._replace(symbol=f"{NUMBER} 年")
            yield spans

    def _partners(self, cjk: Sentence, english: Sentence) -> Iterator[tuple[Dated, Dated]]:
        """Equal dates, then the others in their order, since translators also convert from the lunar calendar."""
        unpaired = [it for it in cjk_dates(cjk, self.eras) if it.is_sure]
        candidates = english_dates(english) if unpaired else []
        for exact in (True, False):
            for dated in list(unpaired):
                if partner := next((it for it in candidates if _corresponds(dated.date, it.date, exact)), None):
                    yield dated, partner
                    unpaired.remove(dated)
                    candidates.remove(partner)

    def _span(self, dated: Dated) -> Span:
        return Span(dated.start, dated.end, Use.HIDE, [self.translation(dated.date)], _placeholder(dated.date))

    def translation(self, date: Date) -> str:
        if not self._into_english:
            return "".join(f"{number}{unit}" for number, unit in zip(date, "年月日", strict=True) if number)
        month = date.month and MONTHS[date.month - 1]
        parts = (date.day, month) if self.day_first else (month, date.day and f"{date.day}{',' * bool(date.year)}")
        return " ".join(str(part) for part in (*parts, date.year) if part)

    def _decade(self, match: re.Match[str]) -> str:
        if base_language(self.languages[1]) == "ja" or match[2] == "00":
            return f"{match[1]}{match[2]}年代"
        return f"{int(match[1]) + 1}{'世紀' if is_traditional(self.languages[1]) else '世纪'}{match[2]}年代"


def _placeholder(date: Date) -> str:
    return (FULL_DATE if date.year else DAY) if date.day else MONTH if date.month else YEAR


def _corresponds(first: Date, second: Date, exact: bool) -> bool:
    return first == second if exact else _placeholder(first) == _placeholder(second) != YEAR


def _eras(lines: list[Pair]) -> dict[str, int]:
    """An era is a word whose years, two of them at least, mostly differ from the English ones by the same amount."""
    uses: Counter[str] = Counter()
    agreeing: dict[tuple[str, int], list[int]] = defaultdict(list)
    for cjk, english in lines:
        found = years_of_eras(cjk)
        years = {it.date.year for it in english_dates(Sentence.from_tokens(english, "en"))} - {0} if found else set()
        for era, count in found:
            uses[era] += 1
            for year in years:
                agreeing[era, year - count].append(count)
    best_last = sorted(agreeing.items(), key=lambda item: (len(item[1]), item[0]))
    return {era: offset for (era, offset), counts in best_last if len(set(counts)) > 1 and 2 * len(counts) > uses[era]}
