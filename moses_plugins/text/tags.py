"""The few word classes that term extraction needs. A sentence's tags are a string, one letter for each token."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

NOUN = "N"
ADJECTIVE = "A"  # also prefixes: whatever may stand in a term but cannot end it
SUFFIX = "S"  # a noun that cannot begin a term
WEAK = "W"  # usually a verb or an adverb, but a part of some terms
NUMBER = "D"
FUNCTION = "X"  # function words, and verbs that are clearly used as such
SYMBOL = "P"

NOMINAL = NOUN + ADJECTIVE + SUFFIX


@lru_cache(1 << 18)
def spelling_class(word: str) -> str | None:
    """The class that a word has whatever a tagger says. A number, as in 10a, is never part of a term."""
    if word[0].isdigit():
        return NUMBER if len(word) < 2 or not word[1:].isupper() else NOUN  # 3D is a word
    return None if any(character.isalpha() for character in word) else SYMBOL


def fit_tags(tokens: Sequence[str], tagged: Iterable[tuple[str, str]]) -> str:
    """Carry tags over from another segmentation of the same characters."""
    by_character = "".join([tag * len(word) for word, tag in tagged])
    ends = list(accumulate(map(len, tokens)))
    covered = map(by_character.__getitem__, map(slice, [0, *ends], ends, strict=False))
    return "".join(map(_fitted, tokens, covered, strict=True))


@lru_cache(1 << 18)
def _fitted(token: str, covered: str) -> str:
    covered = covered or SYMBOL
    if covered[-1] == SUFFIX and covered[0] != SUFFIX:
        return spelling_class(token) or NOUN
    return spelling_class(token) or (FUNCTION if covered[0] == FUNCTION else covered[-1])
