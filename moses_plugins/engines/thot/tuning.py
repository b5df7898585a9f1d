"""Minimum error rate training on n-best lists, by a search along one weight at a time."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from moses_plugins.decoding.pipeline import Prepared
from moses_plugins.engines.thot.decoder import START_WEIGHTS, WORDS_PER_PIECE, ThotDecoder
from moses_plugins.report.metrics import Metric, token_bleu

type Floats = NDArray[np.float64]

MAX_ROUNDS = 2
_SENTENCES = 400
_LIST_SIZE = 60
_STEPS = (-1, -0.5, -0.2, 0.2, 0.5, 1)
_FIRST_RADIUS = 0.2
_PENALTY_STEP = 0.15
_SWEEPS = 4


def tune(decoder: ThotDecoder, dev: Sequence[tuple[Prepared, str]], rounds: int, seed: int) -> list[float]:
    """The seed picks the dev sentences, where there are many, and the order of the weights."""
    random = np.random.default_rng(seed)
    usable = [pair for pair in dev if 0 < len(pair[0].places) <= WORDS_PER_PIECE and pair[1]]
    sample = [usable[index] for index in random.permutation(len(usable))[:_SENTENCES]]
    weights, bleu = np.array(START_WEIGHTS), token_bleu()
    if not rounds or not sample:
        return list(START_WEIGHTS)
    sources, references = zip(*sample, strict=True)

    @cache
    def decoded_bleu(*candidate: float) -> float:
        outputs = zip(references, decoder.translate(sources, candidate), strict=True)
        return bleu.score(np.sum([bleu.measure([wanted], [got])[0] for wanted, got in outputs], axis=0).tolist())

    # Output length matters most, and the lists hardly vary in it.
    for step in (-_PENALTY_STEP, _PENALTY_STEP):
        while decoded_bleu(weights[0] + step, *weights[1:]) > decoded_bleu(*weights):
            weights[0] += step
            step *= 2
    pools: list[dict[str, list[float]]] = [{} for _ in sample]
    radius = _FIRST_RADIUS
    for _ in range(min(rounds, MAX_ROUNDS)):
        lists = decoder.best_lists(sources, weights.tolist(), _LIST_SIZE)
        for pool, found, reference in zip(pools, lists, references, strict=True):
            new = [text for text in found if text not in pool]
            for text, statistics in zip(new, bleu.measure([reference], new), strict=True):
                pool[text] = found[text] + statistics
        if filled := [list(pool.values()) for pool in pools if pool]:
            longest = max(map(len, filled))
            table = np.array([rows + rows[:1] * (longest - len(rows)) for rows in filled])
            features, counts = np.split(table, [len(weights)], axis=2)
            proposal = _climb(weights, radius, features, counts, bleu, random)
            # Thot's lists predict its search poorly, so only a real translation can confirm a step.
            if decoded_bleu(*proposal) > decoded_bleu(*weights):
                weights = proposal
            else:
                radius /= 2
    return [float(weight) for weight in weights]


def _climb(
    start: Floats, radius: float, features: Floats, statistics: Floats, bleu: Metric, random: np.random.Generator
) -> Floats:
    """The best weights for the lists, within `radius` of `start`."""

    def quality(candidate: Floats) -> float:
        chosen = (features @ candidate).argmax(axis=1)
        return bleu.score(statistics[np.arange(len(chosen)), chosen].sum(axis=0).tolist())

    weights = start
    for _ in range(_SWEEPS):
        for axis in np.eye(len(weights))[random.permutation(len(weights))]:
            moves = [np.clip(weights + step * radius * axis, start - radius, start + radius) for step in _STEPS]
            # Thot's pruning assumes that a better probability is better; only the word penalty may change sign.
            weights = max([weights, *(move for move in moves if move[1:].min() > 0.01)], key=quality)
    return weights
