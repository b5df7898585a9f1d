"""The compiled loops of the network. Arrays are float32, with the position in the clause as their first axis."""

import numpy as np
from numpy.typing import NDArray

from moses_plugins.compiled import kernel

type Floats = NDArray[np.float32]

DISTANCES = 16
_HALF, _ONE, _ZERO = np.float32(0.5), np.float32(1), np.float32(0)


@kernel
def _tanh(x: np.float32) -> np.float32:
    """A Padé approximant, good to four digits. A call to the C library would keep loops from being vectorized."""
    f = np.float32
    x = min(max(x, f(-4.9)), f(4.9))
    s = x * x
    return (
        x * (f(135135) + s * (f(17325) + s * (f(378) + s))) / (f(135135) + s * (f(62370) + s * (f(3150) + f(28) * s)))
    )


@kernel
def lstm(gates: Floats, recurrent: Floats, cells: Floats, outputs: Floats) -> None:
    """Both directions. `gates` comes as each token's input to them, and leaves as their values."""
    length, batch, _, size = outputs.shape
    fed_back, state = np.empty((batch, 4 * size), np.float32), np.empty((batch, size), np.float32)
    memory = np.empty((batch, size), np.float32)
    for side in range(2):
        state[:] = memory[:] = 0
        for step in range(length):
            at = length - 1 - step if side else step
            np.dot(state, recurrent[side], fed_back)
            for line in range(batch):
                gate, back = gates[at, line, side], fed_back[line]
                for k in range(3 * size):
                    gate[k] = _HALF + _HALF * _tanh(_HALF * (gate[k] + back[k]))
                entry, keep, leave, new = gate[:size], gate[size:], gate[2 * size :], gate[3 * size :]
                back, cell, output = back[3 * size :], memory[line], state[line]
                for k in range(size):
                    new[k] = _tanh(new[k] + back[k])
                for k in range(size):
                    cell[k] = keep[k] * cell[k] + entry[k] * new[k]
                for k in range(size):
                    output[k] = leave[k] * _tanh(cell[k])
                for k in range(size):
                    cells[at, line, side, k], outputs[at, line, side, k] = cell[k], output[k]


@kernel
def lstm_gradient(gates: Floats, transposed: Floats, cells: Floats, slopes: Floats) -> None:
    """From the `slopes` at the outputs. `gates` comes as their values, and leaves as the slopes at their inputs."""
    length, batch, _, size = slopes.shape
    at_gates, at_state = np.empty((batch, 4 * size), np.float32), np.empty((batch, size), np.float32)
    at_memory, nothing = np.empty((batch, size), np.float32), np.zeros(size, np.float32)
    squashed = np.empty(size, np.float32)
    for side in range(2):
        at_state[:] = at_memory[:] = 0
        for step in range(length):
            at = step if side else length - 1 - step
            for line in range(batch):
                gate, cell, slope = gates[at, line, side], cells[at, line, side], slopes[at, line, side]
                before = cells[at + 2 * side - 1, line, side] if step < length - 1 else nothing
                entry, keep, leave, new = gate[:size], gate[size:], gate[2 * size :], gate[3 * size :]
                state, memory, found = at_state[line], at_memory[line], at_gates[line]
                for k in range(size):
                    state[k] += slope[k]
                    squashed[k] = _tanh(cell[k])
                for k in range(size):
                    memory[k] += state[k] * leave[k] * (_ONE - squashed[k] * squashed[k])
                for k in range(size):
                    found[k] = memory[k] * new[k] * entry[k] * (_ONE - entry[k])
                part = found[size:]
                for k in range(size):
                    part[k] = memory[k] * before[k] * keep[k] * (_ONE - keep[k])
                part = found[2 * size :]
                for k in range(size):
                    part[k] = state[k] * squashed[k] * leave[k] * (_ONE - leave[k])
                part = found[3 * size :]
                for k in range(size):
                    part[k] = memory[k] * entry[k] * (_ONE - new[k] * new[k])
                for k in range(size):
                    memory[k] *= keep[k]
                for k in range(4 * size):
                    gate[k] = found[k]
            np.dot(at_gates, transposed[side], at_state)


@kernel
def pair_logits(roles: Floats, distances: Floats, output: Floats, logits: Floats) -> None:
    """For tokens i < j, the log odds that they change places.

    A token has three `roles`: the left one, the right one, and one of those from i to j. Of the last only the greatest
    counts, since it is the word that joins two phrases, such as "of" or 的, that decides their order.
    """
    length, batch, _, size = roles.shape
    between = np.empty(size, np.float32)
    for line in range(batch):
        for i in range(length):
            left = roles[i, line, 0]
            for k in range(size):
                between[k] = roles[i, line, 2, k]
            for j in range(i + 1, length):
                right, inner, distance = roles[j, line, 1], roles[j, line, 2], distances[min(j - i, DISTANCES) - 1]
                for k in range(size):
                    between[k] = max(between[k], inner[k])
                total = _ZERO
                for k in range(size):
                    total += output[k] * max(left[k] + right[k] + between[k] + distance[k], _ZERO)
                logits[line, i, j] = total


@kernel
def pair_gradient(
    roles: Floats, distances: Floats, output: Floats, slopes: Floats, found: tuple[Floats, Floats, Floats]
) -> None:
    """Add to `found` the gradients of the first three arguments, from the `slopes` at the logits."""
    length, batch, _, size = roles.shape
    at_roles, at_distances, at_output = found
    between, at_hidden = np.empty((length, size), np.float32), np.empty(size, np.float32)
    hidden, owed = np.empty(size, np.float32), np.empty(size, np.float32)
    for line in range(batch):
        for i in range(length):
            left, at_left = roles[i, line, 0], at_roles[i, line, 0]
            for k in range(size):
                between[i, k], owed[k] = roles[i, line, 2, k], 0
            for j in range(i + 1, length):
                for k in range(size):
                    between[j, k] = max(between[j - 1, k], roles[j, line, 2, k])
            for j in range(length - 1, i, -1):
                slope, step = slopes[line, i, j], min(j - i, DISTANCES) - 1
                right, distance, greatest, earlier = roles[j, line, 1], distances[step], between[j], between[j - 1]
                at_right, at_inner, at_distance = at_roles[j, line, 1], at_roles[j, line, 2], at_distances[step]
                for k in range(size):
                    hidden[k] = max(left[k] + right[k] + greatest[k] + distance[k], _ZERO)
                for k in range(size):
                    at_hidden[k] = slope * output[k] * np.float32(hidden[k] > 0)
                    at_output[k] += slope * hidden[k]
                for k in range(size):
                    at_left[k] += at_hidden[k]
                    at_right[k] += at_hidden[k]
                    at_distance[k] += at_hidden[k]
                for k in range(size):  # what is owed to the greatest is paid to the token that set it
                    debt = owed[k] + at_hidden[k]
                    paid = debt * np.float32(greatest[k] > earlier[k])
                    at_inner[k] += paid
                    owed[k] = debt - paid
            for k in range(size):
                at_roles[i, line, 2, k] += owed[k]


@kernel
def adam_step(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: np.float32) -> None:
    for k in range(len(weights)):
        mean[k] += np.float32(0.1) * (gradient[k] - mean[k])
        square[k] += np.float32(0.01) * (gradient[k] * gradient[k] - square[k]) + np.float32(1e-20)
        weights[k] -= rate * mean[k] / (np.sqrt(square[k]) + np.float32(1e-6))


@kernel
def adagrad_step(table: Floats, squares: Floats, rows: NDArray[np.int32], slopes: Floats, rate: np.float32) -> None:
    """`rows` has the embeddings that were summed for each token, and `slopes` the gradient at that sum."""
    for token in range(len(rows)):
        slope, square = slopes[token], _ZERO
        for k in range(len(slope)):
            square += slope[k] * slope[k]
        for row in rows[token]:
            if row:
                squares[row] += square / np.float32(len(slope))
                step, weights = rate / np.sqrt(squares[row]), table[row]
                for k in range(len(slope)):
                    weights[k] -= step * slope[k]
