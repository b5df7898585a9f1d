"""For each source phrase, the translation that the linked spans and the lines that hold both speak for.

Millions of spans occur once, so all of this is done on arrays. What is left is few enough to be judged one by one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.bitext import Side
from moses_plugins.formats.languages import base_language
from moses_plugins.terms.keys import Ints, Keyed, Keys, keyed, keys_at, lines_with
from moses_plugins.text import tags
from moses_plugins.text.hanzi import variant_groups

type Rows = NDArray[np.void]

# Chosen on the development half of the reference terms; see benchmarks/terms_quality.py.
_MIN_CONFIDENCE = 25
_MIN_FORWARD = 0.5
_MIN_SUPPORT = 0.3
_MIN_LINES_OF_A_WORD = 3
_MIN_FORWARD_OF_A_WORD = 0.6
_MIN_NOUN_SHARE = 0.3
_RIVALS = 3


class Candidate(NamedTuple):
    """`rows` are its linked spans, and `rivals` those of the source's next translations."""

    rows: Rows
    rivals: list[Rows]
    forward: float
    backward: float
    together: int
    is_one_word: bool


@dataclass(frozen=True)
class Candidates:
    """`rows` are in order of source and target. `pair_edges` part them by pair, and `source_edges` part the pairs."""

    rows: Rows
    pair_edges: Ints
    source_edges: Ints
    pairs: Ints
    figures: Sequence[np.ndarray]

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, index: int) -> Candidate:
        pair = self.pairs[index]
        source = self.source_edges.searchsorted(pair, "right")
        edges = self.pair_edges[self.source_edges[source - 1] : self.source_edges[source] + 1]
        commonest = np.lexsort((self.rows["source"][edges[:-1]], -np.diff(edges)))[: _RIVALS + 1]
        own, *rivals = (
            self.rows[edges[it] : edges[it + 1]]
            for it in dict.fromkeys([pair - self.source_edges[source - 1], *commonest])
        )
        return Candidate(own, rivals[:_RIVALS], *(it[index].item() for it in self.figures))


def candidates(rows: Rows, sides: Sequence[Side], spellings: Sequence[Sequence[str]], jobs: int | None) -> Candidates:
    coded = [keyed(side, words) for side, words in zip(sides, spellings, strict=True)]

    def keys_of(side: int, rows: Rows, codes: Sequence[Keyed] = coded) -> Keys:
        name = ("source", "target")[side]
        return keys_at(codes[side], rows[name].copy(), rows[f"{name}_length"].copy())

    rows = rows[np.lexsort((keys_of(1, rows), keys_of(0, rows)))]
    if base_language(sides[1].language) != "zh":
        rows = rows[_nouns_first(rows, _edges(keys_of(0, rows)), sides[1])]
    sources, targets = keys_of(0, rows), keys_of(1, rows)
    pair_edges = _edges(sources, targets)
    source_edges = _edges(sources[pair_edges[:-1]])
    counts = np.diff(pair_edges)
    forward = counts / np.repeat(np.diff(pair_edges[source_edges]), np.diff(source_edges))
    pairs = np.flatnonzero(forward >= _MIN_FORWARD)
    keys = sources[pair_edges[pairs]], targets[pair_edges[pairs]]
    targets.sort()
    backward = counts[pairs] / (targets.searchsorted(keys[1], "right") - targets.searchsorted(keys[1]))
    del sources, targets

    with_source, with_target, together = lines_with(coded, keys, jobs)
    is_supported = together >= np.maximum(1, _MIN_SUPPORT * with_source)
    association = is_supported * (counts[pairs] + together) / (with_source + with_target)
    is_best = np.zeros(len(pairs), bool)
    is_best[np.lexsort((-association, keys[0]))[_edges(keys[0])[:-1]]] = True

    def greatest(values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, pair_edges[:-1])[pairs]

    is_one_word = greatest(np.maximum(rows["source_length"], rows["target_length"])) < 2
    groups = variant_groups({character for words in spellings for word in words for character in word})
    alike = [keyed(side, words, groups.__getitem__) for side, words in zip(sides, spellings, strict=True)]
    may_be_same = np.equal(*(keys_of(side, rows[pair_edges[pairs]], alike) for side in (0, 1)))
    is_frequent = np.where(
        is_one_word,
        (together >= _MIN_LINES_OF_A_WORD) & (forward[pairs] >= _MIN_FORWARD_OF_A_WORD),
        (together >= 2) | may_be_same,
    )
    kept = is_supported & is_best & is_frequent & (greatest(rows["confidence"]) >= _MIN_CONFIDENCE)
    figures = [it[kept] for it in (forward[pairs], backward, together, is_one_word)]
    return Candidates(rows, pair_edges, source_edges, pairs[kept], figures)


def _edges(*columns: Keys) -> Ints:
    """Where each run of equal rows starts, and where the last ends."""
    is_edge = np.ones(len(columns[0]) + 1, bool)
    is_edge[1:-1] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(is_edge)


def _nouns_first(rows: Rows, source_edges: Ints, target: Side) -> NDArray[np.bool_]:
    """Which rows count. 加密 is also "encrypt" and "encrypted", but as a term it is a noun, where it often is one."""
    last_tags = target.tags[rows["target"] + rows["target_length"] - 1]
    is_noun, uses = (last_tags == ord(tags.NOUN)) | (last_tags == ord(tags.SUFFIX)), np.diff(source_edges)
    is_rarely_one = np.add.reduceat(is_noun, source_edges[:-1], dtype=np.int64) < _MIN_NOUN_SHARE * uses
    counts: NDArray[np.bool_] = is_noun | np.repeat(is_rarely_one, uses)
    return counts
