"""Chinese word classes from jieba's dictionary, corrected by context.

The dictionary has one tag for each word, and many technical nouns are verbs in it. So each use of such a
word is judged by its neighbours, and the unclear uses follow the clear ones in the rest of the corpus.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from moses_plugins.text import tags
from moses_plugins.text.segmenters import jieba_module

_VERB, _USED_AS_VERB, _USED_AS_NOUN, _MEASURE, _PREPOSITION = "V", "v", "n", "Q", "R"

_FUNCTION_WORDS = frozenset(
    "是 有 在 为 会 来 要 能 可以 可能 能够 应 应该 应当 需要 没有 不是 不会 不能 无法 将会 这是 用于 用来 作为 进行 "
    "具有 带有 包括 包含 例如 比如 如 即 像 让 使 请 请参阅 参见 是否 成为 所有 所述 上述 此 该 您 很 且 时 内 中 "
    "到 成 给 做 得 得到 等 如下 以下 以上 现在 情况 来自 位于 称为 名为 属于 等于 任意 特定 相同 不同 相应".split()
)
_BEFORE_VERBS = frozenset(
    "可以 可 能 能够 会 将 将会 要 必须 应 应该 应当 需要 被 不 不会 不能 无法 已 已经 未 来 请 则 也 都 就 还 再 并 "
    "地 所 你 您 我们 它 如何 是否 用于 用来 才 只 仅 正在".split()
)
_AFTER_VERBS = frozenset("了 着 过 到 成 于 一个 该 此 这个 这些 它 其 所有".split())
_BEFORE_NOUNS = frozenset("的 该 此 这个 这些 所述 每个 一个 一种 各 某个".split())
_AFTER_NOUNS = frozenset("是 中 上 内 可以 会 将".split())
_CLASS_OF_TAG = {
    **dict.fromkeys(["n", "nr", "nrt", "nrfg", "ns", "nt", "nz", "ng", "an", "j", "g", "zg", "x", "k"], tags.NOUN),
    **dict.fromkeys(["a", "ag", "b", "h"], tags.ADJECTIVE),
    **dict.fromkeys(["v", "vn", "vg", "vi", "vq", "l", "i", "t", "s", "ad"], _VERB),
    **dict.fromkeys(["d", "f", "m", "z", "tg"], tags.WEAK),
    "q": _MEASURE,
    "p": _PREPOSITION,
}


@cache
def chinese_tagger() -> Callable[[Sequence[str]], str]:
    with jieba_module().Tokenizer().get_dict_file() as dictionary:
        fields = dictionary.read().decode().split()
    listed = dict(zip(fields[::3], fields[2::3], strict=True))

    @lru_cache(1 << 18)
    def word_class(word: str) -> str:
        if word in _FUNCTION_WORDS or (word in _BEFORE_VERBS and word != "可"):
            return tags.FUNCTION
        tag = listed.get(word, "n")
        if tag == "m" and word[-1] in "个种些次条":
            return tags.FUNCTION
        return tags.spelling_class(word) or _CLASS_OF_TAG.get(tag, tags.FUNCTION)

    def tag(tokens: Sequence[str]) -> str:
        words = ["", *tokens, ""]
        classes = [tags.SYMBOL, *map(word_class, tokens), tags.SYMBOL]
        return "".join(_in_context(words, classes, index) for index in range(1, len(words) - 1))

    return tag


def _in_context(words: list[str], classes: list[str], index: int) -> str:
    found, before, after = classes[index], words[index - 1], words[index + 1]
    if found == _MEASURE:  # 层 counts only after a number or a demonstrative
        counts = classes[index - 1] == tags.NUMBER or (len(before) == 1 and before in "一二两三四五几这那每此该多")
        return tags.FUNCTION if counts or words[index] in "个种些" else tags.NOUN
    if found == _PREPOSITION:
        return tags.WEAK if words[index] == "向" else tags.FUNCTION
    if found != _VERB:
        return found
    if before in _BEFORE_VERBS or after in _AFTER_VERBS:
        return _USED_AS_VERB
    makes_compound = len(after) == 1 and not after.isascii() and classes[index + 1] in (tags.NOUN, _MEASURE)
    if before in _BEFORE_NOUNS or after in _AFTER_NOUNS or makes_compound:
        return _USED_AS_NOUN
    return _VERB


def settle_chinese_verbs(words: NDArray[np.int32], found: NDArray[np.uint8]) -> None:
    """Replace the provisional tags of a whole corpus, given as word numbers and tag bytes, in place."""
    size = int(words.max(initial=0)) + 1
    as_verb, as_noun, unclear = (found == ord(tag) for tag in (_USED_AS_VERB, _USED_AS_NOUN, _VERB))
    mostly_verb = np.bincount(words[as_verb], minlength=size) > np.bincount(words[as_noun], minlength=size)
    found[as_noun | unclear] = ord(tags.NOUN)
    found[as_verb | (unclear & mostly_verb[words])] = ord(tags.WEAK)
