"""A client's glossary, which is obeyed.

An enforced term becomes one symbol that names the entry. Training gets the symbol only where the translation obeys, so
every phrase with it obeys too, and the decoder keeps the term's context. An entry that contradicts training has no
phrase, which leaves the decoder the approved targets alone. A forbidden translation gets a symbol in training
that no input has, so the words lose the phrases that lead to it.
"""

import json
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, cast

from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.formats.status import Status
from moses_plugins.text.matching import longest_first
from moses_plugins.text.normalize import escape, single_spaced
from moses_plugins.text.plurals import number_forms
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import Hit, TermMatcher
from moses_plugins.text.tokens import join_subwords

# A source's "approved", "suggested" and "forbidden" targets.
type Targets = dict[str, list[str]]
type Layer = Mapping[str, Targets]

_BANNED = "⟦forbidden⟧"
_ORDER = {Status.FORBIDDEN: 0, Status.PREFERRED: 1}


@dataclass(frozen=True)
class _PackedLayer(Mapping[str, Targets]):
    """One string for each source takes a third of the memory of its dict and lists."""

    packed: dict[str, str]

    def __getitem__(self, source: str) -> Targets:
        targets: Targets = json.loads(self.packed[source])
        return targets

    def __iter__(self) -> Iterator[str]:
        return iter(self.packed)

    def __len__(self) -> int:
        return len(self.packed)


@dataclass(frozen=True)
class Glossary(Treatment):
    """An earlier layer beats a later one. `inflections` has the other number of the targets that training knows."""

    layers: list[Layer]
    inflections: dict[str, list[str]] = field(default_factory=dict)

    changes_training = True

    def __post_init__(self) -> None:
        pack = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode
        self.layers[:] = [
            _PackedLayer({source: pack(it) for source, it in layer.items()}) if isinstance(layer, dict) else layer
            for layer in self.layers
        ]

    @classmethod
    def from_entries(cls, glossaries: Sequence[Sequence[Entry]], languages: Languages) -> Self:
        """What one layer forbids, no later one can approve."""
        layers: list[dict[str, Targets]] = []
        forbidden: dict[str, list[str]] = defaultdict(list)
        for entries in glossaries:
            layer: dict[str, Targets] = {}
            layers.append(layer)
            for entry in sorted(entries, key=lambda entry: _ORDER.get(entry.status, len(_ORDER))):
                source, target = single_spaced(entry.source), single_spaced(entry.target)
                if source and target and entry.status is Status.FORBIDDEN:
                    forbidden[source].append(target)
                elif source and target and target not in forbidden.get(source, ()):
                    kind = "suggested" if entry.status is Status.SUGGESTION else "approved"
                    layer.setdefault(source, {}).setdefault(kind, []).append(target)
        layers += [{}] * bool(forbidden)  # a source that is only forbidden something yields to every other entry
        for source, targets in forbidden.items():
            layer = next((layer for layer in layers if source in layer), layers[-1])
            layer.setdefault(source, {})["forbidden"] = targets
        return cls(languages, list(layers))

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

    def with_entries(self, entries: Layer) -> Self:
        """Each takes the place of its source's entry, unless that has an approved target."""
        layers: list[Layer] = [
            ChainMap(
                {term: it for term, it in entries.items() if term in layer and "approved" not in layer[term]},
                cast(dict[str, Targets], layer),
            )
            for layer in self.layers
        ]
        changed = replace(self, layers=layers)
        vars(changed)["_matchers"] = self._matchers  # the sources are the same
        return changed

    @cached_property
    def has_bans(self) -> bool:
        return any("forbidden" in entry for layer in self.layers for entry in layer.values())

    @cached_property
    def _matchers(self) -> list[TermMatcher]:
        return [TermMatcher(layer, inflect=base_language(self.languages[0]) == "en") for layer in self.layers]

    def matches(self, sentence: Sentence) -> Iterator[tuple[Hit, Targets]]:
        for layer, matcher in zip(self.layers, self._matchers, strict=True):
            hits = longest_first(matcher.find(sentence))
            yield from ((hit, layer[hit.term]) for hit in hits)
            sentence = sentence.without(hit[:2] for hit in hits)

    def forms(self, targets: Sequence[str]) -> list[str]:
        """The targets, and then all that counts as one of them."""
        is_english = base_language(self.languages[1]) == "en"
        return [*targets, *(form for target in targets if is_english for form in number_forms(target)[1:])]

    def find(self, sentence: Sentence) -> Iterator[Span]:
        return (self._span(hit, entry) for hit, entry in self.matches(sentence))

    def find_in_training(self, sentence: Sentence) -> Iterator[Span]:
        for hit, entry in self.matches(sentence):
            if "forbidden" in entry and "approved" not in entry:
                yield Span(hit.start, hit.end, Use.BAN, self.forms(entry["forbidden"]), _BANNED)
            else:
                yield self._span(hit, entry)

    def _span(self, hit: Hit, entry: Targets) -> Span:
        targets = entry.get("approved") or entry.get("suggested", [])
        options = [form for target in targets for form in (target, *self.inflections.get(target, ()))]
        if "approved" not in entry:
            return Span(hit.start, hit.end, Use.OFFER if options else Use.READ, options=options)
        symbol = escape("_".join(f"⟦{hit.term}→{'/'.join(targets)}⟧".split()))
        return Span(hit.start, hit.end, Use.FORCE, self.forms(targets), symbol, options)
