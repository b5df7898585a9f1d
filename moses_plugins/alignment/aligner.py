"""Word alignment: IBM model 1, then an HMM, both directions trained to agree.

A large corpus is aligned block by block, each starting from the counts of those before it, so that memory does not
grow with the number of word pairs. Nothing is drawn at random, and the result is the same on any number of cores.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from moses_plugins.alignment.bitext import Side
from moses_plugins.alignment.expectation import COUNT_UNIT, SideState, add_counts
from moses_plugins.alignment.pairs import (
    Block,
    Floats,
    Ints,
    Pairs,
    Words,
    cell_counts,
    letters_of,
    pairs_of,
    spelling_overlaps,
)
from moses_plugins.compiled import in_threads, kernel
from moses_plugins.progress import counted

# From here on a link counts as evidence.
MIN_CONFIDENCE = 0.4
BLOCK_CELLS = 64_000_000

# Whether each round uses the HMM.
_FIRST_ROUNDS, _LATER_ROUNDS = (False, False, False, True, True, True), (False, True, True)
_SMOOTHING = 0.5
_FIRST_PROBABILITY, _FIRST_SPELLING_BONUS = 0.01, 0.1
_LEAST_KEPT_COUNT = 0.02
_LINES_OF_A_TASK = 500


@dataclass
class Links:
    """For each token of one side, the position in the other side's line that it translates, or -1."""

    partner: NDArray[np.int16]
    confidence: Floats

    @classmethod
    def none(cls, side: Side) -> Links:
        return cls(np.full(len(side.tokens), -1, np.int16), np.zeros(len(side.tokens), np.float32))

    def __getitem__(self, positions: slice) -> Links:
        return Links(self.partner[positions], self.confidence[positions])


def align(source: Side, target: Side, jobs: int | None = None) -> tuple[Links, Links]:
    links = Links.none(source), Links.none(target)
    cells = np.concatenate([[0], cell_counts(source, target).cumsum()])
    edges = cells.searchsorted(np.linspace(0, cells[-1], -(-cells[-1] // BLOCK_CELLS) + 1))
    model = _Model(source, target, jobs)
    for first, last in counted(list(pairwise(edges)), "aligning words"):
        (one, own), (other, theirs) = source.part(first, last), target.part(first, last)
        cell_starts = cells[first : last + 1] - cells[first]
        block = Block(source.words_at(own), one.starts, target.words_at(theirs), other.starts, cell_starts)
        model.learn(block, [links[0][own], links[1][theirs]], keeps=last < edges[-1])
    return links


def mutual(source: Side, target: Side, links: tuple[Links, Links]) -> NDArray[np.bool_]:
    """For each source token, whether its partner has chosen it too."""
    lines = np.repeat(np.arange(len(source.starts) - 1), np.diff(source.starts))
    chosen = np.append(links[1].partner, -1)[target.starts[lines] + links[0].partner]
    is_mutual: NDArray[np.bool_] = (links[0].partner >= 0) & (chosen == np.arange(len(lines)) - source.starts[lines])
    return is_mutual


class _Model:
    """The counts of the blocks so far. Those of a pair's two directions are the parts of one complex number."""

    def __init__(self, source: Side, target: Side, jobs: int | None) -> None:
        self._jobs, self._letters = jobs, (letters_of(source), letters_of(target))
        self._sizes = len(source.spellings), len(target.spellings)
        self._counts = csr_array(self._sizes, dtype=np.complex64)
        self._totals = np.zeros(self._sizes[0]), np.zeros(self._sizes[1])
        self._null_counts = [np.zeros(size, np.int64) for size in self._sizes]

    def learn(self, block: Block, links: list[Links], keeps: bool) -> None:
        pairs = pairs_of(block, self._sizes, self._jobs)
        overlaps = spelling_overlaps(pairs, *self._letters)
        earlier = _looked_up(pairs, self._counts.indptr, self._counts.indices, self._counts.data, self._sizes[1])
        counts, probabilities = np.zeros(2 * len(overlaps), np.int64), np.empty((len(overlaps), 2), np.float32)
        lines = np.unique([*range(0, len(block.cell_starts), _LINES_OF_A_TASK), len(block.cell_starts) - 1])
        null_counts = self._null_counts
        for number, use_hmm in enumerate(_LATER_ROUNDS if self._counts.nnz else _FIRST_ROUNDS):
            _estimate(pairs, overlaps, earlier, counts, self._totals, probabilities, number == 0)
            nulls = [_null_probabilities(it) for it in null_counts]
            null_counts = [it.copy() for it in self._null_counts]
            states = zip(nulls, null_counts, links, strict=True)
            source, target = (SideState(null, found, it.partner, it.confidence) for null, found, it in states)
            self._in_threads(lines, block, pairs, probabilities, counts, (source, target), use_hmm)
        if keeps:
            self._null_counts = null_counts
            self._keep(pairs, overlaps, counts)

    def _in_threads(self, lines: Ints, block: Block, *arguments: Any) -> None:
        in_threads(lambda first, last: add_counts(block, (first, last), *arguments), lines, self._jobs)

    def _keep(self, pairs: Pairs, overlaps: Floats, counts: Ints) -> None:
        kept = np.flatnonzero(np.maximum(counts[::2], counts[1::2]) > _LEAST_KEPT_COUNT / COUNT_UNIT)
        values = ((counts[2 * kept] + 1j * counts[2 * kept + 1]) * COUNT_UNIT * (1 + overlaps[kept])).astype(
            np.complex64
        )
        new = csr_array((values, pairs.targets[kept], kept.searchsorted(pairs.starts).astype(np.int32)), self._sizes)
        self._totals[0][:] += new.sum(axis=1).imag
        self._totals[1][:] += new.sum(axis=0).real
        self._counts += new


def _null_probabilities(counts: Ints) -> Floats:
    shares = (counts * COUNT_UNIT + 1e-3) / (counts.sum() * COUNT_UNIT + 1) if counts.any() else _FIRST_PROBABILITY
    return np.full(len(counts), shares, np.float32)


@kernel
def _looked_up(
    pairs: Pairs, starts: Words, targets: Words, values: NDArray[np.complex64], size: int
) -> NDArray[np.complex64]:
    found, row = np.zeros(len(pairs.targets), np.complex64), np.zeros(size, np.complex64)
    for word in range(len(starts) - 1):
        if pairs.starts[word] < pairs.starts[word + 1] and starts[word] < starts[word + 1]:
            for at in range(starts[word], starts[word + 1]):
                row[targets[at]] = values[at]
            for pair in range(pairs.starts[word], pairs.starts[word + 1]):
                found[pair] = row[pairs.targets[pair]]
            for at in range(starts[word], starts[word + 1]):
                row[targets[at]] = 0
    return found


@kernel
def _estimate(
    pairs: Pairs,
    overlaps: Floats,
    earlier: NDArray[np.complex64],
    counts: Ints,
    totals: tuple[NDArray[np.float64], NDArray[np.float64]],
    probabilities: Floats,
    is_first: bool,
) -> None:
    """From the earlier blocks' counts and this block's, which are then cleared. A like spelling counts more."""
    of_targets = totals[1] + _SMOOTHING
    for word in range(len(pairs.starts) - 1):
        own, total = range(pairs.starts[word], pairs.starts[word + 1]), totals[0][word] + _SMOOTHING
        for pair in own:
            weight = (1 + overlaps[pair]) * COUNT_UNIT
            forward, backward = counts[2 * pair] * weight, counts[2 * pair + 1] * weight
            counts[2 * pair] = counts[2 * pair + 1] = 0
            of_targets[pairs.targets[pair]] += forward
            total += backward
            start = _SMOOTHING * (_FIRST_PROBABILITY + _FIRST_SPELLING_BONUS * overlaps[pair]) if is_first else 0
            probabilities[pair, 0] = earlier[pair].real + forward + start
            probabilities[pair, 1] = earlier[pair].imag + backward + start
        for pair in own:
            probabilities[pair, 1] /= total
    for pair in range(len(pairs.targets)):
        probabilities[pair, 0] /= of_targets[pairs.targets[pair]]
