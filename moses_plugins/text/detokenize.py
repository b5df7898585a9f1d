"""Moses tokens back to finished text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from moses_plugins.formats.languages import UNSPACED, base_language
from moses_plugins.formats.scripts import CJK
from moses_plugins.parallel import map_items
from moses_plugins.text.normalize import unescape
from moses_plugins.text.tokens import join_subwords

_IS_CJK = re.compile(f"[{CJK}]").match
_LETTER = rf"[^\W\d_{CJK}]"
_WORD = rf"[^\W_{CJK}]"
_SPACE_TO_DROP = re.compile(
    rf"""(?<=\d)[ ](?=[a-z](?!{_WORD}))             # the reference numeral 10a
       | (?<!{_WORD})(?<!{_LETTER}[ ][,;!?])[ ]     # "Hello , world" keeps its second space
       | [ ](?!{_WORD})""",
    re.VERBOSE,
)
_SPACE_BEFORE_EXPONENT = re.compile(r"(?<=[\w)⁻⁺]) (?=[²³¹⁰-₎])")
_BRACKET = re.compile("[()]")
_CLAUSE_MARK = re.compile(f"(?<=[{CJK}])[,:;!?]|(?<!\\d)[,:;!?](?=[{CJK}])|[,;!?](?=[{CJK}])")


@cache
def detokenizer(language: str) -> Callable[[str], str]:
    """A function from one line of tokens, with or without BPE marks, to finished text."""
    language = base_language(language)

    def words(line: str) -> list[str]:
        return _SPACE_BEFORE_EXPONENT.sub("", unescape(join_subwords(line))).split()

    if language in UNSPACED:
        return lambda line: _widen_punctuation(join_unspaced(words(line)))
    from sacremoses import MosesDetokenizer

    moses = MosesDetokenizer(language)
    return lambda line: str(moses.detokenize(words(line), unescape=False))


def detokenize(lines: Iterable[str], language: str, *, jobs: int | None = None) -> Iterator[str]:
    """One finished line for each tokenized line."""
    return map_items(detokenizer(language), lines, jobs)


def join_unspaced(tokens: Iterable[str]) -> str:
    """Chinese or Japanese text, with spaces only between words of other scripts."""
    return _SPACE_TO_DROP.sub("", " ".join(tokens))


def _widen(character: str) -> str:
    return chr(ord(character) + 0xFEE0)


def _widen_punctuation(text: str) -> str:
    """Undo NFKC for punctuation next to Chinese or Japanese. That of numbers and code, as in f(x), stays."""
    characters = list(text)
    opened = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened:
            start, end = opened.pop(), bracket.start()
            if any(_IS_CJK(text, index) for index in (max(start - 1, 0), start + 1, end - 1)):
                characters[start], characters[end] = "（", "）"
    return _CLAUSE_MARK.sub(lambda mark: _widen(mark[0]), "".join(characters))
