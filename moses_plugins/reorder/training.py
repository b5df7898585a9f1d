"""From a parallel corpus to a model of word order."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import accumulate, zip_longest
from typing import NamedTuple

import numpy as np

from moses_plugins.alignment.aligner import MIN_CONFIDENCE, align, mutual
from moses_plugins.alignment.bitext import Side, untagged_side
from moses_plugins.alignment.links import parse_links
from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.parallel import map_items
from moses_plugins.reorder.agreement import Places, judged, places_of
from moses_plugins.reorder.clauses import MAX_CLAUSE_TOKENS, clauses_of
from moses_plugins.reorder.features import frequent_features
from moses_plugins.reorder.fitting import Examples, Fitter
from moses_plugins.reorder.model import Reorderer
from moses_plugins.reorder.network import first_weights, one_thread
from moses_plugins.reorder.orders import in_order
from moses_plugins.text.clauses import Range, structure_of
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokenize import tokenize_pairs
from moses_plugins.text.tokens import tokens_of

# A larger corpus is sampled, so that training takes minutes whatever its size.
MAX_TOKENS = 3_000_000
_TOKENS_OF_ALL_PASSES = 1_600_000
_FEWEST_PASSES, _MOST_PASSES = 2, 8
_HELD_OUT, _HELD_OUT_SHARE = 1000, 0.05
_FEWEST_HELD_OUT = 50


class _Line(NamedTuple):
    source: str
    target: str
    number: int
    links: str


def learn_reorderer(
    corpus: Iterable[Pair],
    languages: Languages,
    *,
    tokenized: bool = False,
    alignment: StrPath | None = None,
    jobs: int | None = None,
) -> Reorderer:
    """A model that leaves the order alone, unless it does better than that on pairs that it has not learnt from."""
    if alignment and not tokenized:
        raise UserError("an alignment links the tokens of a tokenized corpus; add --tokenized")
    lines = _sample(_numbered(corpus if tokenized else tokenize_pairs(corpus, languages, jobs=jobs), alignment))
    if not lines:
        raise UserError(f"the corpus has no sentence pair with 2 to {2 * MAX_CLAUSE_TOKENS} tokens; check its files")
    held_out = min(_HELD_OUT, max(int(len(lines) * _HELD_OUT_SHARE), _FEWEST_HELD_OUT), len(lines) // 4)
    sources, targets = [line.source for line in lines], untagged_side(line.target for line in lines)
    places = (
        [_given_places(line, alignment) for line in lines] if alignment else _aligned_places(sources, targets, jobs)
    )

    def orders(reorderer: Reorderer, sources: Sequence[str]) -> list[list[int]]:
        return list(map_items(lambda line: reorderer.order(Sentence.from_tokens(line, languages[0])), sources, jobs))

    generator = np.random.default_rng(1)
    tokens = [token for line in sources[held_out:] for token in tokens_of(line)]
    features = frequent_features(Counter(tokens))
    reorderer = Reorderer(languages, features, first_weights(len(features), generator))
    rows = np.array(list(map(reorderer.rows_of, tokens)), np.int32)
    examples = Examples(rows, np.concatenate(places[held_out:]), _clauses(sources[held_out:], languages[0], jobs))
    passes = min(max(round(_TOKENS_OF_ALL_PASSES / len(tokens)), _FEWEST_PASSES), _MOST_PASSES)
    fitter = Fitter(reorderer.weights, passes, generator)
    with one_thread():
        for done in range(passes):
            # Text that is roughly in order aligns better. The held-out pairs keep links that the model had no say in.
            if done == 1 and not alignment:
                moved = orders(reorderer, sources)
                found = _aligned_places(list(map(in_order, sources, moved, strict=True)), targets, jobs)
                restored = [it[np.argsort(order)] for it, order in zip(found, moved, strict=True)]
                examples = examples._replace(places=np.concatenate(restored[held_out:]))
            fitter.one_pass(examples)

    weights = {name: it.astype(np.float16).astype(np.float32) for name, it in reorderer.weights.items()}  # as stored
    reorderer = replace(reorderer, weights=weights)
    agreement = judged(places[:held_out], orders(reorderer, sources[:held_out]))
    return replace(reorderer if agreement.helps else Reorderer(languages), agreement=agreement)


def _numbered(corpus: Iterable[Pair], alignment: StrPath | None) -> Iterator[_Line]:
    for number, (pair, links) in enumerate(zip_longest(corpus, read_lines(alignment) if alignment else ()), 1):
        if alignment and (pair is None or links is None):
            fault = "more" if pair is None else "fewer"
            raise UserError(f"{alignment} has {fault} lines than the corpus; give the alignment of this very corpus")
        yield _Line(pair[0], pair[1], number, links or "")


def _sample(lines: Iterable[_Line]) -> list[_Line]:
    """In random order, and each source once, since a repeat among the held-out pairs would flatter the model."""
    draw = random.Random(1).random
    heap: list[tuple[float, int, _Line]] = []
    sources: set[str] = set()
    total = 0
    for line in lines:
        size = len(tokens_of(line.source))
        if 1 < size <= 2 * MAX_CLAUSE_TOKENS and line.target.strip() and line.source not in sources:
            heappush(heap, (draw(), size, line))
            sources.add(line.source)
            total += size
            while total > MAX_TOKENS:
                _, size, dropped = heappop(heap)
                sources.remove(dropped.source)
                total -= size
    return [line for _, _, line in sorted(heap)]


def _given_places(line: _Line, alignment: StrPath) -> Places:
    lengths = len(tokens_of(line.source)), len(tokens_of(line.target))
    return places_of(parse_links(line.links, lengths, f"{alignment}, line {line.number}"), lengths[0])


def _aligned_places(sources: Sequence[str], target: Side, jobs: int | None) -> list[Places]:
    source = untagged_side(sources)
    links = align(source, target, jobs)
    is_sure = mutual(source, target, links) & (links[0].confidence > MIN_CONFIDENCE)
    return np.split(np.where(is_sure, links[0].partner, np.nan).astype(np.float32), source.starts[1:-1])


def _clauses(sources: Sequence[str], language: str, jobs: int | None) -> list[Range]:
    """As ranges of the tokens of all lines together."""
    found = map_items(lambda line: list(clauses_of(structure_of(Sentence.from_tokens(line, language)))), sources, jobs)
    offsets = accumulate((len(tokens_of(line)) for line in sources), initial=0)
    return [
        (at + start, at + end) for its, at in zip(found, offsets, strict=False) for start, end in its if end - start > 1
    ]
