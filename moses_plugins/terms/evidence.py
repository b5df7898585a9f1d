"""The default method: pairs from word alignment, confirmed by co-occurrence and by their boundaries."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nsmallest
from itertools import compress

import numpy as np

from moses_plugins.alignment.aligner import Links
from moses_plugins.alignment.bitext import Side
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import base_language, script_pattern
from moses_plugins.parallel import map_items
from moses_plugins.terms.pairs import TermPair, example_cost
from moses_plugins.terms.spans import linked_spans
from moses_plugins.terms.usefulness import by_usefulness
from moses_plugins.text import tags
from moses_plugins.text.hanzi import same_characters
from moses_plugins.text.matching import Match, PhraseMatcher
from moses_plugins.text.plurals import number_forms

type Key = tuple[str, str]
type Span = tuple[int, int, int]

# Chosen on the development half of the reference terms; see benchmarks/terms_quality.py.
_MIN_CONFIDENCE = 25
_MIN_FORWARD = 0.5
_MIN_SUPPORT = 0.3
_MIN_LINES_OF_A_WORD = 3
_MIN_FORWARD_OF_A_WORD = 0.6
_MIN_NOUN_SHARE = 0.3
_RIVALS = _EXAMPLES = 3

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
        self._singulars = _singulars(side)
        self._spellings = [self._singulars.get(word, word).replace("-", "") or word for word in side.spellings]
        self._characters = "".join(np.array(self._spellings, object)[side.words])
        lengths = np.array([len(word) for word in self._spellings], np.int64)
        self._offsets = np.concatenate([[0], np.cumsum(lengths[side.words])])
        self._tags = side.tags.tobytes().decode()

    def keys(self, starts: np.ndarray, ends: np.ndarray) -> list[str]:
        bounds = zip(self._offsets[starts].tolist(), self._offsets[ends].tolist(), strict=True)
        return [self._characters[start:end] for start, end in bounds]

    def tags(self, span: Span) -> str:
        return self._tags[span[1] : span[2]]

    def ends_in_noun(self, ends: np.ndarray) -> np.ndarray:
        return np.isin(self.side.tags[ends - 1], list((tags.NOUN + tags.SUFFIX).encode()))

    def are_nouns(self, spans: list[Span]) -> bool:
        return 2 * sum(_NOUN_PHRASE.fullmatch(self.tags(span)) is not None for span in spans) > len(spans)

    def dictionary_form(self, spans: list[Span]) -> str:
        """The commonest spelling, in the singular. A sentence's first word may be capitalized for that reason alone."""
        inside = [span for span in spans if span[1] != self.side.starts[span[0]]] or spans
        *words, last = Counter(self.side.text(*span[1:]) for span in inside).most_common(1)[0][0].split(" ")
        if singular := self._singulars.get(last.lower()):
            last = next((it for it in number_forms(last) if it.lower() == singular), singular)
        return " ".join([*words, last])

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

        def matches_in(line: int) -> list[Match]:
            words = self.side.words[self.side.starts[line] : self.side.starts[line + 1]].tolist()
            return list(matcher.find_folded([self._spellings[word] for word in words]))

        for line, matches in enumerate(map_items(matches_in, numbers, jobs)):
            for _, _, phrase in matches:
                lines[phrase].add(line)
        return lines


def _singulars(side: Side) -> dict[str, str]:
    """English plurals count as their singular, where the corpus has that."""
    known = set(side.spellings) if base_language(side.language) == "en" else set()
    return {
        word: form for word in known for form in number_forms(word)[:0:-1] if form in known and len(form) < len(word)
    }


def aligned_pairs(source: Side, target: Side, links: tuple[Links, Links], jobs: int | None) -> list[TermPair]:
    """For each source term its best translation, if the corpus confirms it."""
    first, second = _Reader(source), _Reader(target)
    rows = linked_spans(source, target, links)
    rows = rows[_nouns_first(rows, first, second)]
    sources, targets = first.keys(rows[:, 1], rows[:, 2]), second.keys(rows[:, 3], rows[:, 4])
    source_counts, target_counts = Counter(sources), Counter(targets)
    found: dict[Key, list[int]] = defaultdict(list)
    for index, key in enumerate(zip(sources, targets, strict=True)):
        found[key].append(index)
    rivals: dict[str, list[list[int]]] = defaultdict(list)
    for (key_source, _), indices in found.items():
        rivals[key_source].append(indices)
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

    pairs, are_nouns = [], []
    for _, key, together in best.values():
        indices = found[key]
        is_one_word = words[indices].max() < 2
        if together < (_MIN_LINES_OF_A_WORD if is_one_word else 2) and (is_one_word or not same_characters(*key)):
            continue
        occurrences = [_Occurrence((n, a, b), (n, c, d), q) for n, a, b, c, d, q in rows[indices].tolist()]
        if not _is_term(key, occurrences, first, second):
            continue
        sides = ((first, [it.source for it in occurrences]), (second, [it.target for it in occurrences]))
        # Chinese tags are the least sure, since so many of its words are both noun and verb.
        is_noun = all(it.are_nouns(spans) for it, spans in sides if base_language(it.side.language) != "zh")
        if is_one_word and not (is_noun or any(it.are_nouns(spans) for it, spans in sides)):
            continue
        forward, backward = len(indices) / source_counts[key[0]], len(indices) / target_counts[key[1]]
        if is_one_word and forward < _MIN_FORWARD_OF_A_WORD:
            continue
        others = sorted((it for it in rivals[key[0]] if it is not indices), key=len, reverse=True)[:_RIVALS]
        pairs.append(
            TermPair(
                first.dictionary_form(sides[0][1]),
                second.dictionary_form(sides[1][1]),
                *(forward, backward, together, "word alignment", forward * backward * math.log2(1 + together)),
                examples=_examples(occurrences, source, target),
                rivals=[(second.dictionary_form(rows[it][:, [0, 3, 4]].tolist()), len(it)) for it in others],
            )
        )
        are_nouns.append(is_noun)
    return by_usefulness(pairs, are_nouns, (source.language, target.language))


def _nouns_first(rows: np.ndarray, first: _Reader, second: _Reader) -> np.ndarray:
    """Which rows count. 加密 is also "encrypt" and "encrypted", but as a term it is a noun, where it often is one."""
    keys, is_noun = first.keys(rows[:, 1], rows[:, 2]), second.ends_in_noun(rows[:, 4])
    uses, as_noun = Counter(keys), Counter(compress(keys, is_noun))
    is_rarely_one = np.array([as_noun[key] < _MIN_NOUN_SHARE * uses[key] for key in keys], bool)
    return is_noun | is_rarely_one if base_language(second.side.language) != "zh" else np.ones(len(rows), bool)


def _is_term(key: Key, occurrences: list[_Occurrence], first: _Reader, second: _Reader) -> bool:
    sides = ((first, [it.source for it in occurrences]), (second, [it.target for it in occurrences]))
    return (
        max(it.confidence for it in occurrences) >= _MIN_CONFIDENCE
        and (key[0] != key[1] or not key[0].isascii())  # code and names that were copied, not translated
        and all(script_pattern(reader.side.language).search(text) for (reader, _), text in zip(sides, key, strict=True))
        and any(_NOUN_PHRASE.fullmatch(reader.tags(span)) for reader, spans in sides for span in spans)
        and all(reader.stands_alone(spans) for reader, spans in sides)
    )


def _examples(occurrences: list[_Occurrence], source: Side, target: Side) -> list[Pair]:
    lines = dict.fromkeys(it.source[0] for it in occurrences)
    best = nsmallest(
        _EXAMPLES, lines, key=lambda line: int(example_cost(source.starts[line + 1] - source.starts[line]))
    )
    return list(dict.fromkeys((source.line(line), target.line(line)) for line in best))
