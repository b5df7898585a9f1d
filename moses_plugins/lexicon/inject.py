"""Cutting a ranked lexicon, and adding it to a corpus as training lines."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Corpus, Pair, write_corpus
from moses_plugins.formats.entries import Entry, usable
from moses_plugins.formats.lines import StrPath
from moses_plugins.settings import MAX_SENTENCE_LENGTH, Cut, share_or_count
from moses_plugins.text.lengths import reason_to_drop
from moses_plugins.text.normalize import fold
from moses_plugins.text.tokenize import tokenize_pairs

ADDED = "added"


def one_sense_each(ranked: Iterable[Entry], exempt: Iterable[Entry] = ()) -> list[Entry]:
    """One sense per domain: a source keeps its best-ranked target. `exempt` entries stay, and beat all others."""
    kept = {(entry.source, entry.target) for entry in exempt}
    seen = {fold(source) for source, _ in kept}
    chosen = []
    for entry in ranked:
        key = fold(entry.source)
        if key not in seen or (entry.source, entry.target) in kept:
            seen.add(key)
            chosen.append(entry)
    return chosen


def cut_lexicon(entries: Sequence[Entry], cut: Cut | None = None) -> list[Entry]:
    """The best entries. A list without scores is taken in its own order, with all its senses."""
    cut, entries = cut or Cut(), usable(entries)
    scored = any(entry.score is not None for entry in entries)
    if cut.min_score is not None and not scored:
        raise UserError("the lexicon has no scores to cut by; run 'lexicon rank' first")
    # A row that someone added to a ranked list has no score, and was surely meant to be used.
    ranked = sorted(entries, key=lambda entry: -math.inf if entry.score is None else -entry.score)
    top = share_or_count(cut.top)
    chosen = ranked[: math.ceil(len(ranked) * Fraction(top[:-1]) / 100) if top.endswith("%") else int(top)]
    if cut.min_score is not None:
        chosen = [entry for entry in chosen if entry.score is None or entry.score >= cut.min_score]
    return one_sense_each(chosen) if scored and not cut.all_senses else chosen


def trainable(lines: Iterable[Pair], max_length: int, counts: Counter[str]) -> Iterator[Pair]:
    """The tokenized lines that Moses would train on. `counts` gets each line's fate."""
    for line in lines:
        reason = reason_to_drop(*line, max_length)
        counts[reason or ADDED] += 1
        if reason is None:
            yield line


def describe_counts(counts: Counter[str]) -> str:
    dropped = [f"{count} with {reason}" for reason, count in counts.items() if reason != ADDED]
    return f"{counts[ADDED]} entries added" + (f"; left out: {', '.join(dropped)}" if dropped else "")


def inject_lexicon(
    entries: Sequence[Entry],
    corpus: Corpus,
    output: StrPath,
    *,
    tokenized: bool = False,
    lowercase: bool = False,
    dictionary: str = "ipadic",
    max_length: int = MAX_SENTENCE_LENGTH,
    protected: Sequence[StrPath] = (),
) -> Counter[str]:
    """Write the corpus and then the entries, raw or tokenized as the corpus is. Returns each entry's fate."""
    pairs = [(entry.source, entry.target) for entry in usable(entries)]
    tokens = tokenize_pairs(pairs, corpus.languages, lowercase=lowercase, dictionary=dictionary)
    counts: Counter[str] = Counter()

    def lines() -> Iterator[Pair]:
        for raw, line in zip(pairs, tokens, strict=True):
            if any(trainable([line], max_length, counts)):
                yield line if tokenized else (raw[0].lower(), raw[1].lower()) if lowercase else raw

    write_corpus(output, corpus.languages, chain(corpus, lines()), [*corpus.paths, *protected])
    return counts
