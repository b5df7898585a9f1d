"""Unknown words, and how many of them a lexicon supplies."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from moses_plugins.text.tokens import plain


@dataclass(frozen=True)
class Coverage:
    """Counts in a test text. A type is a distinct word."""

    tokens: int
    unknown_tokens: int
    unknown_types: int
    covered_tokens: int
    covered_types: int


def vocabulary(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in line.split()}


def unseen_words(test: Iterable[str], known: set[str]) -> list[list[str]]:
    return [[plain(word) for word in line.split() if word not in known] for line in test]


def coverage(test: Iterable[str], known: set[str], lexicon: Iterable[str] = ()) -> Coverage:
    """`test` and `lexicon` are source-side lines, tokenized like the training text whose words are `known`."""
    counts = Counter(word for line in test for word in line.split())
    unknown = counts.keys() - known
    covered = unknown & vocabulary(lexicon)
    return Coverage(
        counts.total(),
        sum(counts[word] for word in unknown),
        len(unknown),
        sum(counts[word] for word in covered),
        len(covered),
    )
