"""The words that jieba gives, by a faster search of its dictionary."""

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
_REMEMBERED = 1 << 16


def dictionary_columns() -> tuple[list[str], list[str], list[str]]:
    """Words, their counts and their tags."""
    with jieba.Tokenizer().get_dict_file() as stream:
        fields = stream.read().decode().split()
    return fields[::3], fields[1::3], fields[2::3]


def _word_scores() -> tuple[dict[str | None, float], float]:
    """Each word's log probability, with 0 for what only starts a word, and that of an unknown character.

    jieba's own start-up is slower, logs to stderr and trusts a cache file in the shared temporary folder.
    """
    words, column, _ = dictionary_columns()
    log_total = log(sum(map(int, column)))
    score_of = {count: log(int(count)) - log_total for count in set(column)}
    starts = [word[:end] for word in words if len(word) > 2 for end in range(2, len(word))]
    # With one key that is no string, a dict keeps hashes beside its keys, and a miss reads less memory.
    scores = dict.fromkeys([None, *starts], 0.0)
    scores.update(zip(words, map(score_of.__getitem__, column), strict=True))
    return scores, -log_total


@cache
def chinese_segmenter() -> Callable[[str], str]:
    scores, unknown = _word_scores()
    score_of = scores.get

    def word_ends(block: str) -> list[int]:
        """For each position, where the first word ends on the best path from there."""
        size = len(block)
        totals, ends = [0.0] * (size + 1), [0] * size
        for start in range(size - 1, -1, -1):
            end = ends[start] = start + 1
            first = score_of(block[start])
            best = first + totals[end] if first else -inf
            while end < size and (score := score_of(block[start : (end := end + 1)])) is not None:
                if score and score + totals[end] >= best:
                    best, ends[start] = score + totals[end], end
            totals[start] = unknown + totals[start + 1] if best == -inf else best
        return ends

    @lru_cache(_REMEMBERED)
    def regrouped(singles: str) -> str:
        """Characters that the path left on their own may be a word that the dictionary lacks."""
        return " ".join(singles if len(singles) < 2 or score_of(singles) else jieba.finalseg.cut(singles))

    @lru_cache(_REMEMBERED)
    def cut(block: str) -> str:
        words = []
        done, start, size, ends = 0, 0, len(block), word_ends(block)
        while start < size:
            if (end := ends[start]) > start + 1:
                if done < start:
                    words.append(regrouped(block[done:start]))
                words.append(block[start:end])
                done = end
            start = end
        return " ".join([*words, regrouped(block[done:])] if done < start else words)

    # Each block between punctuation marks is cut on its own, and blocks recur.
    return lambda text: " ".join([mark or cut(block) for block, mark in _BLOCKS.findall(text)])
