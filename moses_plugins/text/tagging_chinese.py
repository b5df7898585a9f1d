"""Chinese word classes from jieba's dictionary, corrected by context.

The dictionary has one tag for each word, and many technical nouns are verbs in it. So each use of such a
word is judged by its neighbours, and the unclear uses follow the clear ones in the rest of the corpus.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from moses_plugins.text import tags
from moses_plugins.text.chinese import dictionary_columns

_VERB, _USED_AS_VERB, _USED_AS_NOUN, _PREDICATE, _MEASURE, _PREPOSITION = "V", "v", "n", "p", "Q", "R"
_BY_CONTEXT = (_VERB, _MEASURE, _PREPOSITION)
_CLAUSE_WORDS = 12

_FUNCTION_WORDS = frozenset(
    "是 有 在 为 会 来 要 能 可以 可能 能够 应 应该 应当 需要 没有 不是 不会 不能 无法 将会 这是 用于 用来 作为 进行 "
    "具有 带有 包括 包含 例如 比如 如 即 像 让 使 请 请参阅 参见 是否 成为 所有 所述 上述 此 该 您 很 且 时 内 中 "
    "到 成 给 做 得 得到 等 如下 以下 以上 现在 情况 来自 位于 称为 名为 属于 等于 任意 特定 相同 不同 相应".split()
)
_BEFORE_VERBS = frozenset(
    "可以 可 能 能够 会 将 将会 要 必须 应 应该 应当 需要 被 不 不会 不能 无法 已 已经 未 来 请 则 也 都 就 还 再 并 "
    "地 所 你 您 我们 它 如何 是否 用于 用来 才 只 仅 正在".split()
)
_AFTER_VERBS = frozenset("了 着 过 到 成 于 一种 一个 该 此 这个 这些 它 其 所有".split())
_LINKING_VERBS = frozenset("是 为 有 具有 包括 包含 作为".split())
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
    words, _, classes = dictionary_columns()
    listed = dict(zip(words, classes, strict=True))

    @lru_cache(1 << 18)
    def word_class(word: str) -> str:
        if word in _FUNCTION_WORDS or (word in _BEFORE_VERBS and word != "可"):
            return tags.FUNCTION
        tag = listed.get(word, "n")
        if (tag == "m" and word[-1] in "个种些次条") or (tag == "v" and word[-1] in "得到于"):
            return tags.FUNCTION
        return tags.spelling_class(word) or _CLASS_OF_TAG.get(tag, tags.FUNCTION)

    def tag(tokens: Sequence[str]) -> str:
        words = ["", *tokens, ""]
        classes = [tags.SYMBOL, *map(word_class, tokens), tags.SYMBOL]
        return "".join([_in_context(words, classes, at) if it in _BY_CONTEXT else it for at, it in enumerate(classes)])[
            1:-1
        ]

    return tag


def _in_context(words: list[str], classes: list[str], index: int) -> str:
    found, before, after = classes[index], words[index - 1], words[index + 1]
    if found == _MEASURE:  # 层 counts only after a number or a demonstrative
        counts = classes[index - 1] == tags.NUMBER or (len(before) == 1 and before in "一二两三四五几这那每此该多")
        return tags.FUNCTION if counts or words[index] in "个种些" else tags.NOUN
    if found == _PREPOSITION:
        return tags.WEAK if words[index] == "向" else tags.FUNCTION
    makes_compound = len(after) == 1 and not after.isascii() and classes[index + 1] in (tags.NOUN, _MEASURE)
    # 将 is "will" before a verb, but also brings an object forward: 将 散热 片 固定.
    if (before in _BEFORE_VERBS and not (before == "将" and makes_compound)) or after in _AFTER_VERBS:
        return _USED_AS_VERB
    if classes[index + 1] == tags.SYMBOL and _follows_prepositional_phrase(classes, index):
        return _USED_AS_VERB
    if before in _BEFORE_NOUNS or after in _AFTER_NOUNS or makes_compound:
        return _USED_AS_NOUN
    return _PREDICATE if _may_be_predicate(words, classes, index) else _VERB


def _may_be_predicate(words: list[str], classes: list[str], index: int) -> bool:
    """The first verb after a noun in its clause, as 覆盖 is in 绝缘层 覆盖 栅极."""
    nouns = (tags.NOUN, _MEASURE)
    for earlier in range(index - 1, max(0, index - _CLAUSE_WORDS), -1):
        if classes[earlier] == tags.SYMBOL and words[earlier] != "、":
            break
        if words[earlier] in _LINKING_VERBS or (classes[earlier] == _VERB and classes[earlier - 1] in nouns):
            return False
    return classes[index - 1] in nouns


def _follows_prepositional_phrase(classes: list[str], index: int) -> bool:
    """As 连接 does in 与 电源 连接."""
    before = "".join(classes[max(0, index - 6) : index])
    return before.rstrip(tags.NOMINAL + _VERB + _MEASURE).endswith(_PREPOSITION) and before[-1] != _PREPOSITION


def settle_chinese_verbs(words: NDArray[np.int32], found: NDArray[np.uint8]) -> None:
    """Replace the provisional tags of a whole corpus, given as word numbers and tag bytes, in place."""
    size = int(words.max(initial=0)) + 1
    provisional = (_USED_AS_VERB, _USED_AS_NOUN, _VERB, _PREDICATE)
    as_verb, as_noun, unclear, predicate = (found == ord(tag) for tag in provisional)
    lead = np.bincount(words[as_verb], minlength=size) - np.bincount(words[as_noun], minlength=size)
    verb_lead = np.sign(lead).astype(np.int8)[words]
    found[as_noun | unclear | predicate] = ord(tags.NOUN)
    found[as_verb | (unclear & (verb_lead > 0)) | (predicate & (verb_lead >= 0))] = ord(tags.WEAK)
