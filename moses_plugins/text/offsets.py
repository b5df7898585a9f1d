"""Finding a place of one text in another that differs only a little: in spaces, case, width or punctuation."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from moses_plugins.text.normalize import unified
from moses_plugins.text.sentence import Place

# The comparison takes quadratic time. No piece that is translated is this long.
_LONGEST_TO_COMPARE = 2000


def carrier(origin: str, other: str) -> Callable[[Place], Place]:
    """A function from a place in `origin` to the same characters in `other`."""
    own, theirs = ([at for at, character in enumerate(text) if not character.isspace()] for text in (origin, other))
    bounds = list(range(len(own) + 1))
    # Letters that are composed or decomposed on the way still line up, in a text of any length.
    parts = [[_letters(text[at]) for at in its] for text, its in ((origin, own), (other, theirs))]
    if "".join(parts[0]) == "".join(parts[1]) or len(own) > _LONGEST_TO_COMPARE:
        offsets = [list(accumulate(map(len, its), initial=0)) for its in parts]
        bounds = [bisect_right(offsets[1], offset) - 1 for offset in offsets[0]]
    else:
        for _, start, end, low, high in SequenceMatcher(None, parts[0], parts[1], autojunk=False).get_opcodes():
            bounds[start:end] = [low + (at - start) * (high - low) // (end - start) for at in range(start, end)]
        bounds[-1] = len(theirs)

    def carry(place: Place) -> Place:
        first, last = (bounds[bisect_left(own, edge)] for edge in place)
        start = theirs[first] if first < len(theirs) else len(other)
        return start, theirs[last - 1] + 1 if last > first else start

    return carry


@lru_cache(1 << 16)
def _letters(character: str) -> str:
    return "".join(
        it for it in unicodedata.normalize("NFKD", unified(character)).lower() if not unicodedata.combining(it)
    )
