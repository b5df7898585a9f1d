"""The interface of a treatment: it learns from the corpus, and finds spans in a sentence."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from inspect import getmembers
from typing import ClassVar, NamedTuple, Self

from moses_plugins.alignment.links import Link
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.text.matching import longest_first
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import Hit, allot


class Use(Enum):
    """What the decoder does with a span."""

    READ = auto()  # it reads the symbol instead, and is free
    OFFER = auto()  # the translations compete with its phrases
    FORCE = auto()  # it takes one of the translations
    BAN = auto()  # only in training: the symbol takes the translation away from the words
    HIDE = auto()  # it carries the symbol over, which is then exchanged for the one translation


class Span(NamedTuple):
    """Characters of a sentence, and what becomes of them.

    `translations` are as the finished text must have them. `options` are what the decoder is given, as plain text
    unless `is_tokenized`; without any, it gets the translations. `symbol` stands in for the span's tokens.
    """

    start: int
    end: int
    use: Use
    translations: Sequence[str] = ()
    symbol: str = ""
    options: Sequence[str] = ()
    is_tokenized: bool = False

    @property
    def is_binding(self) -> bool:
        return self.use in (Use.FORCE, Use.HIDE)


@dataclass(frozen=True)
class Material:
    """What treatments learn from. `corpus` can be read many times, and `lexicon` is tokenized like it."""

    corpus: Iterable[Pair]
    languages: Languages
    glossaries: Sequence[Sequence[Entry]] = ()
    terms: Iterable[Entry] = ()
    lexicon: Iterable[Pair] = ()
    jobs: int | None = None


@dataclass(frozen=True)
class Treatment(ABC):
    """Its fields are all that it has learnt, and are stored as JSON."""

    languages: Languages

    # Whether its symbols must be in the training corpus, and whether also on the target side.
    changes_training: ClassVar[bool] = False
    hides: ClassVar[bool] = False

    def __getstate__(self) -> dict[str, object]:
        """A pickle has the matchers too, which take far longer to build than to load."""
        for name, member in getmembers(type(self)):
            if isinstance(member, cached_property):
                getattr(self, name)
        return self.__dict__

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return True

    @classmethod
    @abstractmethod
    def learn(cls, material: Material) -> Self: ...

    @abstractmethod
    def find(self, sentence: Sentence) -> Iterable[Span]:
        """The spans may overlap. What a treatment of higher precedence has taken is blanked."""

    def find_in_training(self, sentence: Sentence) -> Iterable[Span]:
        return self.find(sentence)

    def find_in_pair(
        self, source: Sentence, target: Sentence, links: Sequence[Link]
    ) -> Iterator[tuple[Span, Span | None]]:
        """Each span of a training pair, with its translation's place if it is there. The aligner breaks ties."""
        spans = longest_first(self.find_in_training(source))

        def linked(index: int, hit: Hit) -> int:
            start, end = spans[index][:2]
            return sum(start <= source.starts[i] < end and hit.start <= target.starts[j] < hit.end for i, j in links)

        hits = allot(
            [span.translations if span.is_binding or span.use is Use.BAN else () for span in spans], target, linked
        )
        for index, span in enumerate(spans):
            hit = hits.get(index)
            yield span, None if hit is None else span._replace(start=hit.start, end=hit.end)

    def find_in_target(self, sentence: Sentence) -> Iterable[Span]:
        """What would probably have been hidden in a translation whose source we do not have."""
        return ()
