"""Minimum error rate training on n-best lists, by a search along one weight at a time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moses_plugins.experiment.thot.model import START_WEIGHTS, Decoder
from moses_plugins.formats.corpus import Pair
from moses_plugins.report.metrics import Metric, token_bleu

Floats = NDArray[np.float64]

MAX_ROUNDS = 3
_SENTENCES = 400
_MAX_WORDS = 50
_LIST_SIZE = 60
_STEPS = (-0.4, -0.2, -0.1, -0.03, 0.03, 0.1, 0.2, 0.4)
_SWEEPS = 4


def tune(decoder: Decoder, dev: Sequence[Pair], rounds: int, seed: int) -> list[float]:
    """The seed picks the dev sentences, where there are many, and the order of the weights."""
    random = np.random.default_rng(seed)
    usable = [pair for pair in dev if 0 < len(pair[0].split()) <= _MAX_WORDS and pair[1]]
    sample = [usable[index] for index in random.permutation(len(usable))[:_SENTENCES]]
    weights, bleu = np.array(START_WEIGHTS), token_bleu()
    pools: list[dict[str, list[float]]] = [{} for _ in sample]
    for _ in range(min(rounds, MAX_ROUNDS) if sample else 0):
        lists = decoder.best_lists([source for source, _ in sample], weights.tolist(), _LIST_SIZE)
        for pool, found, (_, reference) in zip(pools, lists, sample, strict=True):
            new = [text for text in found if text not in pool]
            for text, statistics in zip(new, bleu.measure([reference], new), strict=True):
                pool[text] = found[text] + statistics
        if filled := [list(pool.values()) for pool in pools if pool]:
            longest = max(map(len, filled))
            table = np.array([rows + rows[:1] * (longest - len(rows)) for rows in filled])
            weights = _climb(weights, table[:, :, : len(weights)], table[:, :, len(weights) :], bleu, random)
    return [float(weight) for weight in weights]


def _climb(weights: Floats, features: Floats, statistics: Floats, bleu: Metric, random: np.random.Generator) -> Floats:
    def quality(candidate: Floats) -> float:
        chosen = (features @ candidate).argmax(axis=1)
        return bleu.score(statistics[np.arange(len(chosen)), chosen].sum(axis=0).tolist())

    for _ in range(_SWEEPS):
        for axis in np.eye(len(weights))[random.permutation(len(weights))]:
            moves = [weights + step * axis for step in _STEPS]
            # Thot's pruning assumes that a better probability is better; only the word penalty may change sign.
            weights = max([weights, *(move for move in moves if move[1:].min() > 0)], key=quality)
    return weights
