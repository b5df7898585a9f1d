"""Chinese words that training never saw. What cannot be mended stays as it is, so that it shows in the output."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.formats.scripts import HAN
from moses_plugins.text.hanzi import converter
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokens import tokens_of

_HAN_WORD = re.compile(f"[{HAN}]{{1,20}}")


@dataclass(frozen=True)
class UnknownWords(Treatment):
    counts: dict[str, int]

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return base_language(languages[0]) == "zh"

    @classmethod
    def learn(cls, material: Material) -> Self:
        counts = Counter(token for source, _ in material.corpus for token in tokens_of(source))
        return cls(material.languages, {word: count for word, count in counts.items() if _HAN_WORD.fullmatch(word)})

    @cached_property
    def _total(self) -> int:
        return sum(self.counts.values())

    def find(self, sentence: Sentence) -> Iterator[Span]:
        for word, start, end in zip(sentence.tokens, sentence.starts, sentence.ends, strict=True):
            if word in self.counts or not _HAN_WORD.fullmatch(word):
                continue
            if parts := self._parts(word):
                yield Span(start, end, Use.READ, symbol=" ".join(parts))
            elif base_language(self.languages[1]) == "ja":
                yield Span(start, end, Use.OFFER, [converter("t2jp")(converter("s2t")(word))])

    def _parts(self, word: str) -> list[str]:
        """The likeliest sequence of known words, if there is one."""
        best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
        for end in range(1, len(word) + 1):
            if options := [
                (cost - math.log(self.counts[word[start:end]] / self._total), [*parts, word[start:end]])
                for start, (cost, parts) in best.items()
                if word[start:end] in self.counts
            ]:
                best[end] = min(options)
        return best.get(len(word), (0, []))[1]
