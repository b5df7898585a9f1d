"""The stretches of a line that are reordered, each by itself."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from moses_plugins.text.clauses import Range, Structure

MAX_CLAUSE_TOKENS = 100
_LONG_SENTENCE = 60
# Between commas, anything shorter is taken for an item of a list.
_SHORTEST_CLAUSE = 5


def clauses_of(structure: Structure) -> Iterator[Range]:
    """In a claim or a long sentence, commas end clauses too."""
    for start, end in structure.clauses():
        commas = []
        if structure.is_claim or end - start > _LONG_SENTENCE:
            inside = structure.commas[bisect_right(structure.commas, start) : bisect_left(structure.commas, end)]
            commas = [at for at in inside if not structure.depths[at]]
        if not structure.is_claim:
            sizes = [high - low for low, high in pairwise([start, *commas, end])]
            commas = [at for at, pair in zip(commas, pairwise(sizes), strict=True) if min(pair) >= _SHORTEST_CLAUSE]
        for low, high in pairwise([start, *commas, end]):
            yield from structure.halved(low, high, MAX_CLAUSE_TOKENS)
