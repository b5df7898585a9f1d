"""Raw text to Moses tokens, from which `detokenize` restores it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import UNSPACED, base_language
from moses_plugins.formats.scripts import CJK, COMBINING, WIDE_ALPHANUMERIC
from moses_plugins.parallel import map_items
from moses_plugins.settings import SIDES, one_of
from moses_plugins.text.normalize import SOFT_HYPHEN, composed, escape, readable, single_spaced
from moses_plugins.text.segmenters import segmenter
from moses_plugins.text.spacing import joined_by_rule, marks_for
from moses_plugins.text.tokens import JOINER, JOINING_HYPHEN

_ALPHANUMERIC = rf"(?:[^\W_{CJK}]|[{WIDE_ALPHANUMERIC}])"
_DECIMAL_MARK = r"(?:[.．]\d|,\d{3}(?!\d)|，[０-９]{3}(?!\d))"
# Where a segmenter must not cut: in H2SO4, in 1,000.25, or between a letter and its accent.
_INSIDE_A_WORD = re.compile(
    rf"""(?<={_ALPHANUMERIC}){_ALPHANUMERIC} | [{COMBINING}{SOFT_HYPHEN}] | (?<={SOFT_HYPHEN})
    | (?<=\d){_DECIMAL_MARK} | (?<=\d[.．])\d | (?<=\d,)\d{{3}}(?!\d) | (?<=\d，)[０-９]{{3}}(?!\d)""",
    re.VERBOSE,
)
# Cuts and tokens that the spacing rules alone would not show to be wrong.
_NEEDS_A_CLOSE_LOOK = re.compile(
    rf"""[{WIDE_ALPHANUMERIC}{COMBINING}{SOFT_HYPHEN}²³¹⁰-₎@"] | '(?![a-z]) | [0-9][ ](?:[.,．][ ][0-9]|[a-z]\b)""",
    re.VERBOSE,
)
_OPTIONAL_SPACE = re.compile(f" (?:(?=[{CJK}])|(?<=[{CJK}] ))")
_GAP = re.compile(r"\s")
_LOST_BY_A_SEGMENTER = 20


@cache
def tokenizer(
    language: str, *, side: str | None = None, lowercase: bool = False, escaped: bool = True, dictionary: str = "ipadic"
) -> Callable[[str], str]:
    """A function from one raw line to its tokens, separated by spaces.

    For a `side` of a system, variant spellings become one, and spaces beside Chinese or Japanese are not recorded.
    The target keeps its width, so that translations get it.
    """
    language, segment = base_language(language), segmenter(language, dictionary)
    clean = single_spaced if side is None else readable if one_of(*SIDES)(side) == "source" else composed
    drops_spaces = side is not None and language in UNSPACED
    has_marks = not (drops_spaces and side == "source")
    written = escape if escaped else str

    def tokenize_line(line: str) -> str:
        segmented = segment(text := clean(line))
        if drops_spaces and " " in text:
            text = _OPTIONAL_SPACE.sub("", text)
        # A segmenter would split an escape, so escaping comes last.
        if joined_by_rule(segmented, language) == text and not _NEEDS_A_CLOSE_LOOK.search(segmented):
            return written(segmented.lower() if lowercase else segmented)
        words, gaps = _words_and_gaps(text, segmented.split())
        line = " ".join(words)
        tokens = written(line.lower() if lowercase else line).split()
        if "@" in line:
            tokens = list(map(_unlike_bpe, tokens))
        if has_marks:
            marks = marks_for(words, gaps, language, every_quote=side == "source")
            for at, (before, after) in marks.items():
                tokens[at] = before + tokens[at] + after
        return " ".join(tokens)

    return tokenize_line


def _words_and_gaps(text: str, segments: list[str]) -> tuple[list[str], list[bool]]:
    """The text's own characters, cut where the segmenter cut, and whether a space stands before each word."""
    pieces, cut, done, is_inside = [], 0, 0, _INSIDE_A_WORD.match
    for segment in segments:
        size = len(segment)
        if (start := text.find(segment, done, done + size + _LOST_BY_A_SEGMENTER)) >= 0:
            if start and text[start - 1] != " " and not is_inside(text, start):
                pieces.append(text[cut:start])
                cut = start
            done = start + size
    pieces.append(text[cut:])
    # A tab stands where the text has no space, and is the only other white space.
    line = "\t".join(pieces)
    return line.split(), [False] + [gap == " " for gap in _GAP.findall(line)]


def _unlike_bpe(token: str) -> str:
    return token.replace("@", "&#64;") if JOINER in token or token == JOINING_HYPHEN else token


def tokenize(
    lines: Iterable[str],
    language: str,
    *,
    side: str | None = None,
    lowercase: bool = False,
    escaped: bool = True,
    dictionary: str = "ipadic",
    jobs: int | None = None,
) -> Iterator[str]:
    """One tokenized line for each raw line. Give the `side`, source or target, for text that a system is to see."""
    function = tokenizer(language, side=side, lowercase=lowercase, escaped=escaped, dictionary=dictionary)
    return map_items(function, lines, jobs)


def pair_tokenizers(
    languages: tuple[str, str], lowercase: bool = False, dictionary: str = "ipadic"
) -> list[Callable[[str], str]]:
    sides = zip(languages, SIDES, strict=True)
    return [tokenizer(code, side=side, lowercase=lowercase, dictionary=dictionary) for code, side in sides]


def tokenize_pairs(
    pairs: Iterable[Pair],
    languages: tuple[str, str],
    *,
    lowercase: bool = False,
    dictionary: str = "ipadic",
    jobs: int | None = None,
) -> Iterator[Pair]:
    source, target = pair_tokenizers(languages, lowercase, dictionary)
    return map_items(lambda pair: (source(pair[0]), target(pair[1])), pairs, jobs)
