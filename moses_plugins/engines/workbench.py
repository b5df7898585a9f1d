"""The preprocessing that EMS would do, in this process: for a dry run and for the embedded engine."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from moses_plugins import __version__
from moses_plugins.decoding.masking import Masker
from moses_plugins.decoding.pipeline import Pipeline, Prepared
from moses_plugins.decoding.treatment import Material
from moses_plugins.decoding.treatments import REORDER, masking
from moses_plugins.engines.interface import Conditions, Job
from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import name_for
from moses_plugins.lexicon.inject import trainable
from moses_plugins.parallel import map_items
from moses_plugins.reorder.orders import Order, in_order
from moses_plugins.settings import TermScoring
from moses_plugins.terms.pairs import TermPair, select_terms
from moses_plugins.text.tokenize import tokenize_pairs

if TYPE_CHECKING:
    from moses_plugins.reorder.model import Reorderer


@dataclass
class Workbench:
    """Text is tokenized, and lowercased if the setup says so. Truecasing and BPE need trained models."""

    conditions: Conditions
    _scored: dict[TermScoring, list[TermPair]] = field(default_factory=dict)
    _maskers: dict[object, Masker] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._setup, self._cores = self.conditions.setup, self.conditions.cores

    @property
    def tokenizer_options(self) -> dict[str, Any]:
        return {"lowercase": self._setup.casing in ("lowercase", "recase"), "dictionary": self._setup.dictionary}

    def tokenized(self, pairs: Iterable[Pair]) -> list[Pair]:
        return list(tokenize_pairs(pairs, self._setup.languages, **self.tokenizer_options, jobs=self._cores))

    @cached_property
    def uncleaned(self) -> list[Pair]:
        return self.tokenized(self.conditions.corpora["train"])

    @cached_property
    def corpus(self) -> list[Pair]:
        """The training pairs that Moses' cleaning keeps."""
        if not (kept := list(trainable(self.uncleaned, self._setup.max_sentence_length, Counter()))):
            raise UserError(f"{self._setup.path}: no training pair is short enough; raise max_sentence_length")
        return kept

    def lexicon(self, job: Job) -> list[Pair]:
        return self.tokenized((entry.source, entry.target) for entry in job.entries)

    def lexicon_lines(self, job: Job, counts: Counter[str]) -> list[Pair]:
        lines = self.lexicon(job) if job.plugins.lexicon_lines else []
        return list(trainable(lines, self._setup.max_sentence_length, counts))

    def terms(self, job: Job) -> list[Entry]:
        from moses_plugins.terms.extract import score_terms

        scoring, languages = job.plugins.scoring, self._setup.languages
        assert scoring
        if scoring not in self._scored:
            self._scored[scoring] = score_terms(self.corpus, languages, scoring, tokenized=True, jobs=self._cores)
        return select_terms(self._scored[scoring], languages, job.plugins.selection, single_words=False)

    def pipeline(self, job: Job, terms: list[Entry]) -> Pipeline:
        names, languages = job.plugins.treatments, self._setup.languages
        glossaries = [read_entries(path, languages) for path in job.plugins.glossaries]
        lexicon = self.lexicon(job) if "lexicon" in names else []
        material = Material(self.corpus, languages, glossaries, terms, lexicon, self._cores)
        if (key := (masking(names), job.plugins.glossaries)) not in self._maskers:
            self._maskers[key] = Masker.learn(material, names)
        return Pipeline.learn(material, names, self._maskers[key], self._reorderer if REORDER in names else None)

    @cached_property
    def _reorderer(self) -> Reorderer:
        """Kept in the working folder, so that the next run finds it."""
        from moses_plugins.reorder.model import read_reorderer
        from moses_plugins.reorder.training import learn_reorderer

        languages = self._setup.languages
        path = self._setup.work_dir / "inputs" / f"word-order-{name_for([[__version__, *languages], *self.corpus])}"
        if not path.exists():
            learn_reorderer(self.corpus, languages, tokenized=True, jobs=self._cores).write(path)
        return read_reorderer(path)

    def reordered(self, pipeline: Pipeline, corpus: list[Pair]) -> tuple[list[Pair], list[Order]]:
        """The corpus for the aligner, and its orders if the pipeline reorders."""
        if not pipeline.reorderer:
            return corpus, []
        orders = list(map_items(lambda pair: pipeline.order(pair[0]), corpus, self._cores))
        return [(in_order(pair[0], order), pair[1]) for pair, order in zip(corpus, orders, strict=True)], orders

    def prepared(self, pipeline: Pipeline, part: str) -> list[Prepared]:
        raw = list(self.conditions.corpora[part])
        return list(pipeline.prepare_all((line for line, _ in self.tokenized(raw)), (line for line, _ in raw)))
