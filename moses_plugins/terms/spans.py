"""Spans of content words that the word alignment ties to each other and to nothing else."""

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.aligner import MIN_CONFIDENCE, Links
from moses_plugins.alignment.bitext import Side
from moses_plugins.compiled import in_threads, kernel
from moses_plugins.terms.cvalue import MAX_TERM_WORDS

type Ints = NDArray[np.int64]
type _Side = tuple[Ints, NDArray[np.bool_], NDArray[np.int16], NDArray[np.float32]]


# The spans' first tokens and their lengths, and the weakest word's confidence in percent.
SPAN = np.dtype(
    [("source", "u4"), ("source_length", "u1"), ("target", "u4"), ("target_length", "u1"), ("confidence", "u1")]
)
_LINES_OF_A_TASK = 2000


def linked_spans(source: Side, target: Side, links: tuple[Links, Links], jobs: int | None) -> NDArray[np.void]:
    first, second = (
        (side.starts, side.is_content, link.partner, link.confidence)
        for side, link in zip((source, target), links, strict=True)
    )

    def of_lines(low: int, high: int) -> NDArray[np.void]:
        return np.rec.fromarrays(_linked_spans(first, second, low, high).reshape(-1, 5).T, SPAN)

    lines = len(source.starts) - 1
    return np.concatenate(in_threads(of_lines, [*range(0, lines, _LINES_OF_A_TASK), lines], jobs), dtype=SPAN)


@kernel
def _linked_spans(source: _Side, target: _Side, first: int, last: int) -> Ints:
    rows = [0][:0]  # Numba needs to know the type of an empty list
    starts, content, _, _ = source
    for line in range(first, last):
        for start in range(starts[line], starts[line + 1]):
            for end in range(start + 1, min(start + MAX_TERM_WORDS, starts[line + 1]) + 1):
                if not content[end - 1]:
                    break
                low, high = _translation(source, target, line, start, end)
                if 0 < high - low <= MAX_TERM_WORDS and _translation(target, source, line, low, high) == (
                    start,
                    end,
                ):
                    confidence = min(
                        _weakest(source, target, line, start, end, low, high),
                        _weakest(target, source, line, low, high, start, end),
                    )
                    rows.extend((start, end - start, low, high - low, int(100 * confidence)))
    return np.array(rows)


@kernel
def _translation(own: _Side, other: _Side, line: int, start: int, end: int) -> tuple[int, int]:
    """The span, within one run of content words, that is linked to `start:end` in either direction."""
    own_starts, _, own_partner, own_confidence = own
    starts, content, partner, confidence = other
    anchor, strongest = -1, MIN_CONFIDENCE
    for position in range(start, end):
        linked = starts[line] + own_partner[position]
        if own_confidence[position] > strongest and content[linked]:
            anchor, strongest = linked, own_confidence[position]
    if anchor < 0:
        return 0, 0
    low, high = anchor, anchor + 1
    for step in (-1, 1):
        position = anchor + step
        while starts[line] <= position < starts[line + 1] and content[position]:
            if abs(position - anchor) > MAX_TERM_WORDS:
                break
            tied = confidence[position] > MIN_CONFIDENCE and start <= own_starts[line] + partner[position] < end
            for word in range(start, end):
                tied |= own_confidence[word] > MIN_CONFIDENCE and starts[line] + own_partner[word] == position
            if tied:
                low, high = min(low, position), max(high, position + 1)
            position += step
    return low, high


@kernel
def _weakest(own: _Side, other: _Side, line: int, start: int, end: int, low: int, high: int) -> float:
    """The lowest confidence with which a word of `start:end` translates one of `low:high`."""
    weakest = 1.0
    for position in range(start, end):
        inside = low <= other[0][line] + own[2][position] < high
        weakest = min(weakest, own[3][position] if inside else 0.0)
    return weakest
