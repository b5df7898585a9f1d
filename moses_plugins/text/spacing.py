"""Where the spaces between tokens go. Plain rules guess, and a token is marked only where they would guess wrong."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from moses_plugins.formats.languages import UNSPACED
from moses_plugins.formats.scripts import CJK
from moses_plugins.text.normalize import JOIN, MARKS, SPACE
from moses_plugins.text.tokens import JOINER, JOINING_HYPHEN, surface

QUOTES = ('"', "'")

_LETTER = rf"[^\W\d_{CJK}]"
_WORD = rf"[^\W_{CJK}]"
_EXPONENT = "²³¹⁰-₎"
_DROPPED = "\0"


@cache
def _needless_space(language: str) -> re.Pattern[str]:
    if language in UNSPACED:
        rules = rf"""(?!{_WORD}) | (?=[{_EXPONENT}])
            | (?<!{_WORD}[ ]) (?<!{_LETTER}[ ][,;!?][ ])            # "Hello , world" keeps its second space
            | (?<=\d[ ]) (?=[a-z](?!{_WORD}))                       # the reference numeral 10a"""
    else:
        clause_marks = "" if language == "fr" else "?!:;"
        rules = rf"""(?= (?: [,.{clause_marks}%)\]}}…’”°℃℉™®‰′、。，）」』{_EXPONENT}/_\\‐]+ | '[a-z]+ ) (?![^ ]) )
            | (?<= (?<![^ ]) [(\[{{“‘$£¥€¿¡/_\\‐（「『] [ ] )
            | (?<=[ ]’[ ]) (?=(?:[stdm]|re|ve|ll)\b) | (?<=°[ ]) (?=[CF]\b)
            | (?<=[A-Za-z]'[ ])                                     # l' électrode
            | (?<=[{CJK}][ ]) (?=[{CJK}])"""
    return re.compile(f"[ ](?:{rules}\n)", re.VERBOSE)


def joined_by_rule(words: str, language: str) -> str:
    """`words` are plain text, with a space between each two."""
    return _needless_space(language).sub("", words)


def _guessed_gaps(words: Sequence[str], language: str) -> list[bool]:
    """Whether a space stands before each word, and after the last."""
    line = f"{_DROPPED}{_needless_space(language).sub(_DROPPED, ' '.join(words))}{_DROPPED}"
    return [line[at] == " " for at in accumulate([len(word) + 1 for word in words], initial=0)]


def gaps_of(tokens: Sequence[str], language: str) -> list[bool]:
    """Whether a space stands before each token. Bare quotation marks open and close in turn."""
    words = [surface(token) for token in tokens]
    gaps, is_open = _guessed_gaps(words, language), dict.fromkeys(QUOTES, False)
    for at, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if token == word:
            if word not in QUOTES:
                continue
        elif token == JOINING_HYPHEN:
            gaps[at] = gaps[at + 1] = False
        if token[0] in MARKS:
            gaps[at] = token[0] == SPACE or (at > 0 and tokens[at - 1][-1] == SPACE)
        if token[-1] in MARKS or token.endswith(JOINER):
            gaps[at + 1] = token[-1] == SPACE
        if word in QUOTES and language not in UNSPACED and token.strip(MARKS) == token:
            closes = _closes(words, at, is_open)
            gaps[at + (not closes)], is_open[word] = False, not closes
    return [False, *gaps[1:-1]][: len(tokens)]


def _closes(words: Sequence[str], at: int, is_open: dict[str, bool]) -> bool:
    return is_open[words[at]] or (words[at] == "'" and at > 0 and words[at - 1].endswith("s"))


def marks_for(words: Sequence[str], gaps: Sequence[bool], language: str, every_quote: bool) -> dict[int, list[str]]:
    """By position, what goes before and after a word for it to get these `gaps`. Punctuation is marked first.

    In a source, marking `every_quote` tells a system which ones open. In a target it would only make more words.
    """
    marks: dict[int, list[str]] = defaultdict(lambda: ["", ""])
    for at, guess in enumerate(_guessed_gaps(words, language)[1:-1], 1):
        if guess != gaps[at]:
            before, after = words[at - 1], words[at]
            on_before = after not in QUOTES and (before in QUOTES or (after[0].isalnum() and not before[-1].isalnum()))
            marks[at - on_before][on_before] = SPACE if gaps[at] else JOIN
    if language in UNSPACED:
        return marks
    is_open, around = dict.fromkeys(QUOTES, False), [*gaps, False]
    for at in (at for at, word in enumerate(words) if word in QUOTES):
        closes = _closes(words, at, is_open)
        if not (every_quote or around[at + (not closes)] or marks[at][closes]):
            marks[at], is_open[words[at]] = ["", ""], not closes
        elif not any(marks[at]):
            marks[at][0] = SPACE if gaps[at] or not at else JOIN
    return marks
