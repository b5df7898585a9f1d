"""Whether a difference is more than the luck of the test set and of the tuner."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

LEVEL = 0.05
_RESAMPLES_PER_BLOCK = 100


@dataclass(frozen=True)
class Resampled:
    """A system's score in each tuning run, and the mean over its runs on each resampled test set."""

    runs: NDArray[np.float64]
    means: NDArray[np.float64]
    sentences: int


@dataclass(frozen=True)
class Difference:
    """System minus baseline, with its 95% interval and its p-value before any correction."""

    delta: float
    low: float
    high: float
    p_value: float


def resample(
    statistics: NDArray[np.float64], score: Callable[[list[float]], float], resamples: int, seed: int
) -> NDArray[np.float64]:
    """Scores by output and test set: first the real one, then the resampled ones, the same for all outputs."""
    outputs, sentences, width = statistics.shape
    columns = statistics.swapaxes(0, 1).reshape(sentences, -1)
    random = np.random.default_rng(seed)
    sums = [columns.sum(axis=0, keepdims=True)]
    for done in range(0, resamples, _RESAMPLES_PER_BLOCK):
        draws = random.integers(sentences, size=(min(_RESAMPLES_PER_BLOCK, resamples - done), sentences))
        sums.append(np.array([np.bincount(row, minlength=sentences) for row in draws], np.float64) @ columns)
    scores = [score(row) for row in np.concatenate(sums).reshape(-1, width).tolist()]
    return np.array(scores).reshape(-1, outputs).T


def difference(baseline: Resampled, system: Resampled) -> Difference:
    """A t-test on two sources of variance: the paired bootstrap's, and that between each system's runs."""
    delta = float(system.runs.mean() - baseline.runs.mean())
    deltas = system.means - baseline.means
    if baseline.sentences < 2 or np.abs(deltas).max() < 1e-9:
        return Difference(delta, delta, delta, 1.0)
    freedom = baseline.sentences - 1
    parts = [(float(deltas.var()) * baseline.sentences / freedom, freedom)]
    parts += [
        (float(it.runs.var(ddof=1)) / len(it.runs), len(it.runs) - 1) for it in (baseline, system) if len(it.runs) > 1
    ]
    variance = max(sum(part for part, _ in parts), 1e-18)
    # Welch and Satterthwaite: few runs estimate their variance badly, which widens the interval.
    freedom_overall = min(variance**2 / max(sum(part**2 / count for part, count in parts), 1e-40), freedom)
    error = math.sqrt(variance)
    margin = float(stdtrit(freedom_overall, 1 - LEVEL / 2)) * error
    return Difference(delta, delta - margin, delta + margin, float(2 * stdtr(freedom_overall, -abs(delta) / error)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: the chance of any false verdict among all the systems stays at the level."""
    corrected, highest = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(np.argsort(p_values, kind="stable")):
        highest = corrected[index] = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return corrected
