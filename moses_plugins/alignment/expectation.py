"""The compiled pass of the aligner over lines: from the probabilities of word pairs to their expected counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.pairs import MAX_ALIGNED_TOKENS, Block, Floats, Ints, Pairs, Words
from moses_plugins.compiled import add_atomically, kernel

# Counts are whole numbers of this fraction.
COUNT_UNIT = 2.0**-20

_NULL_PROBABILITY = np.float32(0.15)
# The weights of jumps from -3 to +3 source positions, and of all jumps together wherever they land.
_JUMPS = np.array([0.02, 0.03, 0.06, 0.14, 0.40, 0.10, 0.04], np.float32)
_REACH = len(_JUMPS) // 2
_FAR_JUMPS = np.float32(0.25)
_AGREEMENT_FLOOR = np.float32(0.05)
_LEAST_WEIGHT = np.float32(1e-4)
_LEAST_PROBABILITY = np.float32(1e-9)


class SideState(NamedTuple):
    """By word, its probability and its counts of having no partner. By token, its best partner so far."""

    null: Floats
    null_counts: Ints
    partner: NDArray[np.int16]
    confidence: Floats


@kernel
def add_counts(
    block: Block,
    lines: tuple[int, int],
    pairs: Pairs,
    probabilities: Floats,
    counts: Ints,
    sides: tuple[SideState, SideState],
    use_hmm: bool,
) -> None:
    """A pair has two `probabilities` and two `counts`: for the source given the target, and the reverse."""
    cells = np.empty((3, MAX_ALIGNED_TOKENS**2), np.float32)
    scratch = np.empty((5, MAX_ALIGNED_TOKENS + 2 * _REACH), np.float32)
    for line in range(lines[0], lines[1]):
        starts, cell = (block.source_starts[line], block.target_starts[line]), block.cell_starts[line]
        size = block.cell_starts[line + 1] - cell
        if not size:
            continue
        sources = block.source[starts[0] : block.source_starts[line + 1]]
        targets = block.target[starts[1] : block.target_starts[line + 1]]
        rows, columns = len(sources), len(targets)
        slots = pairs.slots[cell : cell + size].reshape(rows, columns)
        forward, backward = cells[0, :size].reshape(rows, columns), cells[1, :size].reshape(columns, rows)
        for i in range(rows):
            own = probabilities[pairs.starts[sources[i]] :]
            for j in range(columns):
                forward[i, j] = own[slots[i, j], 0] + _LEAST_PROBABILITY
                backward[j, i] = own[slots[i, j], 1] + _LEAST_PROBABILITY
        for words, posteriors, state in ((sources, forward, sides[0]), (targets, backward, sides[1])):
            if use_hmm:
                _hmm_posteriors(posteriors, words, state.null, cells[2], scratch)
            else:
                _plain_posteriors(posteriors, words, state.null)
        for side, (words, posteriors, others) in enumerate(
            ((sources, forward, backward), (targets, backward, forward))
        ):
            state = sides[side]
            for at in range(len(words)):
                linked, best, best_weight = np.float32(0), 0, np.float32(0)
                for other in range(len(others)):
                    linked += posteriors[at, other]
                    weight = posteriors[at, other] * (others[other, at] + _AGREEMENT_FLOOR)
                    if weight > _LEAST_WEIGHT:
                        i, j = (other, at) if side else (at, other)
                        pair = pairs.starts[sources[i]] + slots[i, j]
                        add_atomically(counts, 2 * pair + side, int(weight / COUNT_UNIT))
                        if weight > best_weight:
                            best, best_weight = other, weight
                add_atomically(state.null_counts, words[at], max(0, int((1 - linked) / COUNT_UNIT)))
                state.partner[starts[side] + at], state.confidence[starts[side] + at] = best, posteriors[at, best]


@kernel
def _plain_posteriors(emissions: Floats, words: Words, null: Floats) -> None:
    """Turn p(word i | partner j) into p(i translates j), in place, as IBM model 1 does."""
    for i in range(len(words)):
        row, total = emissions[i], np.float32(0)
        for j in range(len(row)):
            total += row[j]
        scale = np.float32(1 / (total + len(row) * _NULL_PROBABILITY / (1 - _NULL_PROBABILITY) * null[words[i]]))
        for j in range(len(row)):
            row[j] *= scale


@kernel
def _hmm_posteriors(emissions: Floats, words: Words, null: Floats, arrivals: Floats, scratch: Floats) -> None:
    """The same with an HMM over the partners' positions. A null link keeps the position."""
    steps, states = emissions.shape
    leave, chances, scales, padded, spread = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    far, inner = _FAR_JUMPS / np.float32(states), padded[_REACH:]
    for j in range(states):
        leave[j] = (1 - _NULL_PROBABILITY) / (_FAR_JUMPS + _JUMPS[max(0, _REACH - j) : _REACH + states - j].sum())
    padded[: states + 2 * _REACH], chances[:states] = 0, 1 / states
    for i in range(steps):
        row, arriving = emissions[i], arrivals[i * states :]
        stay, anywhere, total = _NULL_PROBABILITY * null[words[i]], np.float32(0), np.float32(0)
        for j in range(states):
            inner[j] = chances[j] * leave[j]
            anywhere += inner[j]
        for j in range(states):
            value = far * anywhere
            for jump in range(2 * _REACH + 1):
                value += _JUMPS[2 * _REACH - jump] * padded[j + jump]
            arriving[j] = value
        for j in range(states):
            chances[j] = arriving[j] * row[j] + chances[j] * stay
            total += chances[j]
        scale = scales[i] = np.float32(1) / total
        for j in range(states):
            chances[j] *= scale
    chances[:states] = 1
    for i in range(steps - 1, -1, -1):
        row, arriving, scale = emissions[i], arrivals[i * states :], scales[i]
        stay, anywhere = _NULL_PROBABILITY * null[words[i]] * scale, np.float32(0)
        for j in range(states):
            inner[j] = row[j] * chances[j] * scale
            anywhere += inner[j]
        for j in range(states):
            row[j] = arriving[j] * inner[j]
        for j in range(states):
            value = far * anywhere
            for jump in range(2 * _REACH + 1):
                value += _JUMPS[jump] * padded[j + jump]
            spread[j] = value
        for j in range(states):
            chances[j] = spread[j] * leave[j] + chances[j] * stay
