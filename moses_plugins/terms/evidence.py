"""The default method: pairs from word alignment, confirmed by co-occurrence and by their boundaries."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from moses_plugins.alignment.aligner import Links
from moses_plugins.alignment.bitext import Side
from moses_plugins.formats.languages import script_pattern
from moses_plugins.parallel import map_items
from moses_plugins.terms.pairs import TermPair, example_cost
from moses_plugins.terms.spans import linked_spans
from moses_plugins.text import tags
from moses_plugins.text.hanzi import same_characters
from moses_plugins.text.matching import PhraseMatcher

type Key = tuple[str, str]
type Span = tuple[int, int, int]

# Chosen on the development half of the reference terms; see benchmarks/terms_quality.py.
_MIN_CONFIDENCE = 25
_MIN_FORWARD = 0.5
_MIN_SUPPORT = 0.3

_NOUN_PHRASE = re.compile(f"([{tags.NOUN}{tags.ADJECTIVE}].*)?[{tags.NOUN}{tags.SUFFIX}]")
_CONNECTORS = ("_", "/", "-", "'")


@dataclass(slots=True)
class _Occurrence:
    source: Span
    target: Span
    confidence: int


class _Reader:
    """A side's spans as spellings, tags and neighbours. A span is (line, start, end)."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self._characters = "".join(np.array(side.spellings, object)[side.words])
        lengths = np.array([len(word) for word in side.spellings], np.int64)
        self._offsets = np.concatenate([[0], np.cumsum(lengths[side.words])])
        self._tags = side.tags.tobytes().decode()

    def keys(self, starts: np.ndarray, ends: np.ndarray) -> list[str]:
        bounds = zip(self._offsets[starts].tolist(), self._offsets[ends].tolist(), strict=True)
        return [self._characters[start:end] for start, end in bounds]

    def tags(self, span: Span) -> str:
        return self._tags[span[1] : span[2]]

    def stands_alone(self, spans: list[Span]) -> bool:
        """False for a fragment: what always has the same word attached before it, or after it."""
        before = {self._attached(line, start - 1, tags.NOMINAL) for line, start, _ in spans}
        after = {self._attached(line, end, tags.NOUN + tags.SUFFIX) for line, _, end in spans}
        begins_well = any(self._tags[start] != tags.SUFFIX for _, start, _ in spans)
        return begins_well and all(len(words) > 1 or words == {""} for words in (before, after))

    def _attached(self, line: int, position: int, nominal: str) -> str:
        if not self.side.starts[line] <= position < self.side.starts[line + 1]:
            return ""
        word = self.side.spellings[self.side.words[position]]
        return word if self._tags[position] in nominal or word in _CONNECTORS else ""

    def lines_with(self, phrases: Iterable[str], jobs: int | None) -> dict[str, set[int]]:
        matcher = PhraseMatcher(phrases)
        numbers = range(len(self.side.starts) - 1)
        lines = defaultdict(set)
        for line, matches in enumerate(map_items(lambda n: matcher.find(self.side.line(n).split()), numbers, jobs)):
            for _, _, phrase in matches:
                lines[phrase].add(line)
        return lines


def aligned_pairs(source: Side, target: Side, links: tuple[Links, Links], jobs: int | None) -> list[TermPair]:
    """For each source term its best translation, if the corpus confirms it."""
    first, second = _Reader(source), _Reader(target)
    rows = linked_spans(source, target, links)
    sources, targets = first.keys(rows[:, 1], rows[:, 2]), second.keys(rows[:, 3], rows[:, 4])
    source_counts, target_counts = Counter(sources), Counter(targets)
    found: dict[Key, list[int]] = defaultdict(list)
    for index, key in enumerate(zip(sources, targets, strict=True)):
        found[key].append(index)
    found = {key: indices for key, indices in found.items() if len(indices) >= _MIN_FORWARD * source_counts[key[0]]}
    source_lines = first.lines_with((key[0] for key in found), jobs)
    target_lines = second.lines_with((key[1] for key in found), jobs)
    words = np.maximum(rows[:, 2] - rows[:, 1], rows[:, 4] - rows[:, 3])

    best: dict[str, tuple[float, Key, int]] = {}
    for key, indices in found.items():
        with_source, with_target = source_lines[key[0]], target_lines[key[1]]
        together = len(with_source & with_target)
        if together >= max(1, _MIN_SUPPORT * len(with_source)):
            association = (len(indices) + together) / (len(with_source) + len(with_target))
            best[key[0]] = max(best.get(key[0], (0, key, 0)), (association, key, together))

    pairs = []
    for _, key, together in best.values():
        indices = found[key]
        if words[indices].max() < 2 or (together < 2 and not same_characters(*key)):
            continue
        occurrences = [_Occurrence((n, a, b), (n, c, d), q) for n, a, b, c, d, q in rows[indices].tolist()]
        if _is_term(key, occurrences, first, second):
            forward, backward = len(indices) / source_counts[key[0]], len(indices) / target_counts[key[1]]
            pairs.append(_pair(occurrences, forward, backward, together, source, target))
    return pairs


def _is_term(key: Key, occurrences: list[_Occurrence], first: _Reader, second: _Reader) -> bool:
    sides = ((first, [it.source for it in occurrences]), (second, [it.target for it in occurrences]))
    return (
        max(it.confidence for it in occurrences) >= _MIN_CONFIDENCE
        and (key[0] != key[1] or not key[0].isascii())  # code and names that were copied, not translated
        and all(script_pattern(reader.side.language).search(text) for (reader, _), text in zip(sides, key, strict=True))
        and any(_NOUN_PHRASE.fullmatch(reader.tags(span)) for reader, spans in sides for span in spans)
        and all(reader.stands_alone(spans) for reader, spans in sides)
    )


def _pair(
    occurrences: list[_Occurrence], forward: float, backward: float, together: int, source: Side, target: Side
) -> TermPair:
    def cost(it: _Occurrence) -> tuple[bool, bool, int]:
        line, start, end = it.source
        one_word_each = end - start == it.target[2] - it.target[1] == 1
        # A sentence's first word may be capitalized for that reason alone.
        first_word = start == source.starts[line] or it.target[1] == target.starts[line]
        return one_word_each, first_word, int(example_cost(source.starts[line + 1] - source.starts[line]))

    example = min(occurrences, key=cost)
    line = example.source[0]
    return TermPair(
        source.text(*example.source[1:]),
        target.text(*example.target[1:]),
        *(forward, backward, together, "word alignment", forward * backward * math.log2(1 + together)),
        *(source.line(line), target.line(line)),
    )
