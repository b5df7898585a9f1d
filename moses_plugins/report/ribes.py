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
    positions = []
    for index in range(len(ours)):
        for width in range(_MAX_CONTEXT):
            occurs = False
            for start in (index - width, index):
                context = ours[start : start + width + 1] if start >= 0 else ""
                if len(context) > width and (at := theirs.find(context)) >= 0:
                    occurs = True
                    if at == theirs.rfind(context) and ours.find(context) == ours.rfind(context):
                        positions.append(at + index - start)
                        occurs = False
                        break
            if not occurs:
                break
    return positions
