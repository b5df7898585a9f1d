"""Finding plain-text phrases in tokenized text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

from moses_plugins.text.normalize import fold, unescape
from moses_plugins.text.subwords import JOINER

type Span = tuple[int, int]
type Match = tuple[int, int, str]


@lru_cache(1 << 18)
def token_key(token: str) -> str:
    """A token's characters as `fold` has them, without what Moses' tokenizer and BPE have added."""
    return "-" if token == "@-@" else fold(unescape(token.removesuffix(JOINER)))


def phrase_key(tokens: Iterable[str]) -> str:
    """The folded phrase that `PhraseMatcher` finds in these tokens."""
    return "".join(map(token_key, tokens))


class PhraseMatcher:
    """Matches on characters, from word boundary to word boundary, so any tokenizer's output will do."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._keys = sorted({fold(phrase) for phrase in phrases} - {""})
        self._can_start = lru_cache(1 << 18)(self._first_key_with_prefix)

    def _first_key_with_prefix(self, prefix: str) -> str | None:
        index = bisect_left(self._keys, prefix)
        return self._keys[index] if index < len(self._keys) and self._keys[index].startswith(prefix) else None

    def find(self, tokens: Sequence[str]) -> list[Match]:
        """Every (start, end, folded phrase), overlapping ones included, by start and then by end."""
        if not self._keys:
            return []
        keys = [token_key(token) for token in tokens]
        matches = []
        for start, text in enumerate(keys):
            key = self._can_start(text) if text else None
            if key is None or (start and tokens[start - 1].endswith(JOINER)):
                continue
            end = start + 1
            while key is not None:
                if key == text and not tokens[end - 1].endswith(JOINER):
                    matches.append((start, end, key))
                if end == len(keys) or not keys[end]:
                    break
                text += keys[end]
                end += 1
                key = self._first_key_with_prefix(text)
        return matches


def longest_first(matches: Iterable[Match]) -> list[Match]:
    """Matches that do not overlap, in text order. The longer one wins, then the earlier."""
    taken: set[int] = set()
    chosen = []
    for match in sorted(matches, key=lambda match: (match[0] - match[1], match[0])):
        span = range(match[0], match[1])
        if taken.isdisjoint(span):
            taken.update(span)
            chosen.append(match)
    return sorted(chosen)


def covered(spans: Iterable[Span | Match]) -> set[int]:
    return {at for span in spans for at in range(span[0], span[1])}
