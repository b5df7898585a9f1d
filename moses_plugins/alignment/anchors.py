"""Word links that term extraction is sure of, with which we correct those of GIZA++.

GIZA++ ties a rare word to whatever else in the sentence has no translation, so its phrases carry that along.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from moses_plugins.alignment.aligner import MIN_CONFIDENCE, Links, mutual
from moses_plugins.alignment.bitext import Side
from moses_plugins.alignment.links import Link
from moses_plugins.formats.corpus import Pair
from moses_plugins.text.tokens import tokens_of


def find_anchors(
    corpus: Iterable[Pair], source: Side, target: Side, links: tuple[Links, Links]
) -> Iterator[list[Link]]:
    """For each line, the links of content words on which both directions agree."""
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
