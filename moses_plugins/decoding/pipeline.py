"""The one way to the decoder and back: learn from the corpus, prepare a sentence, finish its translation."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from moses_plugins.decoding.copies import NAME
from moses_plugins.decoding.finishing import Demand, finished
from moses_plugins.decoding.masking import Masker, as_text
from moses_plugins.decoding.spans import settled
from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.decoding.treatments import REORDER, RULES, TREATMENTS, chosen_treatments, treatment_class
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry, usable
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.reorder.orders import Order, ranks_of
from moses_plugins.text.normalize import single_spaced
from moses_plugins.text.offsets import carrier
from moses_plugins.text.sentence import Place, Sentence
from moses_plugins.text.tokenize import tokenizer
from moses_plugins.text.tokens import without_marks
from moses_plugins.text.width import widened

if TYPE_CHECKING:
    from moses_plugins.reorder.model import Reorderer

_UNSEEN = "⟦copy⟧"


@dataclass(frozen=True, slots=True)
class Unit:
    """Source tokens, and the tokenized translations that go with `use`."""

    source: str
    use: Use = Use.READ
    options: Sequence[str] = ()


@dataclass(frozen=True)
class Prepared:
    """A sentence for any engine, and what its translation must have.

    For each token of the units, `places` has the characters of `sentence` that it stands for.
    """

    units: list[Unit]
    demands: list[Demand]
    sentence: Sentence
    places: list[Place]

    def finish(self, translation: str) -> str:
        """The detokenized `translation`, with terms and values written as they were given."""
        return finished(translation, self.demands)


@dataclass(frozen=True)
class Pipeline:
    """`treatments` are those that leave training alone; the others are the masker's."""

    masker: Masker
    treatments: Mapping[str, Treatment] = field(default_factory=dict)
    reorderer: Reorderer | None = None

    @classmethod
    def learn(
        cls,
        material: Material,
        names: Collection[str],
        masker: Masker | None = None,
        reorderer: Reorderer | None = None,
    ) -> Pipeline:
        """A `masker` or a `reorderer` that is given is not learnt again."""
        masker = masker or Masker.learn(material, names)
        if REORDER in names and not reorderer:
            from moses_plugins.reorder.training import learn_reorderer

            reorderer = learn_reorderer(material.corpus, material.languages, tokenized=True, jobs=material.jobs)
        if reorderer and "terms" not in names:  # terms that only get markers have no spans
            reorderer = reorderer.keeping(term.source for term in usable(material.terms))
        classes = {name: treatment_class(name) for name in names if name != REORDER}
        others = {name: kind.learn(material) for name, kind in classes.items() if not kind.changes_training}
        return cls(masker, others, reorderer)

    @cached_property
    def all_treatments(self) -> dict[str, Treatment]:
        """In order of precedence."""
        active = {**self.masker.treatments, **self.treatments}
        return {name: active[name] for name in TREATMENTS if name in active}

    def order(self, line: str) -> Order:
        """That in which `prepare` puts a line's tokens. Training must get the same."""
        sentence = self.masker.sentence(line, 0)
        return self._order(sentence, self._spans(sentence))

    def prepare(
        self, line: str, original: str | None = None, copied: Sequence[Place] = (), whole: Sequence[Place] = ()
    ) -> Prepared:
        """`line` is tokenized like the corpus. Its `original` says how values were spaced and terms capitalized.

        Places in the original can be `copied` to the translation, or only kept `whole` in reordering.
        """
        sentence, text = self.masker.sentence(line, 0, original), original or ""
        copies: list[Span] = []
        if copied or whole:
            carry = carrier(text, sentence.text)
            copies = [self._copy(carry(place), text[slice(*place)]) for place in copied]
            whole = list(map(carry, whole))
        spans = [
            span._replace(translations=[widened(span.translations[0], self.masker.wide)])
            if span.use is Use.HIDE and not any(span.start <= it.start < span.end for it in copies)
            else span
            for span in self._spans(sentence, [span for span in copies if span.start < span.end])
        ]
        ranks = ranks_of(self._order(sentence, spans, whole))
        moved = sorted(sentence.pieces([span[:2] for span in spans]), key=lambda piece: ranks[piece.origin])
        units, places = [], []
        for index, group in groupby(moved, lambda piece: piece.place):
            pieces = list(group)
            tokens = " ".join(as_text(piece.token) if self.masker.treatments else piece.token for piece in pieces)
            units.append(Unit(tokens) if index is None else self._unit(spans[index], tokens))
            if index is not None and spans[index].symbol:
                places += [spans[index][:2]] * len(spans[index].symbol.split())
            else:
                places += [sentence.place_of(piece.origin, piece.origin + 1) for piece in pieces]
        return Prepared(units, [self._demand(span) for span in spans if span.is_binding], sentence, places)

    def with_glossary(self, glossary: Treatment) -> Pipeline:
        """An entry that training had keeps its phrases. Any other has a new symbol, which leaves only its targets."""
        return replace(self, treatments={**self.treatments, "glossary": glossary})

    def _copy(self, place: Place, text: str) -> Span:
        if "names" in self.masker.treatments:
            return Span(*place, Use.HIDE, [single_spaced(text)], NAME)
        return Span(*place, Use.FORCE, [single_spaced(text)], _UNSEEN)

    def _spans(self, sentence: Sentence, given: Sequence[Span] = ()) -> list[Span]:
        return settled(sentence, [lambda _: given, *(treatment.find for treatment in self.all_treatments.values())])

    def _order(self, sentence: Sentence, spans: Sequence[Span], whole: Sequence[Place] = ()) -> Order:
        if self.reorderer is None:
            return range(len(sentence.tokens))
        return self.reorderer.order(sentence, [*whole, *(span[:2] for span in spans)])

    def prepare_all(self, lines: Iterable[str], originals: Iterable[str] = ()) -> Iterator[Prepared]:
        remaining = iter(originals)
        return (self.prepare(line, next(remaining, None)) for line in lines)

    def _unit(self, span: Span, tokens: str) -> Unit:
        options = span.options or span.translations
        if options and not span.is_tokenized:
            tokenize = tokenizer(self.masker.languages[1], side="target")
            options = [without_marks(tokenize(option)) for option in options]
        if not self.masker.has_case[1]:
            options = [option.lower() for option in options]
        return Unit(span.symbol or tokens, span.use, list(dict.fromkeys(options)))

    def _demand(self, span: Span) -> Demand:
        has_capitals = self.masker.has_case[1] and base_language(self.masker.languages[1]) not in UNSPACED
        return Demand(
            list(span.translations), is_word=span.use is Use.FORCE and span.symbol != _UNSEEN and has_capitals
        )


def learn_pipeline(
    corpus: Iterable[Pair],
    languages: Languages,
    *,
    glossaries: Sequence[Sequence[Entry]] = (),
    terms: Sequence[Entry] = (),
    lexicon: Sequence[Pair] = (),
    switches: Mapping[str, bool] | None = None,
    jobs: int | None = None,
) -> Pipeline:
    """From a tokenized corpus, with a lexicon that is tokenized alike. The rules are on, and `reorder` is off."""
    switches = dict.fromkeys(RULES, True) | dict(switches or {})
    lists = [name for name, given in (("glossary", glossaries), ("terms", terms), ("lexicon", lexicon)) if given]
    material = Material(rereadable(corpus), languages, glossaries, terms, lexicon, jobs)
    return Pipeline.learn(material, chosen_treatments(lists, switches, languages))


def learn_masker(corpus: Iterable[Pair], languages: Languages, jobs: int | None = None) -> Masker:
    """The placeholders for values, dates and names."""
    names = chosen_treatments((), dict.fromkeys(RULES, True), languages)
    return Masker.learn(Material(rereadable(corpus), languages, jobs=jobs), names)


def rereadable(corpus: Iterable[Pair]) -> Iterable[Pair]:
    return list(corpus) if isinstance(corpus, Iterator) else corpus
