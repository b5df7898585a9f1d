"""Fitting the network to clauses whose words have known places in the target."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moses_plugins.progress import counted
from moses_plugins.reorder import kernels
from moses_plugins.reorder.kernels import Floats
from moses_plugins.reorder.model import PAIR_WEIGHTS
from moses_plugins.reorder.network import Weights, swap_logits
from moses_plugins.text.clauses import Range

_BATCH_TOKENS = 400
_RATE, _EMBEDDING_RATE = 0.004, 0.1
_DROPOUT, _WORD_DROPOUT = 0.15, 0.08
_UNALIGNED_WEIGHT = 0.5
_JOINT_WEIGHT = 2


class Examples(NamedTuple):
    """For each token its embeddings' `rows`, and its place in the target, which is NaN if it has none."""

    rows: NDArray[np.int32]
    places: Floats
    clauses: Sequence[Range]


class Fitter:
    """Its learning rate falls to zero over all `passes`."""

    def __init__(self, weights: Weights, passes: int, random: np.random.Generator) -> None:
        self.weights, self._passes, self._random = weights, passes, random
        self._moments = {
            name: np.zeros((2, it.size), np.float32) for name, it in weights.items() if name != "embeddings"
        }
        self._squares = np.full(len(weights["embeddings"]), 1e-4, np.float32)
        self._done = self._steps = 0
        # Drawing a mask for each batch would cost as much as a layer.
        self._masks = ((random.random(1 << 20) > _DROPOUT) / (1 - _DROPOUT)).astype(np.float32)

    def one_pass(self, examples: Examples) -> None:
        job = f"learning the word order, pass {self._done + 1} of {self._passes}"
        batches = list(self._batches(examples.clauses))
        for number, index in enumerate(counted(self._random.permutation(len(batches)), job)):
            self._steps += 1
            left = 1 - (self._done + number / len(batches)) / self._passes
            self._step(
                examples.rows[batches[index]], examples.places[batches[index].T], left * min(1, self._steps / 50)
            )
        self._done += 1

    def _batches(self, clauses: Sequence[Range]) -> Iterator[NDArray[np.int64]]:
        by_length = defaultdict(list)
        for start, end in clauses:
            by_length[end - start].append(start)
        for length, starts in by_length.items():
            for chosen in np.array_split(self._random.permutation(starts), -(-len(starts) * length // _BATCH_TOKENS)):
                yield np.arange(length)[:, None] + chosen

    def _mask(self, shape: tuple[int, ...]) -> Floats:
        size = np.prod(shape)
        return self._masks[self._random.integers(len(self._masks) - size) :][:size].reshape(shape)

    def _step(self, rows: NDArray[np.int32], places: Floats, pace: float) -> None:
        rows[self._random.random(rows.shape[:2]) < _WORD_DROPOUT, 0] = 0
        logits, backward = swap_logits(self.weights, rows, self._mask)
        gradients: Weights = {}
        slopes = backward(loss_slopes(logits, places), gradients)
        for name, gradient in gradients.items():
            mean, square = self._moments[name]
            kernels.adam_step(self.weights[name].ravel(), gradient.ravel(), mean, square, np.float32(_RATE * pace))
        rows, slopes = rows.reshape(-1, rows.shape[-1]), slopes.reshape(-1, slopes.shape[-1])
        kernels.adagrad_step(
            self.weights["embeddings"], self._squares, rows, slopes, np.float32(_EMBEDDING_RATE * pace)
        )


def loss_slopes(logits: Floats, places: Floats) -> Floats:
    """Of the logistic loss. A word without a place lies between its neighbours, and counts where both agree."""
    length = places.shape[1]
    is_placed, positions = ~np.isnan(places), np.arange(length)
    previous = np.maximum.accumulate(np.where(is_placed, positions, 0), axis=1)
    following = np.minimum.accumulate(np.where(is_placed, positions, length - 1)[:, ::-1], axis=1)[:, ::-1]
    neighbours = [np.take_along_axis(places, it, axis=1) for it in (previous, following)]
    low, high = np.fmin(*neighbours), np.fmax(*neighbours)
    swaps, stays = low[:, :, None] > high[:, None], high[:, :, None] <= low[:, None]
    trust = np.where(is_placed, np.float32(1), np.float32(_UNALIGNED_WEIGHT))
    weights = (swaps | stays) * trust[:, :, None] * trust[:, None] * PAIR_WEIGHTS[:length, :length]
    labels, gaps = swaps.astype(np.float32), positions[1:]
    left, right = neighbours[0][:, :-1, None], neighbours[1][:, 1:, None]
    is_parted = (right < left)[..., 0] | ((left < places[:, None]) & (places[:, None] < right)).any(axis=2)
    # Where words without a place lie between two that are parted, any of their gaps may be the one.
    labels[:, gaps, gaps] = 1 - is_parted / np.maximum(following[:, 1:] - previous[:, :-1], 1)
    weights[:, gaps, gaps] = _JOINT_WEIGHT
    slopes: Floats = weights * (np.tanh(logits / 2) / 2 + 0.5 - labels)
    return slopes
