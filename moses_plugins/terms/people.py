"""Japanese people in English, for corpora that write the surname in capitals: Nobunaga ODA, or TAIRA no Kiyomori.

The segmenter cuts most given names into single kanji, which Moses would translate as words.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from moses_plugins.text.matching import Span, covered, longest_first

PERSON = "\u27e6person\u27e7"

_ROMAJI = "(?i:(?:[b-df-hj-kmnpr-twyz]{0,3}[aeiou]){1,9}n?)"
_GIVEN, _SURNAME = rf"(?=[A-Z][a-z]+\b){_ROMAJI}", rf"(?=[A-Z]{{3,}}\b){_ROMAJI}"
_IN_ENGLISH = re.compile(rf"(?<!\S)(?:({_GIVEN}) ({_SURNAME})|({_SURNAME}) no ({_GIVEN}))(?!\S)")
has_capitals = re.compile("[A-Z]{3}").search
_KANJI = re.compile("[々ヶノ一-鿿]{1,8}").fullmatch
_MAX_TOKENS = 5


@dataclass(frozen=True)
class People:
    """`names` are whole. `given` has "" for ordinary words, and `kanji` the readings in first and second place."""

    names: Mapping[str, str]
    surnames: Mapping[str, str]
    given: Mapping[str, str]
    kanji: Sequence[Mapping[str, str]]

    def in_source(self, tokens: Sequence[str]) -> list[tuple[int, int, str]]:
        """Start, end and translation. A known name wins over one that we put together."""
        known, composed = [], []
        for start in range(len(tokens)):
            texts = kanji_prefixes(tokens, start)
            for count, text in enumerate(texts, 1):
                if text in self.names:
                    known.append((start, start + count, self.names[text]))
                for surname in texts[: count - 1]:
                    if surname in self.surnames and (given := self._letters(text[len(surname) :])):
                        composed.append((start, start + count, self.surnames[surname].format(given)))
        known = longest_first(known)
        taken = covered(known)
        return sorted(known + longest_first(it for it in composed if taken.isdisjoint(range(*it[:2]))))

    def _letters(self, given: str) -> str:
        return self.given[given] if given in self.given else composed_name(given, self.kanji)

    def partners(self, source: Sequence[str], target: Sequence[str]) -> Iterator[tuple[Span, Span]]:
        others = {span: name.format(given) for span, name, given in names_in_english(target)}
        for start, end, name in self.in_source(source) if others else ():
            alike = [span for span, other in others.items() if surname_of(other) == surname_of(name)]
            if alike:
                partner = max(alike, key=lambda span: others[span] == name)
                del others[partner]
                yield (start, end), partner


def english_names(tokens: Sequence[str]) -> list[Span]:
    return [span for span, _, _ in names_in_english(tokens)]


def names_in_english(tokens: Sequence[str]) -> Iterator[tuple[Span, str, str]]:
    """Each name's span, its form, and the given name."""
    line, start, counted = " ".join(tokens), 0, 0
    for match in _IN_ENGLISH.finditer(line) if has_capitals(line) else ():
        start, counted = start + line.count(" ", counted, match.start()), match.start()
        form = f"{{}} {match[2]}" if match[2] else f"{match[3]} no {{}}"
        yield (start, start + len(match[0].split())), form, match[1] or match[4]


def surname_of(name: str) -> str:
    return next(word for word in name.split() if word.isupper())


def kanji_prefixes(tokens: Sequence[str], start: int) -> list[str]:
    """The text of one word of kanji from `start`, of two, and so on."""
    return list(accumulate(takewhile(_KANJI, tokens[start : start + _MAX_TOKENS])))


def composed_name(given: str, kanji: Sequence[Mapping[str, str]]) -> str:
    is_readable = len(given) == 2 and given[0] in kanji[0] and given[1] in kanji[1]
    return (kanji[0][given[0]] + kanji[1][given[1]]).title() if is_readable else ""
