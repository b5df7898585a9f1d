"""A recipe: the corpora, the shared settings and the systems to compare."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from pathlib import Path

from moses_plugins import settings
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import Languages
from moses_plugins.settings import Cut, TermScoring, TermSelection

PARTS = ("train", "dev", "test")
_AUTO = "auto"
_TUNING_RUNS = {"moses": 3, "thot": 1}


@dataclass(frozen=True)
class LexiconPlugin:
    """Without `seeds`, they are chosen from the training corpus."""

    files: tuple[Path, ...]
    seeds: Path | None = None
    method: str = "default"
    kind: str = "auto"
    encoding: str = "utf-8"
    inject: str = _AUTO
    cut: Cut = Cut()


@dataclass(frozen=True)
class TermsPlugin:
    """With a `glossary`, its entries are used and nothing is extracted."""

    scoring: TermScoring = TermScoring()
    selection: TermSelection = TermSelection()
    glossary: Path | None = None
    inject: str = _AUTO
    encoding: str = "utf-8"


@dataclass(frozen=True)
class System:
    """`family` is the name in the recipe, and `swept` holds this member's values of its lists."""

    family: str
    swept: Mapping[str, str] = field(default_factory=dict)
    lexicon: LexiconPlugin | None = None
    terms: TermsPlugin | None = None

    @property
    def name(self) -> str:
        return " ".join([self.family, *(f"{key}={value}" for key, value in self.swept.items())])

    @property
    def folder_name(self) -> str:
        return re.sub(r"[^\w.+-]+", "-", self.name.replace("%", "pct")).strip(".-")[:60] or "system"

    def with_injections(self, reads_xml: bool) -> System:
        """Unless the recipe chooses, the papers' methods and Thot work through the training corpus."""
        lexicon, terms = self.lexicon, self.terms
        if lexicon and lexicon.inject == _AUTO:
            lexicon = replace(lexicon, inject="xml" if reads_xml and lexicon.method != "paper" else "lines")
        if terms and terms.inject == _AUTO:
            terms = replace(terms, inject=terms.scoring.injection if reads_xml else "markers")
        return replace(self, lexicon=lexicon, terms=terms)


@dataclass(frozen=True)
class Recipe:
    """The baseline is the first system. Where `engine` is None, `run` chooses; see also `for_engine`."""

    path: Path
    languages: Languages
    corpora: Mapping[str, Path]
    work_dir: Path
    systems: Sequence[System]
    ems: Mapping[str, str]
    encoding: str = "utf-8"
    train_pairs: str = "100%"
    casing: str = "truecase"
    dictionary: str = "ipadic"
    bpe: int = 0
    engine: str | None = None
    aligner: str | None = None
    max_sentence_length: int = settings.MAX_SENTENCE_LENGTH
    distortion_limit: int = 6
    pop_limit: int = 400
    tuning_runs: int | None = None
    tuning_iterations: int = 15

    @property
    def has_sweep(self) -> bool:
        """Then dev is translated too, since the best of a sweep is chosen there."""
        return any(system.swept for system in self.systems)

    def for_engine(self, engine: str) -> Recipe:
        """With the defaults that depend on the engine."""
        systems = [system.with_injections(reads_xml=engine == "moses") for system in self.systems]
        runs = _TUNING_RUNS[engine] if self.tuning_runs is None else self.tuning_runs
        return replace(self, systems=systems, tuning_runs=runs)

    def training_pairs(self, corpus: Iterable[Pair]) -> Iterator[Pair]:
        """A count takes the first pairs. A share is spread evenly, since many corpora are sorted by topic."""
        if not self.train_pairs.endswith("%"):
            return islice(corpus, int(self.train_pairs))
        kept, of = (Fraction(self.train_pairs[:-1]) / 100).as_integer_ratio()
        return (pair for index, pair in enumerate(corpus) if index * kept % of < kept)

    def folder(self, system: System) -> Path:
        return self.work_dir / "systems" / system.folder_name
