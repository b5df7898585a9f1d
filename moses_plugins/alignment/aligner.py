"""Word alignment for term extraction: IBM model 1, then an HMM, both directions trained to agree.

It runs on one thread and draws no random numbers, so its result is always the same.
"""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from moses_plugins.alignment.bitext import Side
from moses_plugins.text.hanzi import han_forms

type Floats = NDArray[np.float32]
type Ints = NDArray[np.int64]
type Words = NDArray[np.int32]

MAX_ALIGNED_TOKENS = 400
# From here on a link counts as evidence.
MIN_CONFIDENCE = 0.4
_ROUNDS_WITH_HMM = (False, False, False, True, True, True)
_NULL_PROBABILITY = 0.15
# The weights of jumps from -3 to +3 source positions, and of all jumps together wherever they land.
_JUMPS = np.array([0.02, 0.03, 0.06, 0.14, 0.40, 0.10, 0.04], np.float32)
_FAR_JUMPS = 0.25
_AGREEMENT_FLOOR = 0.05
_SMOOTHING = 0.5
_SPELLING_BONUS = 1.0


@dataclass
class Links:
    """For each token of one side, the position in the other side's line that it translates, or -1."""

    partner: Words
    confidence: Floats

    @classmethod
    def none(cls, side: Side) -> Links:
        return cls(np.full(len(side.tokens), -1, np.int32), np.zeros(len(side.tokens), np.float32))


def align(source: Side, target: Side) -> tuple[Links, Links]:
    corpus = (source.words, source.starts, target.words, target.starts)
    table = _cooccurrences(*corpus)
    filled = table >= 0
    owners = (table[filled] >> 32, table[filled] & 0xFFFFFFFF)
    bonus = _SPELLING_BONUS * _spelling_overlap(_letters(source), _letters(target), *owners)
    # For each slot of the table: p(source | target), p(target | source), and the counts towards each.
    values = np.zeros((len(table), 4), np.float32)
    values[filled, 0] = values[filled, 1] = 0.01 + 0.1 * bonus
    sizes = (len(source.spellings), len(target.spellings))
    nulls = [np.full((size, 2), (0.01, 0), np.float32) for size in sizes]
    links = Links.none(source), Links.none(target)
    for use_hmm in _ROUNDS_WITH_HMM:
        outputs = [(side.partner, side.confidence) for side in links]
        _expectation(*corpus, table, values, nulls[0], nulls[1], use_hmm, outputs[0], outputs[1])
        for side, given in ((0, owners[1]), (1, owners[0])):
            counts = values[filled, side + 2] * (1 + bonus)
            values[filled, side] = counts / (np.bincount(given, counts)[given] + _SMOOTHING)
            nulls[side][:, 0] = (nulls[side][:, 1] + 1e-3) / (nulls[side][:, 1].sum() + 1)
            values[:, side + 2] = nulls[side][:, 1] = 0
    return links


def mutual(source: Side, target: Side, links: tuple[Links, Links]) -> NDArray[np.bool_]:
    """For each source token, whether its partner has chosen it too."""
    lines = np.repeat(np.arange(len(source.starts) - 1), np.diff(source.starts))
    chosen = np.append(links[1].partner, -1)[target.starts[lines] + links[0].partner]
    is_mutual: NDArray[np.bool_] = (links[0].partner >= 0) & (chosen == np.arange(len(lines)) - source.starts[lines])
    return is_mutual


def _letters(side: Side) -> Ints:
    """For each word: its length, then up to seven codes that words spelt alike have in common."""
    letters = np.zeros((len(side.spellings), 8), np.int64)
    for row, word in zip(letters, side.spellings, strict=True):
        forms = [] if word.isascii() else sorted(han_forms(word))[:7]
        row[0] = len(word) if forms else 1
        row[1 : 1 + max(len(forms), 1)] = [ord(form) for form in forms] or -1 - zlib.crc32(word.encode())
    return letters


@njit(cache=True)
def _spelling_overlap(first: Ints, second: Ints, sources: Ints, targets: Ints) -> Floats:
    overlap = np.zeros(len(sources), np.float32)
    for index in range(len(sources)):
        source, target, shared = sources[index], targets[index], 0
        for a in range(1, 8):
            if first[source, a] == 0:
                break
            for b in range(1, 8):
                shared += first[source, a] == second[target, b]
        overlap[index] = min(1, 2 * shared / (first[source, 0] + second[target, 0]))
    return overlap


@njit(cache=True, inline="always")
def _slot(table: Ints, key: Any) -> int:
    slot = ((key * 0x2545F4914F6CDD1D) >> 24) & (len(table) - 1)
    while table[slot] != key and table[slot] >= 0:
        slot = (slot + 1) & (len(table) - 1)
    return int(slot)


@njit(cache=True)
def _cooccurrences(source: Words, source_starts: Ints, target: Words, target_starts: Ints) -> Ints:
    """An open-addressing hash table of the word pairs that share a line, as `source << 32 | target`."""
    table, filled = np.full(1 << 10, -1, np.int64), 0
    for line in range(len(source_starts) - 1):
        sources = source[source_starts[line] : source_starts[line + 1]]
        targets = target[target_starts[line] : target_starts[line + 1]]
        if max(len(sources), len(targets)) > MAX_ALIGNED_TOKENS:
            continue
        while filled + len(sources) * len(targets) > 0.7 * len(table):
            old, table = table, np.full(2 * len(table), -1, np.int64)
            for key in old:
                if key >= 0:
                    table[_slot(table, key)] = key
        for first in sources:
            for second in targets:
                key = np.int64(first) << 32 | second
                slot = _slot(table, key)
                filled += table[slot] < 0
                table[slot] = key
    return table


@njit(cache=True, fastmath=True)
def _expectation(
    source: Words,
    source_starts: Ints,
    target: Words,
    target_starts: Ints,
    table: Ints,
    values: Floats,
    source_null: Floats,
    target_null: Floats,
    use_hmm: bool,
    source_links: tuple[Words, Floats],
    target_links: tuple[Words, Floats],
) -> None:
    """One pass: add expected counts to `values` and to the null tables, and note each token's best partner."""
    for line in range(len(source_starts) - 1):
        starts = (source_starts[line], target_starts[line])
        words = (source[starts[0] : source_starts[line + 1]], target[starts[1] : target_starts[line + 1]])
        rows, columns = len(words[0]), len(words[1])
        if min(rows, columns) == 0 or max(rows, columns) > MAX_ALIGNED_TOKENS:
            continue
        slots = np.empty((rows, columns), np.int64)
        posteriors = (np.empty((rows, columns), np.float32), np.empty((columns, rows), np.float32))
        for i in range(rows):
            for j in range(columns):
                slots[i, j] = _slot(table, np.int64(words[0][i]) << 32 | words[1][j])
        for i in range(rows):
            for j in range(columns):
                posteriors[0][i, j] = values[slots[i, j], 0] + 1e-9
                posteriors[1][j, i] = values[slots[i, j], 1] + 1e-9
        nulls, links = (source_null, target_null), (source_links, target_links)
        for side in range(2):
            _to_posteriors(posteriors[side], words[side], nulls[side], use_hmm)
        for side in range(2):
            own, other = posteriors[side], posteriors[1 - side]
            for i in range(own.shape[0]):
                linked, best, best_weight = 0.0, 0, 0.0
                for j in range(own.shape[1]):
                    weight = own[i, j] * (other[j, i] + _AGREEMENT_FLOOR)
                    values[slots[j, i] if side else slots[i, j], side + 2] += weight
                    linked += own[i, j]
                    if weight > best_weight:
                        best, best_weight = j, weight
                nulls[side][words[side][i], 1] += max(0.0, 1 - linked)
                links[side][0][starts[side] + i] = best
                links[side][1][starts[side] + i] = own[i, best]


@njit(cache=True, fastmath=True)
def _to_posteriors(emissions: Floats, words: Words, null: Floats, use_hmm: bool) -> None:
    """Turn p(word i | partner j) into p(i translates j), in place. A null link keeps the position."""
    steps, states = emissions.shape
    reach = len(_JUMPS) // 2
    jumps = _JUMPS if use_hmm else np.zeros_like(_JUMPS)
    far = _FAR_JUMPS / states
    leave = np.empty(states, np.float32)
    for j in range(states):
        leave[j] = (1 - _NULL_PROBABILITY) / (_FAR_JUMPS + jumps[max(0, reach - j) : reach + states - j].sum())
    padded = np.zeros(states + 2 * reach, np.float32)
    forward = np.full(states, 1 / states, np.float32)
    scales = np.empty(steps, np.float32)
    arrivals = np.empty((steps, states), np.float32)
    for i in range(steps):
        stay, anywhere = _NULL_PROBABILITY * null[words[i], 0], 0.0
        for j in range(states):
            padded[reach + j] = forward[j] * leave[j]
            anywhere += far * padded[reach + j]
        for j in range(states):
            arriving = anywhere
            for jump in range(2 * reach + 1):
                arriving += jumps[jump] * padded[j + 2 * reach - jump]
            arrivals[i, j] = arriving
            forward[j] = arriving * emissions[i, j] + forward[j] * stay
        scales[i] = 1 / forward.sum()
        forward *= scales[i]
    backward = np.ones(states, np.float32)
    for i in range(steps - 1, -1, -1):
        stay, anywhere = _NULL_PROBABILITY * null[words[i], 0], 0.0
        for j in range(states):
            backward[j] *= scales[i]
            padded[reach + j] = emissions[i, j] * backward[j]
            anywhere += far * padded[reach + j]
            emissions[i, j] = arrivals[i, j] * padded[reach + j]
        for j in range(states):
            leaving = anywhere
            for jump in range(2 * reach + 1):
                leaving += jumps[jump] * padded[j + jump]
            backward[j] = leaving * leave[j] + backward[j] * stay
