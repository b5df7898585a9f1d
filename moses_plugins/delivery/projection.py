"""Putting a segment's tags around the words that translate their content."""

import html
import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from moses_plugins.delivery.tags import Element
from moses_plugins.formats.scripts import LATIN
from moses_plugins.text.normalize import single_spaced
from moses_plugins.text.sentence import Place
from moses_plugins.text.terms import after_article

# Characters of the source, and a word of the translation that they gave.
type Trace = tuple[Place, Place]

_INSIDE_A_WORD = re.compile(f"(?<=[{LATIN}0-9_])[{LATIN}0-9_]")
_VISIBLE = re.compile(r"\S")
# A copy is looked for this far from the words that the decoder linked, so that a long line costs no more for each tag.
_REACH = 300
_FOREIGN_WORD = -1.0
_MOST_COPIES = 100


def tagged(source: str, root: Element, translation: str, traces: Iterable[Trace]) -> str:
    """The translation as XML. Each tag comes once, inside the same elements as in the source."""
    return _Projection(source, translation, traces).content(root, 0, len(translation))


class _Projection:
    def __init__(self, source: str, translation: str, traces: Iterable[Trace]) -> None:
        self._source, self._translation = source, translation
        self._traces = sorted(trace for trace in traces if trace[1][0] < trace[1][1])
        self._longest = max((end - start for (start, end), _ in self._traces), default=0)
        self._origins: dict[Place, list[Place]] = defaultdict(list)
        for origin, word in self._traces:
            self._origins[word].append(origin)
        self._words = sorted(self._origins)

    def content(self, parent: Element, low: int, high: int) -> str:
        taken: list[tuple[int, int, int]] = []
        wishes = [(self._wish(child, parent, low, high), index) for index, child in enumerate(parent.children)]
        earliest = low
        # Copies are sure, so they choose first; tags without content come last, in their own order.
        for (_, options), index in sorted(wishes, key=lambda wish: wish[0][0]):
            free = [_free_part(option, taken) for option in options]
            start, end = next((it for it, option in zip(free, options, strict=True) if it == option), free[0])
            if parent.children[index].is_unmatched:
                earliest = start = end = _free_part((max(start, earliest),) * 2, taken)[0]
            insort(taken, (start, end, index))
        parts, done = [], low
        for start, end, index in taken:
            child = parent.children[index]
            parts += [self._text(done, start), child.opening, self.content(child, start, end), child.closing]
            done = end
        return "".join([*parts, self._text(done, high)])

    def _text(self, start: int, end: int) -> str:
        return html.escape(self._translation[start:end], quote=False)

    def _wish(self, element: Element, parent: Element, low: int, high: int) -> tuple[int, list[Place]]:
        """How late the element chooses, and the places that it would take, the best first."""
        text = single_spaced(self._source[element.start : element.end])
        is_first, is_last = self._is_blank(parent.start, element.start), self._is_blank(element.end, parent.end)
        if not text:
            at = low if is_first else high if is_last else self._point(element.start, low, high)
            return 2, [(at, at)]
        if is_first and is_last:
            return 0, [(low, high)]
        words = [word for word in self._translations_of(element.start, element.end) if low < word[1] and word[0] < high]
        start, end = self._densest(element, words) if words else (self._point(element.start, low, high),) * 2
        start, end = max(start, low), min(end, high)
        start = after_article(self._translation, start, end)
        copies = self._copies(text, (start, end), max(start - _REACH, low), min(end + _REACH, high))
        return int(not copies), [*copies, (start, end)]

    def _copies(self, text: str, linked: Place, low: int, high: int) -> list[Place]:
        """The nearest first. A part of a word, as in <b>LED</b>s, counts only where the decoder has linked it."""
        found = re.compile(re.escape(text), re.IGNORECASE).finditer(self._translation, low, high)
        copies = [
            (start, end)
            for start, end in (it.span() for it in islice(found, _MOST_COPIES))
            if (start < linked[1] and linked[0] < end)
            or not any(_INSIDE_A_WORD.match(self._translation, edge) for edge in (start, end))
        ]
        return sorted(copies, key=lambda copy: abs(sum(copy) - sum(linked)))

    def _is_blank(self, start: int, end: int) -> bool:
        return not _VISIBLE.search(self._source, start, end)

    def _translations_of(self, start: int, end: int) -> list[Place]:
        first, last = (
            bisect_left(self._traces, edge, key=lambda it: it[0][0]) for edge in (start - self._longest, end)
        )
        return sorted({word for origin, word in self._traces[first:last] if origin[1] > start})

    def _densest(self, element: Element, words: list[Place]) -> Place:
        """The run of words with the most that translate the element, and the fewest that translate anything else."""
        own, best, place, score, start = set(words), 0.0, words[0], 0.0, words[0][0]
        for word in self._words[bisect_left(self._words, words[0]) : bisect_right(self._words, words[-1])]:
            if score <= 0:
                score, start = 0, word[0]
            inside = [it[0] < element.end and element.start < it[1] for it in self._origins[word]]
            score += sum(inside) / len(inside) if word in own else _FOREIGN_WORD
            if score > best:
                best, place = score, (start, word[1])
        return place

    def _point(self, at: int, low: int, high: int) -> int:
        """Before the translation of the next word; but after that of the last, if the tag clings to that."""
        following = bisect_left(self._traces, at, key=lambda it: it[0][0])
        clings = not self._is_blank(at - 1, at) and not self._source[at : at + 1].isalnum()
        if following and (clings or following == len(self._traces)):
            found = self._traces[following - 1][1][1]
        else:
            found = self._traces[following][1][0] if self._traces else low
        return min(max(found, low), high)


def _free_part(place: Place, taken: list[tuple[int, int, int]]) -> Place:
    """The longest part that no sibling has; or else the nearest empty place after them."""
    start, end = place
    first = bisect_left(taken, (start,))
    parts = []
    for low, high, _ in taken[max(first - 1, 0) : bisect_left(taken, (end,))]:
        if high > start:
            parts += [(start, low)] * (low >= start)
            start = high
    return max([*parts, (start, max(start, end))], key=lambda part: part[1] - part[0])
