"""A recipe: the corpora, the shared settings and the systems to compare."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from pathlib import Path

from moses_plugins.decoding.treatments import SWITCHES, chosen_treatments
from moses_plugins.engines.interface import Setup
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.glossary import GlossaryFile
from moses_plugins.formats.languages import Languages
from moses_plugins.settings import Cut, TermScoring, TermSelection

PARTS = ("train", "dev", "test")
_TUNING_RUNS = {"moses": 3, "thot": 1}


@dataclass(frozen=True)
class LexiconPlugin:
    """Without `seeds`, they are chosen from the training corpus."""

    files: tuple[Path, ...]
    seeds: Path | None = None
    method: str = "default"
    kind: str = "auto"
    encoding: str = "utf-8"
    inject: str = "xml"
    cut: Cut = Cut()


@dataclass(frozen=True)
class TermsPlugin:
    """With a `marked_list`, its entries get the markers and nothing is extracted."""

    scoring: TermScoring = TermScoring()
    selection: TermSelection = TermSelection()
    inject: str = "xml"
    marked_list: GlossaryFile | None = None


@dataclass(frozen=True)
class System:
    """`family` is the name in the recipe, and `swept` holds this member's values of its lists.

    An ablation has, in `ablates`, the name of the whole system and the treatment that it lacks.
    """

    family: str
    swept: Mapping[str, str] = field(default_factory=dict)
    lexicon: LexiconPlugin | None = None
    terms: TermsPlugin | None = None
    glossaries: tuple[GlossaryFile, ...] = ()
    switches: Mapping[str, bool] = field(default_factory=dict)
    distortion_limit: int | None = None
    ablates: tuple[str, str] | None = None

    @property
    def name(self) -> str:
        return " ".join([self.family, *(f"{key}={value}" for key, value in self.swept.items())])

    @property
    def folder_name(self) -> str:
        name, treatment = self.ablates or (self.name, "")
        folder = re.sub(r"[^\w.+-]+", "-", name.replace("%", "pct")).strip(".-")[:60] or "system"
        return f"{folder}-without-{treatment}" if treatment else folder

    def treatments(self, languages: Languages) -> tuple[str, ...]:
        lists = {
            "glossary": self.glossaries,
            "terms": self.terms and self.terms.inject == "xml",
            "lexicon": self.lexicon and self.lexicon.inject != "lines",
        }
        return chosen_treatments([name for name, used in lists.items() if used], self.switches, languages)

    def ablations(self, languages: Languages) -> Iterator[System]:
        """One for each treatment, unless that leaves none: the baseline shows what a lone treatment is worth."""
        treatments = self.treatments(languages)
        for left_out in treatments if len(treatments) > 1 else ():
            yield System(
                f"{self.name} without {left_out.replace('_', ' ')}",
                lexicon=None if left_out == "lexicon" else self.lexicon,
                terms=None if left_out == "terms" else self.terms,
                glossaries=() if left_out == "glossary" else self.glossaries,
                switches={name: name in treatments and name != left_out for name in SWITCHES},
                distortion_limit=self.distortion_limit,
                ablates=(self.name, left_out),
            )


@dataclass(frozen=True, kw_only=True)
class Recipe(Setup):
    """The baseline is the first system. Where `engine` is None, `run` chooses; see also `for_engine`."""

    corpora: Mapping[str, Path]
    systems: Sequence[System]
    encoding: str = "utf-8"
    train_pairs: str = "100%"
    engine: str | None = None

    @property
    def has_sweep(self) -> bool:
        """Then dev is translated too, since the best of a sweep is chosen there."""
        return any(system.swept for system in self.systems)

    def for_engine(self, engine: str) -> Recipe:
        """With the default that depends on the engine."""
        return replace(self, tuning_runs=_TUNING_RUNS[engine] if self.tuning_runs is None else self.tuning_runs)

    def with_ablations(self) -> Recipe:
        return replace(self, systems=[it for whole in self.systems for it in (whole, *whole.ablations(self.languages))])

    def training_pairs(self, corpus: Iterable[Pair]) -> Iterator[Pair]:
        """A count takes the first pairs. A share is spread evenly, since many corpora are sorted by topic."""
        if not self.train_pairs.endswith("%"):
            return islice(corpus, int(self.train_pairs))
        kept, of = (Fraction(self.train_pairs[:-1]) / 100).as_integer_ratio()
        return (pair for index, pair in enumerate(corpus) if index * kept % of < kept)

    def folder(self, system: System) -> Path:
        return self.work_dir / "systems" / system.folder_name
