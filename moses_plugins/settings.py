"""The settings of both plugins, which the command line, recipes and EMS steps share."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path

from moses_plugins.errors import UserError, did_you_mean

SIDES = ("source", "target")
ENGINES = ("moses", "thot")
METHODS = ("default", "paper")
LEXICON_INJECTIONS = ("xml", "lines", "both")
TERM_INJECTIONS = ("xml", "markers")
LIST_KINDS = ("auto", "titles", "glossary")
MAX_SENTENCE_LENGTH = 80
ON, OFF = ("yes", "true", "on"), ("no", "false", "off")


def one_of(*choices: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text not in choices:
            raise UserError(f"'{text}' is not known; {did_you_mean(text, choices)}")
        return text

    return convert


def switch(text: str) -> bool:
    return one_of(*ON, *OFF)(text.lower()) in ON


def encoding_name(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text):
        raise UserError(f"'{text}' is not an encoding; give a name such as euc-jp, gbk or utf-16")
    return text


def probability(text: str) -> float:
    value = number(text)
    if not 0 <= value <= 1:
        raise UserError(f"'{text}' is not between 0 and 1")
    return value


def number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise UserError(f"'{text}' is not a number; write it like 0.6")
    return value


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise UserError(f"'{text}' is not a whole number; write it like 100")
    return int(text)


def positive(text: str) -> int:
    if whole_number(text) == 0:
        raise UserError("'0' is too small; give 1 or more")
    return int(text)


def distortion_limit(text: str) -> int:
    return -1 if text == "-1" else whole_number(text)


def share_or_count(text: str) -> str:
    text = text.replace(" ", "")
    share = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)%", text)
    if not (0 < float(share[1]) <= 100 if share else re.fullmatch("[1-9][0-9]*", text)):
        raise UserError(f"'{text}' is neither a share nor a count; write it like 10% or 5000")
    return text


def term_stages(text: str) -> str:
    """`abc` for `a+b+c`."""
    letters = set(text.lower()) - set("+, ")
    if not letters or not letters <= set("abcd"):
        raise UserError(f"'{text}' does not name stages; combine a, b, c and d, as in a+b+c")
    return "".join(sorted(letters))


@dataclass(frozen=True)
class Cut:
    """Which entries of a ranked lexicon are used. `top` is a share such as `10%`, or a count."""

    top: str = "100%"
    min_score: float | None = None
    all_senses: bool = False

    def options(self) -> str:
        score = "" if self.min_score is None else f" --min-score={self.min_score}"
        return f"--top {share_or_count(self.top)}{score}{' --all-senses' * self.all_senses}"


@dataclass(frozen=True)
class TermScoring:
    """How candidate pairs are found. `samples` is the number of sub-corpora that the paper's method draws."""

    method: str = "default"
    seed: int = 1
    samples: int | None = None
    tagged_source: Path | None = None
    tagged_target: Path | None = None

    def __post_init__(self) -> None:
        one_of(*METHODS)(self.method)

    @property
    def injection(self) -> str:
        """How the method's terms are used, unless the user chooses."""
        return "markers" if self.method == "paper" else "xml"

    @property
    def tagged(self) -> tuple[Path | None, Path | None]:
        return self.tagged_source, self.tagged_target

    def options(self) -> str:
        values = ((field.name.replace("_", "-"), getattr(self, field.name)) for field in fields(self))
        return " ".join(f"--{name} {value}" for name, value in values if value is not None)


@dataclass(frozen=True)
class TermSelection:
    """Which scored pairs are kept. A missing threshold or ratio is the method's own."""

    threshold: float | None = None
    stages: str = "abcd"
    max_ratio: float | None = None

    def __post_init__(self) -> None:
        term_stages(self.stages)

    def options(self) -> str:
        threshold = "" if self.threshold is None else f"--threshold {self.threshold} "
        ratio = f" --max-ratio {self.max_ratio}" if self.max_ratio else ""
        return f"{threshold}--stages {term_stages(self.stages)}{ratio}"


@dataclass(frozen=True, kw_only=True)
class Plugins:
    """All that sets a system apart from the baseline, whether a recipe or `ems add` asked for it.

    Terms are extracted if there is a `scoring`. `markers` joins them, or those of `marked_list`, for the aligner.
    """

    treatments: tuple[str, ...] = ()
    glossaries: tuple[Path, ...] = ()
    lexicon: Path | None = None
    cut: Cut = Cut()
    lexicon_lines: bool = False
    scoring: TermScoring | None = None
    selection: TermSelection = TermSelection()
    markers: bool = False
    marked_list: Path | None = None
    encoding: str = "utf-8"
