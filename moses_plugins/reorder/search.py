"""The best order among those that a binary tree with straight and inverted nodes can give."""

import numpy as np
from numpy.typing import NDArray

from moses_plugins.reorder.kernels import Floats, kernel

type Ints = NDArray[np.int64]


@kernel
def best_order(gains: Floats, levels: Ints, may_swap: NDArray[np.bool_], cost: float) -> Ints:
    """`gains[i, j]` is what it is worth to put j before i, and each inverted node has a `cost`.

    A stretch is split only where its gaps have their lowest level, and inverted only where they `may_swap`.
    """
    length = len(levels)
    sums = np.zeros((length + 1, length + 1))
    for i in range(length):
        for j in range(length):
            sums[i + 1, j + 1] = sums[i, j + 1] + sums[i + 1, j] - sums[i, j] + (gains[i, j] if i < j else 0)
    best = np.zeros((length + 1, length + 1))
    splits = np.zeros((length + 1, length + 1), np.int64)  # negative where the halves change places
    for start in range(length - 2, -1, -1):
        lowest = levels[start + 1]
        for end in range(start + 2, length + 1):
            lowest, top = min(lowest, levels[end - 1]), -1.0
            for split in range(start + 1, end):
                if levels[split] == lowest:
                    swap = sums[split, end] - sums[start, end] - sums[split, split] + sums[start, split] - cost
                    inverts = may_swap[split] and swap > 0
                    score = best[start, split] + best[split, end] + (swap if inverts else 0)
                    if score > top:
                        top, splits[start, end] = score, -split if inverts else split
            best[start, end] = top
    order, stack, done = np.empty(length, np.int64), [(0, length)], 0
    while stack:
        start, end = stack.pop()
        split = abs(splits[start, end])
        if not split:
            order[done] = start
            done += 1
        elif splits[start, end] < 0:
            stack.append((start, split))
            stack.append((split, end))
        else:
            stack.append((split, end))
            stack.append((start, split))
    return order
