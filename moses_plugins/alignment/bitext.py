"""A tagged corpus as flat arrays, which compiled loops can read."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import base_language
from moses_plugins.formats.lines import StrPath
from moses_plugins.parallel import map_items
from moses_plugins.progress import counted
from moses_plugins.text import tags
from moses_plugins.text.matching import token_key
from moses_plugins.text.tagging import check_taggable, tagger
from moses_plugins.text.tagging_chinese import settle_chinese_verbs
from moses_plugins.text.tokenize import tokenizer
from moses_plugins.text.tokens import join_subwords, plain
from moses_plugins.text.usertags import user_tagger

# The mecab command makes a token of an ideographic space, and the user's alignment counts it.
_SPACE_AS_TOKEN = re.compile(r"[^\S\t-\r ]")


@dataclass
class Side:
    """Line `n` is `tokens[starts[n]:starts[n + 1]]`, as indices into `vocabulary`; `tags` runs alongside."""

    language: str
    vocabulary: list[str]
    tokens: NDArray[np.int32]
    tags: NDArray[np.uint8]
    starts: NDArray[np.int64]

    def text(self, start: int, end: int) -> str:
        return " ".join([self.vocabulary[token] for token in self.tokens[start:end].tolist()])

    def line(self, number: int) -> str:
        return self.text(self.starts[number], self.starts[number + 1])

    def part(self, first: int, last: int) -> tuple[Side, slice]:
        """These lines, and the positions of their tokens."""
        own = slice(self.starts[first], self.starts[last])
        starts = self.starts[first : last + 1] - own.start
        return replace(self, tokens=self.tokens[own], tags=self.tags[own], starts=starts), own

    @property
    def is_content(self) -> NDArray[np.bool_]:
        return np.isin(np.arange(256), list((tags.NOMINAL + tags.WEAK).encode()))[self.tags]

    @cached_property
    def _folded(self) -> tuple[list[str], NDArray[np.int32]]:
        numbers: dict[str, int] = defaultdict(count().__next__)
        folded = np.array([numbers[token_key(token)] for token in self.vocabulary], np.int32)
        return list(numbers), folded

    @property
    def spellings(self) -> list[str]:
        """The vocabulary without differences of case and width."""
        return self._folded[0]

    @property
    def word_of(self) -> NDArray[np.int32]:
        """For each token of the vocabulary, its index in `spellings`."""
        return self._folded[1]

    def words_at(self, positions: slice = slice(None)) -> NDArray[np.int32]:
        return self.word_of[self.tokens[positions]]


def read_sides(
    rows: Iterable[Sequence[str]],
    languages: Sequence[str],
    *,
    tokenized: bool = False,
    tagged: Sequence[StrPath | None],
    jobs: int | None = None,
) -> list[Side]:
    """One side for each language of `rows`. `tagged` names the files of sides that the user has tagged."""
    check_taggable(languages, tagged)
    analysers = [_analyser(code, tokenized, path) for code, path in zip(languages, tagged, strict=True)]
    builders = [_SideBuilder() for _ in languages]
    analysed = map_items(lambda row: [read(line) for read, line in zip(analysers, row, strict=True)], rows, jobs)
    for row in counted(analysed, "reading and tagging", like=rows):
        for builder, (line, found) in zip(builders, row, strict=True):
            builder.add(line.split(), found)
    sides = []
    for builder, language, path in zip(builders, languages, tagged, strict=True):
        if builder.untagged > len(builder.starts) / 2:
            raise UserError(f"{path}: most '{language}' sentences of the corpus are not in it; tag the same text")
        sides.append(side := builder.build(language))
        if path is None and base_language(language) == "zh":
            settle_chinese_verbs(side.tokens, side.tags)
    return sides


def untagged_side(lines: Iterable[str]) -> Side:
    """Tokenized text that is only to be aligned."""
    builder = _SideBuilder()
    for line in lines:
        builder.add(line.split(), "")
    return builder.build("")


def _analyser(language: str, tokenized: bool, path: StrPath | None) -> Callable[[str], tuple[str, str]]:
    tokenize = join_subwords if tokenized else tokenizer(language, side="target")
    tag = tagger(language) if path is None else user_tagger(path)

    def analyse(line: str) -> tuple[str, str]:
        line = _SPACE_AS_TOKEN.sub("\u25a1", tokenize(line))
        return line, tag(list(map(_taggable, line.split())))

    return analyse


@lru_cache(1 << 18)
def _taggable(token: str) -> str:
    return plain(token).replace(" ", "?") or "?"


class _SideBuilder:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self.tokens = array("i")
        self.tags = bytearray()
        self.starts = array("q", [0])
        self.untagged = 0

    def add(self, tokens: list[str], found: str) -> None:
        self.untagged += bool(tokens and not found)
        self.tokens.extend(map(self.numbers.__getitem__, tokens))
        self.tags += (found or tags.FUNCTION * len(tokens)).encode()
        self.starts.append(len(self.tokens))

    def build(self, language: str) -> Side:
        return Side(
            language,
            list(self.numbers),
            np.frombuffer(self.tokens, np.int32),
            np.frombuffer(self.tags, np.uint8),
            np.array(self.starts, np.int64),
        )
