"""Monolingual multi-word terms: the pattern (Adjective|Noun)+ Noun, scored by the C-value."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from moses_plugins.alignment.bitext import Side
from moses_plugins.text import tags

MAX_TERM_WORDS = 8
_RUN = re.compile(f"[{tags.NOUN}{tags.ADJECTIVE}][{tags.NOMINAL}]*[{tags.NOUN}{tags.SUFFIX}]".encode())


def c_values[Word](frequencies: Mapping[tuple[Word, ...], int]) -> dict[tuple[Word, ...], float]:
    """log2 |a| * (f(a) - the mean frequency of the longer candidates that contain a)."""
    totals: dict[tuple[Word, ...], int] = defaultdict(int)
    containers: dict[tuple[Word, ...], int] = defaultdict(int)
    for term, frequency in frequencies.items():
        size = len(term)
        for part in {term[start:end] for start in range(size) for end in range(start + 2, size + 1)} - {term}:
            totals[part] += frequency
            containers[part] += 1
    return {
        term: math.log2(len(term)) * (frequency - (totals[term] / containers[term] if term in totals else 0))
        for term, frequency in frequencies.items()
    }


def candidates(side: Side) -> Iterator[list[tuple[int, int, tuple[int, ...]]]]:
    """For each run of nominal words, every (start, end, words) in it that fits the pattern."""
    found = side.tags.tobytes()
    # A line break must end a run, so the pattern is searched with a gap at each.
    gaps = side.starts + np.arange(len(side.starts))
    for run in _RUN.finditer(np.insert(side.tags, side.starts, 0).tobytes()):
        first = run.start() - int(gaps.searchsorted(run.start()))
        words = side.words_at(slice(first, first + len(run[0]))).tolist()
        yield [
            (first + start, first + end, tuple(words[start:end]))
            for start in range(len(words) - 1)
            for end in range(start + 2, min(start + MAX_TERM_WORDS, len(words)) + 1)
            if found[first + start] != ord(tags.SUFFIX) and found[first + end - 1] != ord(tags.ADJECTIVE)
        ]


def candidate_frequencies(side: Side) -> Counter[tuple[int, ...]]:
    return Counter(words for run in candidates(side) for _, _, words in run)


def term_spans(side: Side) -> Iterator[tuple[int, int]]:
    """Where terms stand: in each run the longest candidate, then the one with the higher C-value."""
    scores = c_values(candidate_frequencies(side))
    for run in candidates(side):
        taken: set[int] = set()
        for start, end, words in sorted(run, key=lambda span: (-len(span[2]), -scores[span[2]], span[0])):
            if scores[words] > 0 and taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                yield start, end
