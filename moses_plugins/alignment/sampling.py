"""Sampling-based alignment (Lardilleux and Lepage, 2009), for pairs of single tokens.

In a random sub-corpus, tokens that stand in exactly the same lines form a group. In each of those lines the
group is one candidate translation pair, and the rest of the line another.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import njit
from numpy.typing import NDArray

from moses_plugins.parallel import core_count

type Ints = NDArray[np.int64]

_VISITS_PER_LINE = 200
_MIN_SAMPLES = 50_000
_SAMPLES_PER_BLOCK = 50_000


def size_distribution(lines: int) -> NDArray[np.float64]:
    """The probability of each sub-corpus size k from 1 up, proportional to -1 / (k log(1 - k/n))."""
    if lines < 2:
        return np.ones(1)
    sizes = np.arange(1, lines)
    weights = -1 / (sizes * np.log1p(-sizes / lines))
    return np.asarray(weights / weights.sum())


def default_samples(lines: int) -> int:
    """As many sub-corpora as draw each line a fixed number of times, so that time grows with the corpus."""
    distribution = size_distribution(lines)
    mean_size = float(distribution @ np.arange(1, len(distribution) + 1))
    return max(_MIN_SAMPLES, round(_VISITS_PER_LINE * lines / mean_size))


def sample_pairs(
    source: tuple[NDArray[np.int32], Ints],
    target: tuple[NDArray[np.int32], Ints],
    samples: int,
    seed: int,
    jobs: int | None = None,
) -> tuple[Ints, Ints, Ints]:
    """Source tokens, target tokens and how often each pair was found. A side is (tokens, line starts).

    Each block of samples has its own random stream, so the result does not depend on `jobs`.
    """
    lines = len(source[1]) - 1
    first_target = int(source[0].max(initial=0)) + 1
    size = first_target + int(target[0].max(initial=0)) + 1
    owners = np.concatenate([np.repeat(np.arange(lines, dtype=np.int32), np.diff(s[1])) for s in (source, target)])
    tokens = np.concatenate([source[0], target[0] + first_target])[np.argsort(owners, kind="stable")]
    starts = source[1] + target[1]
    cumulative = np.cumsum(size_distribution(lines))

    def block(first: int) -> tuple[Ints, Ints]:
        random = np.random.default_rng([seed, first])
        draws = random.random(min(_SAMPLES_PER_BLOCK, samples - first))
        sizes = np.minimum(cumulative.searchsorted(draws) + 1, len(cumulative))
        total = int(sizes.sum())
        marks = random.integers(1, 2**63, total, np.uint64)
        found = _align_subcorpora(tokens, starts, first_target, size, sizes, random.random(total), marks)
        return np.unique(found, return_counts=True)

    keys, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
    if lines:
        with ThreadPoolExecutor(jobs or core_count()) as pool:
            blocks = list(pool.map(block, range(0, samples, _SAMPLES_PER_BLOCK)))
        keys, inverse = np.unique(np.concatenate([keys for keys, _ in blocks]), return_inverse=True)
        counts = np.bincount(inverse, np.concatenate([counts for _, counts in blocks])).astype(np.int64)
    return keys // size, keys % size - first_target, counts


@njit(cache=True, nogil=True)
def _align_subcorpora(
    tokens: NDArray[np.int32],
    starts: Ints,
    first_target: int,
    size: int,
    sizes: Ints,
    uniform: NDArray[np.float64],
    marks: NDArray[np.uint64],
) -> Ints:
    """Pairs as `source * size + target`. A line's tokens are its source's, then its target's.

    A token's signature is the sum of the random marks of its lines: equal signatures mean equal lines.
    """
    lines = len(starts) - 1
    order = np.arange(lines)
    signature = np.zeros(size, np.uint64)
    last_visit = np.full(size, -1, np.int64)
    slots = 4
    while slots < 4 * np.diff(starts).max():
        slots *= 2
    slot_signature = np.zeros(slots, np.uint64)
    slot_visit = np.full(slots, -1, np.int64)
    groups = np.zeros((slots, 4), np.int64)  # for source and target: how many tokens, and the sum of their numbers
    used = np.zeros(slots, np.int64)
    found = [np.int64(0)][:0]
    first = 0
    for chosen in sizes:
        for index in range(chosen):
            visit = first + index
            other = index + int(uniform[visit] * (lines - index))
            order[index], order[other] = order[other], order[index]
            line = order[index]
            if chosen == 1 and starts[line + 1] - starts[line] != 2:
                continue  # alone, the whole line is one group
            for position in range(starts[line], starts[line + 1]):
                token = tokens[position]
                if last_visit[token] != visit:
                    signature[token] = marks[visit] + (signature[token] if last_visit[token] >= first else np.uint64(0))
                    last_visit[token] = visit
        for index in range(chosen):
            visit, line = first + index, order[index]
            if chosen == 1 and starts[line + 1] - starts[line] != 2:
                continue
            group_count = 0
            sources, targets, source_sum, target_sum = 0, 0, 0, 0
            for position in range(starts[line], starts[line + 1]):
                token = tokens[position]
                slot = np.int64(signature[token] & np.uint64(slots - 1))
                while slot_visit[slot] == visit and slot_signature[slot] != signature[token]:
                    slot = (slot + 1) & (slots - 1)
                if slot_visit[slot] != visit:
                    slot_visit[slot], slot_signature[slot] = visit, signature[token]
                    groups[slot, 0] = groups[slot, 1] = groups[slot, 2] = groups[slot, 3] = 0
                    used[group_count] = slot
                    group_count += 1
                if token < first_target:
                    groups[slot, 0] += 1
                    groups[slot, 1] += token
                    sources, source_sum = sources + 1, source_sum + token
                else:
                    groups[slot, 2] += 1
                    groups[slot, 3] += token
                    targets, target_sum = targets + 1, target_sum + token
            for group in range(group_count):
                slot = used[group]
                if groups[slot, 0] == 1 and groups[slot, 2] == 1:
                    found.append(groups[slot, 1] * size + groups[slot, 3])
                if sources - groups[slot, 0] == 1 and targets - groups[slot, 2] == 1:
                    found.append((source_sum - groups[slot, 1]) * size + target_sum - groups[slot, 3])
        first += chosen
    return np.array(found)
