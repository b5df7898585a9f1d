"""The best order among those that a binary tree with straight and inverted nodes can give."""

import numpy as np
from numpy.typing import NDArray

from moses_plugins.compiled import kernel
from moses_plugins.reorder.kernels import Floats

type Ints = NDArray[np.int64]

_PARTED, _JOINED, _INVERTED = range(3)


@kernel
def best_order(swaps: Floats, joints: Floats, levels: Ints, may_swap: NDArray[np.bool_]) -> Ints:
    """`swaps[i, j]` is what it is worth to put j before i, and `joints[k]` to leave k right behind k - 1.

    A stretch is split only where its gaps have their lowest level, and inverted only where they `may_swap`.
    """
    length = len(levels)
    sums = np.zeros((length + 1, length + 1))
    for i in range(length):
        for j in range(length):
            sums[i + 1, j + 1] = sums[i, j + 1] + sums[i + 1, j] - sums[i, j] + (swaps[i, j] if i < j else 0)
    # By start, end, whether the first token must stay first, and whether the last must stay last.
    best = np.zeros((length + 1, length + 1, 2, 2))
    choices = np.zeros((length + 1, length + 1, 2, 2), np.int64)
    for start in range(length - 2, -1, -1):
        lowest = levels[start + 1]
        for end in range(start + 2, length + 1):
            lowest = min(lowest, levels[end - 1])
            best[start, end] = -1
            for split in range(start + 1, end):
                if levels[split] != lowest:
                    continue
                for first in range(2):
                    for last in range(2):
                        kind, score = _PARTED, best[start, split, first, 0] + best[split, end, 0, last]
                        joined = best[start, split, first, 1] + best[split, end, 1, last] + joints[split]
                        if joined >= score:
                            kind, score = _JOINED, joined
                        if score > best[start, end, first, last]:
                            best[start, end, first, last], choices[start, end, first, last] = score, 3 * split + kind
                score = best[start, split, 0, 0] + best[split, end, 0, 0]
                score += sums[split, end] - sums[start, end] - sums[split, split] + sums[start, split]
                if may_swap[split] and score > best[start, end, 0, 0]:
                    best[start, end, 0, 0], choices[start, end, 0, 0] = score, 3 * split + _INVERTED
    order, stack, done = np.empty(length, np.int64), [(0, length, 0, 0)], 0
    while stack:
        start, end, first, last = stack.pop()
        split, kind = divmod(choices[start, end, first, last], 3)
        if not split:
            order[done] = start
            done += 1
        elif kind == _INVERTED:
            stack.append((start, split, 0, 0))
            stack.append((split, end, 0, 0))
        else:
            stack.append((split, end, kind, last))
            stack.append((start, split, first, kind))
    return order
