"""Where a source's words stand in the target, and how well an order agrees with that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.links import Link

type Places = NDArray[np.float32]

_LEAST_GAIN = 0.005
_STANDARD_ERRORS = 2
_FEWEST_SENTENCES = 20


class Agreement(NamedTuple):
    """The mean of `share_in_order` over held-out sentences, as they were written and as they are reordered."""

    before: float
    after: float
    sentences: int
    helps: bool

    def __str__(self) -> str:
        if self.sentences < _FEWEST_SENTENCES:
            return "the corpus is too small to learn a word order from, so the order is left alone"
        return (
            f"{self.after:.1%} of word pairs are in the target's order, against {self.before:.1%} as written, "
            f"in {self.sentences} held-out sentences{'' if self.helps else '; so the order is left alone'}"
        )


def places_of(links: Iterable[Link], length: int) -> Places:
    """For each source token the mean position of its partners, or NaN."""
    sums, counts = [0.0] * length, [0] * length
    for source, target in links:
        sums[source] += target
        counts[source] += 1
    return np.array([total / count if count else np.nan for total, count in zip(sums, counts, strict=True)], np.float32)


def share_in_order(places: Places) -> float:
    """Kendall's tau on a scale from 0 to 1, without ties. NaN where no two tokens have different places."""
    steps = np.triu(places[None] - places[:, None])
    rising, falling = (steps > 0).sum(), (steps < 0).sum()
    return float(rising / (rising + falling)) if rising + falling else np.nan


def judged(places: Sequence[Places], orders: Sequence[Sequence[int]]) -> Agreement:
    """An order helps if its gain is neither tiny nor within chance."""
    shares = np.array(
        [(share_in_order(it), share_in_order(it[order])) for it, order in zip(places, orders, strict=True)]
    )
    before, after = shares[~np.isnan(shares).any(axis=-1)].reshape(-1, 2).T
    if len(before) < _FEWEST_SENTENCES:
        return Agreement(0, 0, len(before), False)
    gains = after - before
    helps = gains.mean() > max(_LEAST_GAIN, _STANDARD_ERRORS * gains.std() / len(gains) ** 0.5)
    return Agreement(round(float(before.mean()), 4), round(float(after.mean()), 4), len(gains), bool(helps))
