"""A raw line as the pieces that are translated one by one, and their translations as a line again.

Moses' memory grows nearly as the cube of a line's length, and it has learnt from single sentences.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.formats.scripts import CJK, HIRAGANA, WIDE_ALPHANUMERIC
from moses_plugins.text.clauses import structure_of
from moses_plugins.text.normalize import single_spaced, unified
from moses_plugins.text.sentence import Place, Sentence

# In words and punctuation marks; Chinese and Japanese go by character.
MAX_WORDS, MAX_CHARACTERS = 100, 160

_CLOSING = r"""["')\]”’」』）]*+"""
_SENTENCE_END = re.compile(
    rf"""(?: [。！？]++ | (?<![0-9A-Za-z{WIDE_ALPHANUMERIC}]) ． ) {_CLOSING}
        (?! \s*+[。，、；：.,;:] | (?<=[”」』）)]) [{HIRAGANA}的] )           # a quotation inside a sentence
    | (?<![.!?]) [.!?]++ {_CLOSING} (?= \s+ ["'(\[“‘]? (?: [A-ZÀ-Þ] | [{CJK}] ) )""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"""(?<![\w-]) (?: [A-Za-z] | (?:[A-Za-z]{1,2}\.)+[A-Za-z] | Mrs? | Ms | Dr | Prof | St | Mt | Jr | Inc | Co | Corp
    | Ltd | (?i: figs? | nos? | pat | ser | appl? | publ? | eqs? | ex | ref | vol | ch | sec | approx | ca | cf | vs
    | viz | al | resp | incl | wt | mol ) ) \. $""",
    re.VERBOSE,
)
_LEADING_NUMBER = re.compile(r"\s*(\d{1,3}[.．、](?!\d)|[\[【]\d+[\]】])")
# A sequence listing or an encoded image. Subwords would make hundreds of tokens of it.
_ENDLESS_WORD = re.compile(rf"[^\s{CJK}]{{200,}}")
_WESTERN = str.maketrans("【】、", "[].")
_CAPITALIZED = re.compile(r"[A-Z][a-z]*\b(?![\w.(-])")
_NEVER_NAMES = frozenset(
    "a an the and or said wherein whereby where which when while that in on at of to for with by from each is".split()
)


class Piece(NamedTuple):
    """A part of a line. One that `is_copied` is not translated, and one that `continues` is inside a sentence."""

    start: int
    end: int
    is_copied: bool = False
    continues: bool = False


def pieces_of(line: str, language: str) -> list[Piece]:
    """Sentences, or the clauses of one that is too long. The number of a claim or a paragraph is copied."""
    number = _LEADING_NUMBER.match(line)
    copied = [number.span(1)] if number else []
    copied += [word.span() for word in _ENDLESS_WORD.finditer(line, number.end() if number else 0)]
    pieces, done = [], 0
    for start, end in [*copied, (len(line), len(line))]:
        pieces += [it._replace(start=done + it.start, end=done + it.end) for it in _cut(line[done:start], language)]
        pieces += [Piece(start, end, is_copied=True)] * (start < end)
        done = end
    return pieces


def _cut(text: str, language: str) -> Iterator[Piece]:
    limit = MAX_CHARACTERS if base_language(language) in UNSPACED else MAX_WORDS
    size = len(text.rstrip())
    ends = [
        mark.end()
        for mark in _SENTENCE_END.finditer(text)
        if mark.end() < size and not _ABBREVIATION.search(text, max(mark.start() - 12, 0), mark.start() + 1)
    ]
    if not ends and size <= limit:
        yield from [Piece(size - len(text[:size].lstrip()), size)] * bool(single_spaced(text))
        return
    words = Sentence.from_text(text, language)
    structure = structure_of(words)
    firsts = {bisect_left(words.starts, end) for end in ends}
    clause_starts = [start for start, _ in structure.clauses()]
    for first, last in pairwise([0, *sorted(at for at in firsts if not structure.depths[at]), len(words.tokens)]):
        inside = clause_starts[bisect_left(clause_starts, first + 1) : bisect_left(clause_starts, last)]
        for clause in pairwise([first, *(inside if last - first > limit else ()), last] if last else ()):
            for low, high in structure.halved(*clause, limit):
                yield Piece(*words.place_of(low, high), continues=low > first)


def texts_to_translate(line: str, pieces: Iterable[Piece]) -> list[str]:
    return [line[piece.start : piece.end] for piece in pieces if not piece.is_copied]


def put_together(
    line: str, pieces: Sequence[Piece], translations: Iterable[str], target: str
) -> tuple[str, list[Place]]:
    """The translated line, and where each piece is in it. `translations` are those of `texts_to_translate`."""
    is_spaced, remaining = base_language(target) not in UNSPACED, iter(translations)
    texts = [_copy(line[it.start : it.end], is_spaced) if it.is_copied else next(remaining) for it in pieces]
    small_words = _NEVER_NAMES.union(*map(str.split, texts)) if len(texts) > 1 else ()
    parts, places, end, last = [], [], 0, ""
    for piece, text in zip(pieces, texts, strict=True):
        if piece.continues and (word := _CAPITALIZED.match(text)) and word[0].lower() in small_words:
            text = text[0].lower() + text[1:]  # casing took the clause for a sentence
        gap = bool(last and text) and (is_spaced or (last + text[0]).isascii())
        parts.append(" " * gap + text)
        places.append((end + gap, end := end + gap + len(text)))
        last = text[-1:] or last
    return "".join(parts), places


def _copy(text: str, is_spaced: bool) -> str:
    return unified(text).translate(_WESTERN) if is_spaced and _LEADING_NUMBER.fullmatch(text) else text


def lines_again(lines: Iterable[str], translations: Iterable[str], languages: Languages) -> Iterator[str]:
    """A line for each of the source's `lines`, from the translations of all their pieces."""
    remaining = iter(translations)
    for line in lines:
        pieces = pieces_of(line, languages[0])
        own = list(islice(remaining, wanted := len(texts_to_translate(line, pieces))))
        if len(own) < wanted:
            raise UserError("the translation has fewer lines than its source has pieces; see the decoder's log")
        yield put_together(line, pieces, own, languages[1])[0]
