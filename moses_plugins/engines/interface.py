"""What an engine is given, and what it leaves of a system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from moses_plugins.alignment.links import Link
from moses_plugins.decoding.pipeline import Prepared
from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Corpus, Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.settings import MAX_SENTENCE_LENGTH, Plugins

type Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, kw_only=True)
class Setup:
    """How systems are trained. `path` is the file that says so, for messages."""

    path: Path
    languages: Languages
    work_dir: Path
    ems: Mapping[str, str]
    casing: str = "truecase"
    dictionary: str = "ipadic"
    bpe: int = 0
    aligner: str | None = None
    max_sentence_length: int = MAX_SENTENCE_LENGTH
    distortion_limit: int = 6
    pop_limit: int = 400
    tuning_runs: int | None = None
    tuning_iterations: int = 15

    @property
    def tuning_seeds(self) -> Sequence[int]:
        return range(1, max(self.tuning_runs or 0, 1) + 1)


@dataclass(frozen=True)
class Conditions:
    """What the systems of a comparison share.

    `corpora`, all in one folder, has train, dev and test; "tuning", which is dev without its longest lines; and
    "dev pieces" and "test pieces", which are what an engine translates.
    """

    setup: Setup
    corpora: Mapping[str, Corpus]
    translates_dev: bool
    cores: int


@dataclass(frozen=True)
class Job:
    """One system to train. `entries` are the cut of its lexicon."""

    name: str
    folder: Path
    plugins: Plugins
    entries: Sequence[Entry] = ()
    distortion_limit: int | None = None


@dataclass(frozen=True)
class Trained:
    """Finished translations for each tuning run, and the source-side text as the engine saw it.

    `model` is whatever the engine needs to translate again. `uncleaned` is the tokenized corpus, and
    `training_source` what cleaning left of it, without the lexicon.
    """

    model: dict[str, Any]
    test: list[Path]
    dev: list[Path]
    uncleaned: Iterable[Pair]
    training_source: Iterable[str]
    test_source: Iterable[str]
    lexicon_source: Iterable[str]
    notes: list[str]


class Engine(Protocol):
    def terms(self, job: Job) -> list[Entry]:
        """Extract the system's terms from the training corpus."""

    def train(self, job: Job, terms: list[Entry]) -> Trained:
        """`terms` are those that were extracted, or given to be marked."""


class Exported(NamedTuple):
    """What an engine says of a system whose models it has written into a folder.

    `decoder` is what it needs to start. `before` and `after` are shell commands. `corpus` is the stem of training text.
    """

    decoder: dict[str, Any]
    before: list[str]
    after: list[str]
    pipeline: Path | None
    corpus: str


class Decoded(NamedTuple):
    """`links` go from the tokens of the prepared sentence to `words`. The `unknown` ones were passed through."""

    words: list[str]
    links: list[Link]
    unknown: list[str]


class DecoderError(UserError):
    """The decoder is no longer running."""


class Decoder(Protocol):
    def submit(self, sentences: Sequence[Prepared]) -> list[Future[Decoded]]:
        """Any thread may call this."""

    def alternatives(self, sentence: Prepared) -> list[Decoded]:
        """The best translations, the best first."""

    def close(self) -> None: ...
