"""Text that the user has tagged: word#TAG (Stanford), word_TAG, word/TAG, word|TAG, or Juman's own output."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.text import tags
from moses_plugins.text.normalize import fold, unescape

type Tagged = list[tuple[str, str]]

# Penn, Chinese Treebank, Universal Dependencies, TreeTagger, Juman and IPAdic.
_CLASSES = (
    (re.compile("名詞.*(数|形式|副詞的|時相|代名詞|非自立)"), tags.FUNCTION),
    (re.compile("名詞|未定義語|(NN.*|NR|NE|NC|NPP|NOUN|PROPN|NOM|NAM|N)$"), tags.NOUN),
    (re.compile("接尾辞.*名詞性名詞"), tags.SUFFIX),
    (re.compile("形容詞|接頭[辞詞]|JJ|ADJ"), tags.ADJECTIVE),
)
_PENN_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}


def user_tagger(path: StrPath) -> Callable[[Sequence[str]], str]:
    """Sentences are looked up by their characters, since EMS drops lines and may tokenize differently.

    A sentence that the file does not have gets no tags: an empty string.
    """
    sample = [line for line in islice(read_lines(path), 1000) if line.strip()]
    lines = read_lines(path)
    known: dict[str, str] = {}
    for sentence in _juman_sentences(lines) if "EOS" in sample else _inline_sentences(lines, sample, path):
        words = [(fold(unescape(_PENN_BRACKETS.get(word, word))), _word_class(tag)) for word, tag in sentence]
        known["".join(word for word, _ in words)] = "".join(tag * len(word) for word, tag in words)

    def tag(tokens: Sequence[str]) -> str:
        folded = [fold(token) or token for token in tokens]
        text = "".join(folded)
        return tags.fit_tags(folded, zip(text, known[text], strict=True)) if text in known else ""

    return tag


def _word_class(tag: str) -> str:
    return next((found for pattern, found in _CLASSES if pattern.match(tag)), tags.FUNCTION)


def _inline_sentences(lines: Iterable[str], sample: list[str], path: StrPath) -> Iterator[Tagged]:
    tokens = [token for line in sample for token in line.split()]
    separator = max("#_/|", key=lambda mark: sum(mark in token[1:] for token in tokens))
    if sum(separator in token for token in tokens) <= len(tokens) / 2:
        raise UserError(f"{path}: the words have no tags; write them as word#TAG, word_TAG or word/TAG")
    for line in lines:
        parts = (token.rpartition(separator) for token in line.split())
        yield [(word, tag) if word else (tag, "") for word, _, tag in parts]


def _juman_sentences(lines: Iterable[str]) -> Iterator[Tagged]:
    sentence: Tagged = []
    for line in lines:
        fields = line.split(" ")
        if line == "EOS":
            yield sentence
            sentence = []
        elif "\t" in line:  # MeCab's layout
            word, _, features = line.partition("\t")
            sentence.append((word, ",".join(features.split(",")[:2])))
        elif len(fields) > 6 and fields[4].isdigit():  # not a comment, a rival analysis or a space
            sentence.append((fields[0], f"{fields[3]},{fields[5]}"))
