"""A sentence as characters and as tokens at once. Rules read the characters, so any tokenizer will do."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from moses_plugins.formats.languages import UNSPACED, base_language
from moses_plugins.formats.scripts import CJK, COMBINING, HANGUL, LATIN, WIDE_ALPHANUMERIC
from moses_plugins.text.normalize import escape, normalize, readable
from moses_plugins.text.spacing import gaps_of
from moses_plugins.text.tokens import JOINER, plain, tokens_of

type Place = tuple[int, int]

BLANK = "\0"

_CHARACTER_OR_WORD = re.compile(rf"(?:[^\W_{CJK}{HANGUL}]|[{WIDE_ALPHANUMERIC}])+|\S[{COMBINING}]*")
_EDGE_HYPHEN = re.compile(f"-(?=[{LATIN}])|(?<=[{LATIN}])-")


class Piece(NamedTuple):
    """A token or a part of one. `origin` is the token's position, and `place` the index of the place it lies in."""

    token: str
    origin: int
    place: int | None


@dataclass(frozen=True, slots=True)
class Sentence:
    """Token `n` is `text[starts[n]:ends[n]]`. Without `has_case`, the text may have lost its capitals."""

    text: str
    tokens: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]
    language: str
    has_case: bool = True

    @classmethod
    def from_tokens(cls, line: str, language: str, original: str | None = None, has_case: bool = True) -> Sentence:
        """The `original` line knows the spacing and the case. Without it, or if it is another text, we guess."""
        tokens, language = tokens_of(line), base_language(language)
        if original is not None:
            # A user's tokenizer may have applied NFKC.
            for text in (form(readable(original)) for form in (str, normalize)):
                if places := _found_in(text, tokens):
                    return cls(text, tokens, *places, language)
        parts, starts, ends, end = [], [], [], 0
        for token, gap in zip(tokens, gaps_of(tokens, language), strict=True):
            parts.append(" " * gap + (word := plain(token)))
            starts.append(end + gap)
            ends.append(end := end + gap + len(word))
        return cls("".join(parts), tokens, starts, ends, language, has_case)

    @classmethod
    def from_text(cls, text: str, language: str = "", has_case: bool = True) -> Sentence:
        """Chinese and Japanese go by character, so that no segmenter's choice can hide a term."""
        words = list(_CHARACTER_OR_WORD.finditer(text))
        starts, ends = [word.start() for word in words], [word.end() for word in words]
        return cls(text, [word[0] for word in words], starts, ends, base_language(language), has_case)

    @property
    def is_unspaced(self) -> bool:
        return self.language in UNSPACED

    def place_of(self, first: int, last: int) -> Place:
        """Of `tokens[first:last]`."""
        return self.starts[first], self.ends[last - 1]

    def without(self, places: Iterable[Place]) -> Sentence:
        """With these characters blanked, so that nothing finds them again."""
        parts, done = [], 0
        for start, end in sorted(places):
            parts += [self.text[done:start], BLANK * (end - start)]
            done = end
        return replace(self, text="".join([*parts, self.text[done:]])) if parts else self

    def pieces(self, places: Sequence[Place], hyphen: str = "-") -> list[Piece]:
        """The tokens, cut where a place starts or ends inside one. `places` are in order and do not overlap."""
        edges = [edge for place in places for edge in place]
        is_edge, pieces = set(edges), []
        for origin, (token, start, end) in enumerate(zip(self.tokens, self.starts, self.ends, strict=True)):
            passed = bisect_right(edges, start)
            cuts = edges[passed : bisect_left(edges, end)]
            if not cuts and (passed % 2 or "-" not in token):
                pieces.append(Piece(token, origin, passed // 2 if passed % 2 else None))
                continue
            word, bounds = plain(token), {start, *cuts, end}
            if not self.is_unspaced:  # the hyphen of 8-bit becomes a token, and "bit" a known word
                hyphens = [start + match.start() for match in _EDGE_HYPHEN.finditer(word)]
                bounds.update(edge for at in hyphens if at in is_edge or at + 1 in is_edge for edge in (at, at + 1))
            if len(bounds) <= 2:
                pieces.append(Piece(token, origin, None))
                continue
            for low, high in pairwise(sorted(bounds)):
                part, passed = word[low - start : high - start], bisect_right(edges, low)
                part = hyphen if part == "-" else escape(part) + JOINER * (high == end and token.endswith(JOINER))
                pieces.append(Piece(part, origin, passed // 2 if passed % 2 else None))
        return pieces


def _found_in(text: str, tokens: Sequence[str]) -> tuple[list[int], list[int]] | None:
    starts, ends, end = [], [], 0
    for word in map(plain, tokens):
        start = end + (text[end : end + 1] == " " and bool(word))
        end = start + len(word)
        typed = text[start:end]
        if typed != word and typed.lower() != word.lower() and any(map(str.isalnum, typed + word)):
            return None  # tokenizers exchange punctuation marks, but not letters
        starts.append(start)
        ends.append(end)
    return (starts, ends) if end == len(text) else None
