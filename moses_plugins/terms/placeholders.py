"""Terms that are copied, not translated: identifiers, part numbers, versions.

Most are rare, so the models know nothing about their context. One placeholder for all of them is a frequent
word, which Moses translates as itself and then exchanges for the original.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.parallel import map_items
from moses_plugins.terms.alignments import Link
from moses_plugins.text.matching import PhraseMatcher, phrase_key
from moses_plugins.text.subwords import JOINER
from moses_plugins.text.xmlinput import tokens_of

Span = tuple[int, int]

NAME, NUMBER = PLACEHOLDERS = "\u27e6name\u27e7", "\u27e6number\u27e7"

_FREQUENT = 200
_ENOUGH_TO_JUDGE = 3
_WORD = re.compile("[A-Za-z0-9][A-Za-z0-9.+%#]*")
# Over the letters of `_kind`: words, tied by underscores, dots, slashes and hyphens.
_NAME = re.compile(r"p|_*j*w(?:(?:\.?_+\.?_*|\.)j*w)*_*")
_DIGIT = re.compile("[0-9]")


@lru_cache(1 << 18)
def _kind(token: str) -> str:
    if _WORD.fullmatch(token.removesuffix(JOINER)):
        return "j" if token.endswith(JOINER) else "w"
    if token in (".", "/", "-", "@-@"):
        return "."
    return "p" if token in PLACEHOLDERS else "x" if token.strip("_") else "_"


@dataclass(frozen=True)
class Masker:
    """`words` are the names, folded, that stay ordinary words."""

    languages: Languages
    words: Collection[str] = frozenset()

    def names(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Where a language has Latin letters of its own, only a digit tells a name from a word."""
        needs_digit = any(base_language(code) not in UNSPACED for code in self.languages)
        for match in _NAME.finditer("".join(map(_kind, tokens))):
            start, end = match.span()
            key = phrase_key(tokens[start:end])
            is_piece = start > 0 and tokens[start - 1].endswith(JOINER)
            if key in PLACEHOLDERS or not (is_piece or key in self.words or (needs_digit and not _DIGIT.search(key))):
                yield start, end, key

    def spans(self, tokens: Sequence[str]) -> list[Span]:
        """Neighbours, such as a given name and a surname, share a placeholder."""
        spans: list[Span] = []
        for start, end, _ in self.names(tokens):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, end))
        return spans

    def mask_line(self, line: str) -> str:
        tokens = tokens_of(line)
        return _masked(tokens, self.spans(tokens))[0]

    def mask_pair(self, pair: Pair, links: Sequence[Link] = ()) -> tuple[Pair, list[Link]]:
        """Mask what both sides hold. Moses needs each placeholder linked to one other, and to nothing else."""
        source, target = map(tokens_of, pair)
        partners = _partners(self.spans(source), source, target, links)
        (first, moved_source), (second, moved_target) = (
            _masked(source, list(partners)),
            _masked(target, partners.values()),
        )
        hidden = [{at for span in spans for at in range(*span)} for spans in (partners, partners.values())]
        kept = [(i, j) for i, j in links if i not in hidden[0] and j not in hidden[1]]
        kept += [(own[0], other[0]) for own, other in partners.items()]
        return (first, second), sorted((moved_source[i], moved_target[j]) for i, j in kept)


def placeholder(tokens: Sequence[str]) -> str:
    return NUMBER if phrase_key(tokens).replace(".", "").isdigit() else NAME


def _partners(spans: list[Span], source: list[str], target: list[str], links: Sequence[Link]) -> dict[Span, Span]:
    """The longer name chooses first, and among equal spellings the aligner decides."""
    keys = {span: phrase_key(source[slice(*span)]) for span in spans}
    matches = PhraseMatcher(keys.values()).find(target) if spans else []
    partners: dict[Span, Span] = {}
    for span in sorted(spans, key=lambda span: -len(keys[span])):
        linked = [j for i, j in links if span[0] <= i < span[1]]
        if options := [(-sum(a <= j < b for j in linked), a, b) for a, b, key in matches if key == keys[span]]:
            _, start, end = min(options)
            partners[span] = (start, end)
            matches = [match for match in matches if match[1] <= start or end <= match[0]]
    return partners


def _masked(tokens: list[str], spans: Iterable[Span]) -> tuple[str, list[int]]:
    """The new line, and each token's position in it."""
    ends = dict(spans)
    words: list[str] = []
    moved: list[int] = []
    while (start := len(moved)) < len(tokens):
        moved += [len(words)] * (ends.get(start, start + 1) - start)
        if start in ends:
            words.append(placeholder(tokens[start : ends[start]]))
        else:  # a placeholder that the text already had would be linked to anything
            words.append(tokens[start] * (1 + (tokens[start] in PLACEHOLDERS)))
    return " ".join(words), moved


def learn_masker(corpus: Iterable[Pair], languages: Languages, jobs: int | None = None) -> Masker:
    """A name stays a word if it is frequent enough to have phrases of its own, or is mostly translated."""
    every = Masker(languages)

    def names(pair: Pair) -> tuple[list[str], list[str], list[str]]:
        source, target = map(tokens_of, pair)
        own, other = ([key for _, _, key in every.names(tokens)] for tokens in (source, target))
        missing = set(own).difference(other)
        if missing:
            missing -= {key for _, _, key in PhraseMatcher(missing).find(target)}
        return own, other, [key for key in own if key in missing]

    in_source, in_target, translated = counts = Counter[str](), Counter[str](), Counter[str]()
    for found in map_items(names, corpus, jobs):
        for counter, keys in zip(counts, found, strict=True):
            counter.update(keys)
    words = {key for key, count in (in_source | in_target).items() if count >= _FREQUENT}
    words |= {key for key, count in translated.items() if _ENOUGH_TO_JUDGE <= in_source[key] < 2 * count}
    return Masker(languages, frozenset(words))
