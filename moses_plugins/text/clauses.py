"""How firmly the neighbouring tokens of a line hold together: brackets, clause marks and what must stay whole."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from moses_plugins.text.literals import fixed_forms, latin_runs
from moses_plugins.text.sentence import Place, Sentence
from moses_plugins.text.tokens import JOINER, JOINING_HYPHEN, plain

type Range = tuple[int, int]

# The depth of a gap inside a name, a value or a term.
UNBREAKABLE = 1 << 20

_CLOSERS = dict(zip('([{「『【〔〈《“‘"', ')]}」』】〕〉》”’"', strict=True))
_STOPS = frozenset(";:.!?。")
_CLAIM_NUMBER = re.compile(r"[0-9]{1,3} ?[.、](?![0-9])|[\[【] ?請求項 ?[0-9]+ ?[\]】]")
_PARAGRAPH_NUMBER = re.compile(r"[\[【][0-9]+[\]】]")
_REFERENCE_NUMERALS = re.compile(r" ?\( ?[0-9][0-9A-Za-z'’′,、;~ -]*\)")


class Gap(IntEnum):
    """What lies between two tokens, the loosest first."""

    BRACKET = 0  # just inside a bracket
    CLAUSE = 1
    STOP = 2  # before the mark that ends a clause
    WORD = 3


class Structure(NamedTuple):
    """`depths[n]` and `gaps[n]` are those before token `n`. `commas` has the positions that follow one."""

    depths: list[int]
    gaps: list[Gap]
    commas: list[int]
    is_claim: bool

    def clauses(self) -> list[Range]:
        cuts = [at for at, gap in enumerate(self.gaps) if at and gap is Gap.CLAUSE and not self.depths[at]]
        return list(pairwise([0, *cuts, len(self.gaps)])) if self.gaps else []

    def halved(self, start: int, end: int, limit: int) -> Iterator[Range]:
        """Ranges of at most `limit` tokens. A cut avoids brackets, prefers a clause's end, and keeps to the middle."""
        if end - start <= limit:
            yield start, end
            return
        commas = set(self.commas[bisect_right(self.commas, start) : bisect_left(self.commas, end)])

        def harm(at: int) -> tuple[int, int, int]:
            kind = 0 if self.gaps[at] is Gap.CLAUSE else 1 if at in commas else 2 + (self.gaps[at] is not Gap.WORD)
            return self.depths[at], kind, abs(2 * at - start - end)

        # Far from the ends of a very long range, so that halving cannot take quadratic time.
        margin = (end - start) // 4 if end - start > 8 * limit else 1
        cut = min(range(start + margin, end - margin + 1), key=harm)
        yield from self.halved(start, cut, limit)
        yield from self.halved(cut, end, limit)


def structure_of(sentence: Sentence, whole: Iterable[Place] = ()) -> Structure:
    """`whole` has further characters that nothing may part."""
    words, text = [plain(token) for token in sentence.tokens], sentence.text
    depths, gaps, brackets = _bracketed(words)
    commas = []
    for at, word in enumerate(words[:-1], 1):
        if word in _STOPS and gaps[at] is Gap.WORD and words[at] not in _STOPS:
            gaps[at] = Gap.CLAUSE
        elif word == "," or (word == "、" and sentence.language != "zh"):  # in Chinese it only parts a list's items
            commas.append(at)
    for at, word in enumerate(words):
        if word in _STOPS and gaps[at] is Gap.WORD:
            gaps[at] = Gap.STOP

    places = [*whole, *fixed_forms(text), *latin_runs(sentence)]
    if "(" in text:
        places += [(max(it.start() - 1, 0), it.end()) for it in _REFERENCE_NUMERALS.finditer(text)]
    claim = _CLAIM_NUMBER.match(text)
    if number := claim or _PARAGRAPH_NUMBER.match(text):
        places.append(number.span())
        if (after := bisect_left(sentence.starts, number.end())) < len(gaps):
            gaps[after] = Gap.CLAUSE
    for start, end in places:
        for at in range(bisect_right(sentence.ends, start) + 1, bisect_left(sentence.starts, end)):
            depths[at] = UNBREAKABLE
    for at, (left, right) in enumerate(pairwise(sentence.tokens), 1):
        if left.endswith(JOINER) or JOINING_HYPHEN in (left, right):
            depths[at] = UNBREAKABLE
    for opening, closing in brackets:  # what clings to a bracket stays beside it
        for inward in (range(opening + 1, closing + 1), range(closing, opening, -1)):
            gaps[next((at for at in inward if depths[at] < UNBREAKABLE), closing)] = Gap.BRACKET
    return Structure(depths, gaps, commas, claim is not None)


def _bracketed(words: list[str]) -> tuple[list[int], list[Gap], list[Range]]:
    """A bracket without its partner is a word like any other."""
    gaps, steps = [Gap.WORD] * len(words), [0] * (len(words) + 1)
    brackets = []
    waiting: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        if waiting.get(word):
            start = waiting[word].pop()
            brackets.append((start, at))
            steps[start + 1] += 1
            steps[at + 1] -= 1
            gaps[start + 1] = gaps[at] = Gap.BRACKET
            for others in waiting.values():
                del others[bisect_left(others, start) :]
        elif word in _CLOSERS:
            waiting.setdefault(_CLOSERS[word], []).append(at)
    depth = 0
    return [depth := depth + step for step in steps[:-1]], gaps, brackets
