"""Word links that term extraction is sure of, with which we correct those of GIZA++.

GIZA++ ties a rare word to whatever else in the sentence has no translation, so its phrases carry that along.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from moses_plugins.alignment.aligner import MIN_CONFIDENCE, Links, mutual
from moses_plugins.alignment.bitext import Side
from moses_plugins.alignment.links import Link
from moses_plugins.formats.corpus import Pair
from moses_plugins.text.tokens import tokens_of

_LINES_AT_ONCE = 20_000


def find_anchors(
    corpus: Iterable[Pair], source: Side, target: Side, links: tuple[Links, Links]
) -> Iterator[list[Link]]:
    """For each line, the links of content words on which both directions agree."""
    pairs, lines = iter(corpus), len(source.starts) - 1
    for first in range(0, lines, _LINES_AT_ONCE):
        (one, own), (other, theirs) = (
            side.part(first, min(first + _LINES_AT_ONCE, lines)) for side in (source, target)
        )
        yield from _anchors(islice(pairs, _LINES_AT_ONCE), one, other, (links[0][own], links[1][theirs]))


def _anchors(corpus: Iterable[Pair], source: Side, target: Side, links: tuple[Links, Links]) -> Iterator[list[Link]]:
    own = np.flatnonzero(mutual(source, target, links) & (links[0].confidence > MIN_CONFIDENCE))
    lines = source.starts.searchsorted(own, "right") - 1
    positions, partners = own - source.starts[lines], links[0].partner[own]
    other = target.starts[lines] + partners
    sure = links[1].confidence[other] > MIN_CONFIDENCE
    sure &= source.is_content[own] | target.is_content[other]
    found = np.column_stack([positions, partners])[sure]
    bounds = pairwise(lines[sure].searchsorted(np.arange(len(source.starts))))
    lengths = zip(np.diff(source.starts), np.diff(target.starts), strict=True)
    for pair, (first, last), words in zip(corpus, bounds, lengths, strict=True):
        has_subwords = tuple(len(tokens_of(line)) for line in pair) != words  # extraction counts whole words
        yield [] if has_subwords else [(i, j) for i, j in found[first:last].tolist()]
