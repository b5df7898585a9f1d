"""The records of a comparison, and their JSON form."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from moses_plugins.report.evidence import Evidence
from moses_plugins.report.significance import Difference
from moses_plugins.text.coverage import Coverage

FORMAT_VERSION = 1
METRIC_NAMES = {"bleu": "BLEU", "chrf": "chrF", "ribes": "RIBES", "ter": "TER"}


@dataclass(frozen=True)
class Background:
    """What is known of a system beside its output. `family` and `swept` place it in a sweep.

    An ablation has, in `ablates`, the name of the whole system and the treatment that it lacks.
    """

    family: str | None = None
    swept: Mapping[str, str] = field(default_factory=dict)
    terms: int | None = None
    entries: int | None = None
    coverage: Coverage | None = None
    dev_bleu: float | None = None
    dev_difference: Difference | None = None
    treatments: Sequence[str] = ()
    ablates: tuple[str, str] | None = None


@dataclass(frozen=True)
class SystemOutput:
    """One list of lines for each tuning run."""

    name: str
    runs: Sequence[Sequence[str]]
    background: Background = Background()


@dataclass(frozen=True)
class Score:
    """`spread` is the standard deviation between runs. The baseline has no `difference`."""

    mean: float
    runs: list[float]
    spread: float | None
    difference: Difference | None


@dataclass(frozen=True)
class Example:
    line: int
    gain: float
    source: str
    reference: str
    baseline: str
    output: str
    terms: list[tuple[str, str]]


@dataclass(frozen=True)
class TermChange:
    """In how many more sentences than the baseline a term came out right, averaged over the runs."""

    source: str
    target: str
    change: float


@dataclass(frozen=True)
class Obedience:
    """Of a glossary's `matches` in the source, how many the output has, averaged over the runs.

    `forbidden` counts the forbidden targets that it has, if the glossary forbids any.
    """

    glossary: str
    obeyed: float
    matches: int
    rate: float | None
    forbidden: float | None = None


@dataclass(frozen=True)
class Intact:
    """Of the `sentences` with a value, in how many all values arrive, averaged over the runs."""

    intact: float
    sentences: int
    rate: float | None


@dataclass
class SystemResult:
    """`p_value` and `verdict` belong to the first metric, and are corrected for the number of systems.

    For an ablation, `worth` is the BLEU that the whole system has more.
    """

    name: str
    scores: dict[str, Score]
    length_ratio: float | None
    background: Background
    p_value: float | None = None
    verdict: str = "baseline"
    best_of_sweep: bool = False
    worth: Difference | None = None
    obedience: list[Obedience] = field(default_factory=list)
    values: Intact | None = None
    term_accuracy: float | None = None
    fixed: list[TermChange] = field(default_factory=list)
    broken: list[TermChange] = field(default_factory=list)
    gained: list[Example] = field(default_factory=list)
    lost: list[Example] = field(default_factory=list)


@dataclass
class Comparison:
    """The baseline is the first system. `terms` has each known term with its count in the test set."""

    systems: list[SystemResult]
    signatures: dict[str, str]
    settings: dict[str, Any]
    terms: list[tuple[str, str, int]] = field(default_factory=list)
    inputs: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    engine: str | None = None
    warnings: list[str] = field(default_factory=list)
    evidence: Evidence | None = field(default=None, repr=False)

    def as_json(self) -> dict[str, Any]:
        """Without the terms and the sentences, which only the page has."""
        from importlib.metadata import version

        from moses_plugins import __version__

        record = asdict(replace(self, terms=[], evidence=None))
        del record["terms"], record["evidence"]
        for system in record["systems"]:
            system.update({name: score["mean"] for name, score in system["scores"].items()}, **system.pop("background"))
        versions = {"moses_plugins": __version__, "sacrebleu": version("sacrebleu")}
        return {"format_version": FORMAT_VERSION, **record, "versions": versions}
