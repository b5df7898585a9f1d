"""RIBES (Isozaki et al., 2010): word order by Kendall's tau, with penalties for precision and brevity."""

import math
from bisect import bisect_left
from collections.abc import Sequence

ALPHA, BETA = 0.25, 0.10
# No sentence needs more context to tell two occurrences apart, and a degenerate line would take cubic time.
_MAX_CONTEXT = 50


def sentence_ribes(hypothesis: Sequence[str], reference: Sequence[str]) -> float:
    positions = _reference_positions(hypothesis, reference)
    if len(positions) < 2:
        in_order = float(len(positions) == len(reference) == 1)
    else:
        earlier: list[int] = []
        ascending = 0
        for position in positions:
            rank = bisect_left(earlier, position)
            ascending += rank
            earlier.insert(rank, position)
        in_order = ascending / math.comb(len(positions), 2)
    if not in_order:
        return 0.0
    brevity = min(1.0, math.exp(1 - len(reference) / len(hypothesis)))
    return float(in_order * (len(positions) / len(hypothesis)) ** ALPHA * brevity**BETA)


def _reference_positions(hypothesis: Sequence[str], reference: Sequence[str]) -> list[int]:
    """Where each word stands in the reference, by the shortest context that is unique in both sentences."""
    letters: dict[str, str] = {}
    ours, theirs = (
        "".join(letters.setdefault(word, chr(len(letters))) for word in words) for words in (hypothesis, reference)
    )
    positions: dict[int, int] = {}
    pending = list(range(len(ours)))
    for width in range(_MAX_CONTEXT):
        if not pending:
            break
        own, wanted, unsettled = _unique_places(ours, width + 1), _unique_places(theirs, width + 1), []
        for index in pending:
            occurs = False
            for start in (index - width, index):
                context = ours[start : start + width + 1] if start >= 0 else ""
                if (at := wanted.get(context)) is not None:
                    occurs = True
                    if at >= 0 and own[context] >= 0:
                        positions[index] = at + index - start
                        break
            else:
                unsettled += [index] * occurs
        pending = unsettled
    return [positions[index] for index in sorted(positions)]


def _unique_places(text: str, size: int) -> dict[str, int]:
    """Where each stretch of this size starts, or -1 if it recurs."""
    places: dict[str, int] = {}
    for start in range(len(text) - size + 1):
        stretch = text[start : start + size]
        places[stretch] = -1 if stretch in places else start
    return places
