"""The training side of the pipeline: text gets the symbols that the input will have."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice, repeat

from moses_plugins.alignment.links import Link
from moses_plugins.decoding.spans import joined_copies, settled
from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.decoding.treatments import masking, treatment_class
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import Languages
from moses_plugins.parallel import map_items
from moses_plugins.reorder.orders import Order, moved_links, ranks_of
from moses_plugins.text.normalize import unescape
from moses_plugins.text.sentence import Piece, Sentence
from moses_plugins.text.tokens import JOINING_HYPHEN, tokens_of
from moses_plugins.text.width import wide_characters

type Row = tuple[Pair, Sequence[Link]]

_WIDTH_SAMPLE = 20_000

is_symbol = re.compile("⟦.+⟧").fullmatch


@dataclass(frozen=True)
class Masker:
    """The treatments that change training, by name.

    `has_case` is false for a side that was lowercased. `wide` has the characters that the target writes in full width.
    """

    languages: Languages
    treatments: Mapping[str, Treatment] = field(default_factory=dict)
    has_case: tuple[bool, bool] = (True, True)
    wide: str = ""

    @classmethod
    def learn(cls, material: Material, names: Collection[str]) -> Masker:
        """`names` may hold other treatments too, which are left to the pipeline."""
        treatments = {name: treatment_class(name).learn(material) for name in masking(names)}
        has_case = _has_case(material.corpus, 0), _has_case(material.corpus, 1)
        sample = (unescape(target) for _, target in islice(material.corpus, _WIDTH_SAMPLE))
        return cls(material.languages, treatments, has_case, wide_characters(sample))

    def sentence(self, line: str, side: int, original: str | None = None) -> Sentence:
        return Sentence.from_tokens(line, self.languages[side], original, self.has_case[side])

    def mask_line(self, line: str) -> str:
        """A line of the target language, without its original."""
        sentence = self.sentence(line, 1)
        spans = settled(sentence, (it.find_in_target for it in self.treatments.values()))
        return " ".join(_Side(sentence, spans, JOINING_HYPHEN).words)

    def mask_pair(self, pair: Pair, links: Sequence[Link] = ()) -> Row:
        """Mask what both sides hold."""
        return self._masked((pair, links), ())[0]

    def mask_corpus(self, rows: Iterable[Row], jobs: int | None = None, orders: Iterable[Order] = ()) -> Iterator[Row]:
        """A row for each row. The words that symbols stand for follow as rows of their own, to stay known.

        With `orders`, one for each row, the sources are also reordered.
        """
        replaced: Counter[Row] = Counter()
        ordered = zip(rows, chain(orders, repeat(())), strict=False)
        for row, *phrases in map_items(lambda both: self._masked(*both), ordered, jobs):
            yield row
            replaced.update(phrases)
        yield from replaced.elements()

    def _masked(self, row: Row, order: Order) -> list[Row]:
        """A symbol is linked to its translation and to nothing else, so that no phrase has one without the other."""
        (source_line, target_line), links = row
        source, target = self.sentence(source_line, 0), self.sentence(target_line, 1)
        partners = self._partners(source, target, links)
        if not (partners or order) and "⟦" not in source_line + target_line:
            return [row]
        in_target = sorted(partner for _, partner in partners)
        first, second = _Side(source, [span for span, _ in partners], "-"), _Side(target, in_target, JOINING_HYPHEN)
        moved = {(a, b) for i, j in links for a in first.kept.get(i, ()) for b in second.kept.get(j, ())}
        phrases: list[Row] = []
        for (span, partner), position, inside in zip(partners, first.positions, first.inside, strict=True):
            opposite = in_target.index(partner)
            start, translation = second.positions[opposite], second.inside[opposite]
            moved.update((position, start + at) for at in range(1 if span.use is Use.HIDE else len(translation)))
            if span.use is Use.FORCE:
                phrases.append(_phrase(inside, translation, links))
        ranks = ranks_of(order) or range(len(source.tokens))
        of_words = sorted(range(len(first.words)), key=lambda at: ranks[first.origins[at]])
        pair = " ".join([first.words[at] for at in of_words]), " ".join(second.words)
        return [(pair, moved_links(moved, ranks_of(of_words))), *phrases]

    def _partners(self, source: Sentence, target: Sentence, links: Sequence[Link]) -> list[tuple[Span, Span]]:
        partners: list[tuple[Span, Span]] = []
        rest = source, target
        for treatment in self.treatments.values():
            found = list(treatment.find_in_pair(*rest, links))
            partners += [
                (span, partner if span.use is Use.HIDE else partner._replace(symbol=""))
                for span, partner in found
                if partner
            ]
            rest = rest[0].without(it[:2] for it, _ in found), rest[1].without(it[:2] for _, it in found if it)
        joined: list[tuple[Span, Span]] = []
        for span, partner in sorted(partners):
            left = joined_copies(source, joined[-1][0], span) if joined else None
            right = joined_copies(target, joined[-1][1], partner) if left else None
            if left and right:
                joined[-1] = left, right
            else:
                joined.append((span, partner))
        return joined


class _Side:
    """A line with its spans' symbols in place.

    For each span, `positions` has its first word and `inside` its pieces. `kept` has the new positions of other tokens,
    and `origins` the token at which each word started.
    """

    def __init__(self, sentence: Sentence, spans: Sequence[Span], hyphen: str) -> None:
        self.words: list[str] = []
        self.origins: list[int] = []
        self.positions: list[int] = []
        self.inside: list[list[Piece]] = []
        self.kept: dict[int, list[int]] = {}
        for place, group in groupby(sentence.pieces([it[:2] for it in spans], hyphen), lambda piece: piece.place):
            if place is not None:
                self.positions.append(len(self.words))
                self.inside.append(pieces := list(group))
                self.words += spans[place].symbol.split() or [piece.token for piece in pieces]
                self.origins += [pieces[0].origin] * (len(self.words) - len(self.origins))
                continue
            for token, origin, _ in group:
                self.kept.setdefault(origin, []).append(len(self.words))
                self.words.append(as_text(token))
                self.origins.append(origin)


def as_text(token: str) -> str:
    """A symbol that the text already had would be linked to anything."""
    return f"{token}_" if token.startswith("⟦") and is_symbol(token) else token


def _phrase(source: list[Piece], target: list[Piece], links: Sequence[Link]) -> Row:
    pair = " ".join(piece.token for piece in source), " ".join(piece.token for piece in target)
    crossed = ((i, j, one, other) for i, one in enumerate(source) for j, other in enumerate(target))
    return pair, tuple((i, j) for i, j, one, other in crossed if (one.origin, other.origin) in links)


def _has_case(corpus: Iterable[Pair], side: int) -> bool:
    has_small_letters = False
    for pair in corpus:
        if pair[side] != pair[side].lower():
            return True
        has_small_letters = has_small_letters or any(
            token.isalpha() and token.islower() for token in tokens_of(pair[side])
        )
    return not has_small_letters
