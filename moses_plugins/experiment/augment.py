"""The plugins applied in this process, for a dry run and for the embedded engine."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.experiment.inputs import Inputs
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.lexicon.annotate import annotate
from moses_plugins.lexicon.inject import trainable
from moses_plugins.settings import TermScoring
from moses_plugins.terms.hints import hint
from moses_plugins.terms.pairs import TermPair, select_terms
from moses_plugins.terms.placeholders import Masker, learn_masker
from moses_plugins.text.tokenize import tokenize_pairs


@dataclass
class Augmenter:
    """Text is tokenized, and lowercased if the recipe says so. Truecasing and BPE need trained models."""

    recipe: Recipe
    inputs: Inputs
    jobs: int
    _scored: dict[TermScoring, list[TermPair]] = field(default_factory=dict)

    @property
    def tokenizer_options(self) -> dict[str, Any]:
        return {"lowercase": self.recipe.casing in ("lowercase", "recase"), "dictionary": self.recipe.dictionary}

    def tokenized(self, pairs: Iterable[Pair]) -> list[Pair]:
        return list(tokenize_pairs(pairs, self.recipe.languages, **self.tokenizer_options, jobs=self.jobs))

    @cached_property
    def uncleaned(self) -> list[Pair]:
        return self.tokenized(self.inputs.corpora["train"])

    @cached_property
    def corpus(self) -> list[Pair]:
        """The training pairs that Moses' cleaning keeps."""
        if not (kept := list(trainable(self.uncleaned, self.recipe.max_sentence_length, Counter()))):
            raise UserError(f"{self.recipe.path}: no training pair is short enough; raise max_sentence_length")
        return kept

    def lexicon_lines(self, system: System, counts: Counter[str]) -> list[Pair]:
        if system.lexicon is None or system.lexicon.inject == "xml":
            return []
        return list(trainable(self._entries(system), self.recipe.max_sentence_length, counts))

    def _entries(self, system: System) -> list[Pair]:
        return self.tokenized((entry.source, entry.target) for entry in self.inputs.entries(system))

    @cached_property
    def _masker(self) -> Masker:
        return learn_masker(self.corpus, self.recipe.languages, self.jobs)

    def masked(self, corpus: list[Pair]) -> list[Pair]:
        return [self._masker.mask_pair(pair)[0] for pair in corpus]

    def test_input(self, system: System, terms: list[Entry]) -> list[str]:
        """With the markup that Moses would get."""
        lines = [source for source, _ in self.tokenized(self.inputs.corpora["test"])]
        if system.lexicon and system.lexicon.inject != "lines":
            lines = annotate(lines, self._entries(system), (source for source, _ in self.corpus), self.jobs)
        if system.terms and system.terms.inject == "xml":
            lines = hint(lines, self.corpus, terms, self._masker, self.jobs)
        return lines

    def terms(self, system: System) -> list[Entry]:
        from moses_plugins.terms.extract import score_terms

        assert system.terms
        scoring = self.inputs.scorings[system.name]
        if scoring not in self._scored:
            self._scored[scoring] = score_terms(
                self.corpus, self.recipe.languages, scoring, tokenized=True, jobs=self.jobs
            )
        return select_terms(self._scored[scoring], self.recipe.languages, system.terms.selection)
