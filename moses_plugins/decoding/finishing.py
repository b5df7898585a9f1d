"""Undoing what casing and detokenizing did to the terms and values of a translation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from moses_plugins.formats.scripts import CJK
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import allot, starts_sentence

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
    hits = allot([demand.forms for demand in demands], Sentence.from_text(translation, has_case=False))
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
