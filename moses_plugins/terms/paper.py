"""Yang and Lepage's method: join each language's terms, then align the result by sampling."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.bitext import Side
from moses_plugins.alignment.sampling import default_samples, sample_pairs
from moses_plugins.terms.cvalue import term_spans
from moses_plugins.terms.pairs import SAMPLED, TermPair, example_cost


@dataclass
class _Joined:
    """A side in which each term is one unit. Units below `len(side.spellings)` are single words."""

    side: Side
    units: NDArray[np.int32]
    starts: NDArray[np.int64]
    positions: NDArray[np.int64]

    @classmethod
    def of(cls, side: Side) -> _Joined:
        numbers: dict[str, int] = defaultdict(count(len(side.spellings)).__next__)
        units, kept = side.words_at(), np.ones(len(side.tokens) + 1, bool)
        for start, end in term_spans(side):
            units[start] = numbers["".join(side.spellings[word] for word in side.words_at(slice(start, end)))]
            kept[start + 1 : end] = False
        positions = np.flatnonzero(kept)
        return cls(side, units[kept[:-1]], positions.searchsorted(side.starts), positions)

    def lines_of_units(self) -> list[NDArray[np.int64]]:
        lines = np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))
        return np.split(lines[np.argsort(self.units, kind="stable")], np.cumsum(np.bincount(self.units)))

    def text(self, unit: int, line: int) -> str:
        index = self.starts[line] + self.units[self.starts[line] : self.starts[line + 1]].tolist().index(unit)
        return self.side.text(self.positions[index], self.positions[index + 1])


def sampled_pairs(source: Side, target: Side, seed: int, samples: int | None, jobs: int | None) -> list[TermPair]:
    first, second = _Joined.of(source), _Joined.of(target)
    samples = samples or default_samples(len(source.starts) - 1)
    sources, targets, counts = sample_pairs(
        (first.units, first.starts), (second.units, second.starts), samples, seed, jobs
    )
    forward = counts / np.bincount(sources, counts)[sources]
    backward = counts / np.bincount(targets, counts)[targets]
    source_lines, target_lines = first.lines_of_units(), second.lines_of_units()
    lengths = np.diff(source.starts)
    pairs = []
    for index in np.flatnonzero((sources >= len(source.spellings)) | (targets >= len(target.spellings))):
        rarer, commoner = sorted((source_lines[sources[index]], target_lines[targets[index]]), key=len)
        lines = np.unique(rarer[commoner.take(commoner.searchsorted(rarer), mode="clip") == rarer])
        line = int(lines[np.argmin(example_cost(lengths[lines]))])
        p, q = float(forward[index]), float(backward[index])
        pairs.append(
            TermPair(
                first.text(sources[index], line),
                second.text(targets[index], line),
                *(p, q, len(lines), SAMPLED, p * q * math.log2(1 + len(lines))),
                examples=[(source.line(line), target.line(line))],
            )
        )
    return pairs
