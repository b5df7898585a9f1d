"""Chinese and Japanese words that training never saw, which Moses would copy into its output."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from moses_plugins.formats.languages import UNSPACED, Languages, base_language, script_pattern
from moses_plugins.text.hanzi import converter
from moses_plugins.text.romaji import romanize
from moses_plugins.text.tokenize import tokenizer
from moses_plugins.text.xmlinput import tokens_of

_HAN_WORD = re.compile("[\u4e00-\u9fff]{1,20}")
_CJK_WORD = re.compile("[々\u3041-\u30ff\u4e00-\u9fff]+")


class UnknownWords:
    def __init__(self, training: Iterable[str], languages: Languages) -> None:
        self._counts = Counter(token for line in training for token in tokens_of(line))
        self._total = self._counts.total()
        self._source, self._target = map(base_language, languages)

    def parts(self, word: str) -> list[str]:
        """An unknown compound as its likeliest sequence of known words; any other word as it is."""
        if word in self._counts or self._source != "zh" or not _HAN_WORD.fullmatch(word):
            return [word]
        best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
        for end in range(1, len(word) + 1):
            if options := [
                (cost - math.log(self._counts[word[start:end]] / self._total), [*parts, word[start:end]])
                for start, (cost, parts) in best.items()
                if word[start:end] in self._counts
            ]:
                best[end] = min(options)
        return best.get(len(word), (0, [word]))[1]

    def respelt(self, word: str) -> str | None:
        """An unknown word in the target's script, tokenized."""
        if word in self._counts or self._source not in UNSPACED or not _CJK_WORD.fullmatch(word):
            return None
        if (self._source, self._target) == ("zh", "ja"):
            return tokenizer("ja")(converter("t2jp")(converter("s2t")(word)))
        if self._source == "ja" and script_pattern(self._target).match("a"):
            return romanize(word)
        return None
