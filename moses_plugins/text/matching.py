"""Finding phrases by their characters. `terms.py` adds the rules of spelling that a term needs."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from moses_plugins.text.normalize import fold
from moses_plugins.text.tokens import JOINER, plain

type Match = tuple[int, int, str]


@lru_cache(1 << 18)
def token_key(token: str) -> str:
    return fold(plain(token))


def phrase_key(tokens: Iterable[str]) -> str:
    """The folded phrase that `PhraseMatcher` finds in these tokens."""
    return "".join(map(token_key, tokens))


class PhraseMatcher:
    """Matches on characters, from word boundary to word boundary, so any tokenizer's output will do."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._keys = sorted({fold(phrase) for phrase in phrases} - {""})

    @classmethod
    def of_keys(cls, keys: list[str]) -> PhraseMatcher:
        """They are folded and sorted already."""
        matcher = cls(())
        matcher._keys = keys
        return matcher

    def __getstate__(self) -> dict[str, object]:
        return {"_keys": self._keys}

    @cached_property
    def _can_start(self) -> Callable[[str], str | None]:
        return lru_cache(1 << 18)(self._first_key_with_prefix)

    def _first_key_with_prefix(self, prefix: str) -> str | None:
        index = bisect_left(self._keys, prefix)
        return self._keys[index] if index < len(self._keys) and self._keys[index].startswith(prefix) else None

    def find(self, tokens: Sequence[str]) -> list[Match]:
        """Every (start, end, folded phrase), overlapping ones included, by start and then by end."""
        return [
            (start, end, key)
            for start, end, key in self.find_folded([token_key(token) for token in tokens] if self._keys else [])
            if not (tokens[end - 1].endswith(JOINER) or (start and tokens[start - 1].endswith(JOINER)))
        ]

    def find_folded(self, words: Sequence[str]) -> Iterator[Match]:
        for start, text in enumerate(words):
            key, end = self._can_start(text) if text else None, start + 1
            while key is not None:
                if key == text:
                    yield start, end, key
                if end == len(words) or not words[end]:
                    break
                text += words[end]
                end += 1
                key = self._first_key_with_prefix(text)


def longest_first[T: tuple[Any, ...]](spans: Iterable[T]) -> list[T]:
    """Of records that begin with a start and an end, those that do not overlap, in text order.

    The longer one wins, then the earlier, then the first given.
    """
    taken: set[int] = set()
    chosen = []
    for span in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
        if taken.isdisjoint(inside := range(span[0], span[1])):
            taken.update(inside)
            chosen.append(span)
    return sorted(chosen, key=lambda span: span[0])
