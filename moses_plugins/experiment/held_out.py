"""Dev and test text as an engine gets it: in the pieces into which `translate` would cut it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Corpus, Pair
from moses_plugins.formats.lines import read_lines
from moses_plugins.text.pieces import MAX_CHARACTERS, lines_again, pieces_of, texts_to_translate
from moses_plugins.text.sentence import Sentence


def in_pieces(corpus: Corpus) -> Iterator[Pair]:
    """A line's reference stands beside its first piece."""
    for source, reference in corpus:
        for number, text in enumerate(_texts(source, corpus)):
            yield text, "" if number else reference


def for_tuning(corpus: Corpus, name: Path) -> list[Pair]:
    """A reference cannot be cut, so long lines are left out."""
    pairs = [
        pair
        for pair in corpus
        if len(pair[0]) <= 8 * MAX_CHARACTERS and len(Sentence.from_text(pair[0]).tokens) <= MAX_CHARACTERS
    ]
    if not pairs:
        raise UserError(f"{name}: every line is too long for tuning; put one sentence on each line")
    return pairs


def whole_translations(path: Path, corpus: Corpus) -> list[str]:
    """`path` has the translations of the corpus's pieces."""
    lines, expected = list(read_lines(path)), sum(1 for _ in in_pieces(corpus))
    if len(lines) != expected:
        raise UserError(
            f"{path} has {len(lines)} lines, not {expected}; the decoder's log is in the same working folder"
        )
    return list(lines_again((source for source, _ in corpus), lines, corpus.languages))


def whole_sources(tokenized_pieces: Iterable[str], corpus: Corpus) -> list[str]:
    remaining = iter(tokenized_pieces)
    return [" ".join(islice(remaining, len(_texts(source, corpus)))) for source, _ in corpus]


def _texts(source: str, corpus: Corpus) -> list[str]:
    return texts_to_translate(source, pieces_of(source, corpus.languages[0]))
