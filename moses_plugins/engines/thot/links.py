"""Word alignment for the embedded engine, with terms joined as they are for GIZA++."""

from collections.abc import Sequence

import numpy as np
from thot import common

from moses_plugins.alignment.aligner import align
from moses_plugins.alignment.bitext import untagged_side
from moses_plugins.alignment.links import Link
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.terms.markers import mark_terms, project

_MIN_CONFIDENCE = 0.3


def word_links(corpus: Sequence[Pair], terms: list[Entry], jobs: int) -> list[list[Link]]:
    """Both directions of our aligner, symmetrized by Thot's grow-diag-final-and, on the original tokens."""
    marked = list(mark_terms(corpus, terms, jobs=jobs))
    sides = [untagged_side(pair[side] for pair in marked) for side in (0, 1)]
    partners = [
        np.where(it.confidence > _MIN_CONFIDENCE, it.partner, -1).tolist() for it in align(sides[0], sides[1], jobs)
    ]
    alignments = []
    for line, pair in enumerate(marked):
        found = [its[side.starts[line] : side.starts[line + 1]] for side, its in zip(sides, partners, strict=True)]
        forward, backward = (common.WordAlignmentMatrix(len(found[0]), len(found[1])) for _ in range(2))
        forward.put_list([partner + 1 for partner in found[1]])
        for i, j in enumerate(found[0]):
            if j >= 0:
                backward.set(i, j)
        forward.grow_diag_final_and(backward)
        alignments.append(project(pair, [(i, j) for i, j in np.argwhere(forward.to_numpy()).tolist()]))
    return alignments
