"""Undoing what casing and detokenizing did to the terms and values of a translation."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moses_plugins.formats.scripts import CJK
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import Hit, allot, starts_sentence

# A detokenizer takes the start of %s for punctuation, and ties it to the word before; and the end of
# src/ to the word after.
_WORD = re.compile(rf"[^\W{CJK}]")
_NEEDS_SPACE = re.compile(rf"[^\W{CJK}]|[,;:]")


class Demand(NamedTuple):
    """The translation must have one of `forms`. What `is_word` takes a capital at the start of a sentence."""

    forms: list[str]
    is_word: bool = False


def finished(translation: str, demands: Sequence[Demand]) -> str:
    if not demands:
        return translation
    hits = _places(translation, demands)
    if len(hits) < len(demands):
        hits = _places(translation := _parted(translation, demands, hits), demands)
    parts, done = [], 0
    for index, (start, end, _, form) in sorted(hits.items(), key=lambda item: item[1]):
        is_first = starts_sentence(translation, start) and (start == 0 or translation[start].isupper())
        if demands[index].is_word and is_first and re.match(r"[^\W\d_]+(?![\w.(])", form) and form.split()[0].islower():
            form = form[0].upper() + form[1:]
        is_glued = start > 0 and _NEEDS_SPACE.match(translation, start - 1) and not re.match(rf"\w|[{CJK}]", form)
        parts += [translation[done:start], " " * bool(is_glued), form]
        parts += [" "] * bool(form.endswith(("/", "\\", "_", "$")) and _WORD.match(translation, end))
        done = end
    return "".join([*parts, translation[done:]])


def _places(translation: str, demands: Sequence[Demand]) -> dict[int, Hit]:
    return allot([demand.forms for demand in demands], Sentence.from_text(translation, has_case=False))


def _parted(translation: str, demands: Sequence[Demand], hits: Mapping[int, Hit]) -> str:
    """A detokenizer can make a new value, as 200,200.5 of 200 and 200.5, or 1x of 1 and x. The parts get a space."""
    lost = {demand.forms[0] for index, demand in enumerate(demands) if index not in hits and not demand.is_word}
    value = "|".join(map(re.escape, sorted(filter(None, lost), key=len, reverse=True)))
    if not value:
        return translation
    found = {at for hit in hits.values() for at in range(hit.start, hit.end)}
    # Nothing is matched again, or values such as 1 and 11 could take exponential time.
    last = rf"(?>{value})|(?<=[0-9])[A-Za-rt-z]"  # 1990s is a word
    each = re.compile(rf"(?>{value})[,.:/-]?(?={last})")
    joined = re.compile(rf"(?<![0-9A-Za-z])(?:{each.pattern})++(?:{last})(?![0-9A-Za-z])")

    def spaced(run: re.Match[str]) -> str:
        return each.sub(r"\g<0> ", run[0]) if found.isdisjoint(range(*run.span())) else run[0]

    return joined.sub(spaced, translation)
