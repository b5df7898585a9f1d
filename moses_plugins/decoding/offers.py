"""What the treatments that offer a list have in common."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from moses_plugins.decoding.treatment import Span, Treatment, Use
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import TermMatcher


@dataclass(frozen=True)
class Offers(Treatment):
    """`offers` has a tokenized translation for each source."""

    offers: dict[str, str]

    @cached_property
    def _matcher(self) -> TermMatcher:
        return TermMatcher(source for source, target in self.offers.items() if target.strip())

    @cached_property
    def _has_case(self) -> bool:
        """A list that went through the corpus's lowercaser has lost its capitals."""
        return any(source != source.lower() for source in self.offers)

    def find(self, sentence: Sentence) -> Iterator[Span]:
        for hit in self._matcher.find(sentence if self._has_case else replace(sentence, has_case=False)):
            yield Span(hit.start, hit.end, Use.OFFER, options=[self.offers[hit.term]], is_tokenized=True)
