"""A client's glossary, which is obeyed.

An enforced term becomes one symbol that names the entry. Training gets the symbol only where the translation obeys, so
every phrase with it obeys too, and the decoder keeps the term's context. An entry that contradicts training has no
phrase, which leaves the decoder the approved targets alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.formats.entries import Entry, Status
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.text.matching import longest_first
from moses_plugins.text.normalize import escape
from moses_plugins.text.plurals import number_forms
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import TermMatcher
from moses_plugins.text.tokens import join_subwords

# For each source, its "approved" and its "suggested" targets.
type Layer = dict[str, dict[str, list[str]]]


@dataclass(frozen=True)
class Glossary(Treatment):
    """An earlier layer beats a later one. `inflections` has the other number of the targets that training knows."""

    layers: list[Layer]
    inflections: dict[str, list[str]] = field(default_factory=dict)

    changes_training = True

    @classmethod
    def from_entries(cls, glossaries: Sequence[Sequence[Entry]], languages: Languages) -> Self:
        layers, forbidden = [], set()
        for entries in glossaries:
            forbidden |= {(it.source, it.target) for it in entries if it.status is Status.FORBIDDEN}
            layer: Layer = defaultdict(dict)
            for entry in entries:
                if entry.source and entry.target and (entry.source, entry.target) not in forbidden:
                    kind = "suggested" if entry.status is Status.SUGGESTION else "approved"
                    layer[entry.source].setdefault(kind, []).append(" ".join(entry.target.split()))
            layers.append(dict(layer))
        return cls(languages, layers)

    @classmethod
    def learn(cls, material: Material) -> Self:
        """The language model chooses the number, and can do so only between words that it knows."""
        glossary = cls.from_entries(material.glossaries, material.languages)
        if base_language(material.languages[1]) != "en":
            return glossary
        known = {word for _, line in material.corpus for word in join_subwords(line).lower().split()}
        inflections = {}
        for target in (entry.target for entries in material.glossaries for entry in entries):
            _, *others = number_forms(target)
            changed = {form: set(form.lower().split()) ^ set(target.lower().split()) for form in others}
            if usable := [form for form in others if changed[form] <= known]:
                inflections[target] = usable
        return replace(glossary, inflections=inflections)

    @cached_property
    def _matchers(self) -> list[TermMatcher]:
        return [TermMatcher(layer, inflect=base_language(self.languages[0]) == "en") for layer in self.layers]

    def find(self, sentence: Sentence) -> Iterator[Span]:
        is_english = base_language(self.languages[1]) == "en"
        for layer, matcher in zip(self.layers, self._matchers, strict=True):
            hits = longest_first(matcher.find(sentence))
            for hit in hits:
                entry = layer[hit.term]
                targets = entry.get("approved") or entry["suggested"]
                options = [form for target in targets for form in (target, *self.inflections.get(target, ()))]
                others = [form for target in targets for form in number_forms(target)[1:]] if is_english else []
                if "approved" in entry:
                    symbol = escape("_".join(f"⟦{hit.term}→{'/'.join(targets)}⟧".split()))
                    yield Span(hit.start, hit.end, Use.FORCE, [*targets, *others], symbol, options)
                else:
                    yield Span(hit.start, hit.end, Use.OFFER, options=options)
            sentence = sentence.without(hit[:2] for hit in hits)
