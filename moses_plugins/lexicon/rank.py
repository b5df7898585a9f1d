"""Ranking a lexicon for a domain."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.lexicon.scorers import PAPER_BETA, default_scorer, paper_scorer
from moses_plugins.lexicon.seeds import choose_seeds, find_seeds
from moses_plugins.settings import METHODS, one_of


def rank_lexicon(
    entries: Sequence[Entry],
    languages: Languages,
    *,
    seeds: Sequence[Entry] | None = None,
    corpus: Iterable[Pair] | None = None,
    tokenized: bool = False,
    method: str = "default",
    beta: float | None = None,
    notify: Callable[[str], None] = lambda message: None,
    jobs: int | None = None,
) -> list[Entry]:
    """Every entry with a score, best first. The domain is that of `seeds`, or of the training `corpus`."""
    if not entries:
        raise UserError("the lexicon has no entries; make one with 'lexicon extract'")
    if beta is not None and (method != "paper" or beta <= 0):
        raise UserError("beta is a positive number that belongs to the published method; add --method paper")
    if seeds is not None and corpus is None:
        chosen = find_seeds(entries, seeds, languages, notify)
    elif corpus is not None and seeds is None:
        chosen = choose_seeds(entries, corpus, languages, notify, tokenized=tokenized, jobs=jobs)
        notify(f"{len(chosen)} seeds from the corpus, such as {', '.join(entries[i].source for i in chosen[:5])}")
    else:
        raise UserError("ranking needs a domain; give either seeds or a corpus")
    vector = np.zeros(len(entries))
    vector[chosen] = 1
    if one_of(*METHODS)(method) == "paper":
        scores = paper_scorer(entries, languages, beta or PAPER_BETA, jobs)(vector)
    else:
        scores = default_scorer(entries, languages, jobs)(vector)
    return [replace(entries[index], score=float(scores[index])) for index in np.argsort(-scores, kind="stable")]
