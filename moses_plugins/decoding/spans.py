"""Settling which spans stand."""

from collections.abc import Callable, Iterable

from moses_plugins.decoding.copies import NAME, NUMBER
from moses_plugins.decoding.treatment import Span
from moses_plugins.text.matching import longest_first
from moses_plugins.text.sentence import BLANK, Sentence

_LONGEST_JOINED = 200


def settled(sentence: Sentence, finders: Iterable[Callable[[Sentence], Iterable[Span]]]) -> list[Span]:
    """In text order and without overlaps: the earlier finder wins, and of its spans the longer."""
    spans: list[Span] = []
    rest = sentence
    for find in finders:
        found = longest_first(span for span in find(rest) if BLANK not in rest.text[span.start : span.end])
        spans += found
        rest = rest.without(span[:2] for span in found)
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and (both := joined_copies(sentence, joined[-1], span)):
            joined[-1] = both
        else:
            joined.append(span)
    return joined


def joined_copies(sentence: Sentence, first: Span, second: Span) -> Span | None:
    """Neighbours such as USB 3.0 or 1 000 000 share a placeholder, or the decoder could part them."""
    symbols, gap = {first.symbol, second.symbol}, sentence.text[first.end : second.start]
    if first.end > second.start or gap not in ("", " ") or not symbols <= {NAME, NUMBER}:
        return None
    # A paragraph number is no part of the sentence.
    if first.translations[0].endswith(("]", "】")) or second.end - first.start > _LONGEST_JOINED:
        return None
    text = first.translations[0] + gap + second.translations[0]
    return first._replace(end=second.end, translations=[text])
