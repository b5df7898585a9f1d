"""jieba's segmenter, with a faster search that gives the same words."""

import re
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from math import inf, log

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports the deprecated pkg_resources
    import jieba

# jieba's time grows with the square of a block, so an endless one is cut.
_BLOCKS = re.compile(jieba.re_han_default.pattern.replace("]+)", "]{1,1000})") + r"|(\S)")


def dictionary_columns() -> tuple[list[str], list[str], list[str]]:
    """Words, their counts and their tags."""
    with jieba.Tokenizer().get_dict_file() as stream:
        fields = stream.read().decode().split()
    return fields[::3], fields[1::3], fields[2::3]


class _Tokenizer(jieba.Tokenizer):  # type: ignore[misc]
    def __init__(self) -> None:
        """jieba's own start-up is slower, logs to stderr and trusts a cache file in the shared temporary folder."""
        super().__init__()
        words, column, _ = dictionary_columns()
        counts = list(map(int, column))
        self.FREQ = dict.fromkeys([word[:end] for word in words if len(word) > 2 for end in range(2, len(word))], 0)
        self.FREQ.update(zip(words, counts, strict=True))
        self._log_total = log(sum(counts))
        self.initialized = True

    def get_DAG(self, sentence: str) -> None:
        """`calc` finds the words as it goes."""

    def calc(self, sentence: str, _: None, route: dict[int, tuple[float, int]]) -> None:
        """For each position, the best score from there on and the last character of that path's first word."""
        count_of, log_total, size = self.FREQ.get, self._log_total, len(sentence)
        route[size] = (0, 0)
        for start in range(size - 1, -1, -1):
            best, last, end = -inf, start, start + 1
            count: int | None = count_of(sentence[start], 0)
            while count is not None:
                if count and (score := log(count) - log_total + route[end][0]) >= best:
                    best, last = score, end - 1
                end += 1
                count = count_of(sentence[start:end]) if end <= size else None
            route[start] = (route[start + 1][0] - log_total if best == -inf else best, last)


@cache
def chinese_segmenter() -> Callable[[str], list[str]]:
    # jieba cuts each block between punctuation marks on its own, and blocks recur.
    cut = lru_cache(1 << 16)(_Tokenizer().lcut)
    return lambda text: [word for block, mark in _BLOCKS.findall(text) for word in (cut(block) if block else [mark])]
