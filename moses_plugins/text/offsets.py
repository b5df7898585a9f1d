"""Finding a place of one text in another that differs only a little: in spaces, case, width or punctuation."""

from bisect import bisect_left
from collections.abc import Callable
from difflib import SequenceMatcher

from moses_plugins.text.normalize import unified
from moses_plugins.text.sentence import Place


def carrier(origin: str, other: str) -> Callable[[Place], Place]:
    """A function from a place in `origin` to the same characters in `other`."""
    own, theirs = ([at for at, character in enumerate(text) if not character.isspace()] for text in (origin, other))
    keys = [unified(origin[at]).lower() for at in own], [unified(other[at]).lower() for at in theirs]
    bounds = list(range(len(own) + 1))
    if keys[0] != keys[1]:
        for _, start, end, low, high in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            bounds[start:end] = [low + (at - start) * (high - low) // (end - start) for at in range(start, end)]
        bounds[-1] = len(theirs)

    def carry(place: Place) -> Place:
        first, last = (bounds[bisect_left(own, edge)] for edge in place)
        start = theirs[first] if first < len(theirs) else len(other)
        return start, theirs[last - 1] + 1 if last > first else start

    return carry
