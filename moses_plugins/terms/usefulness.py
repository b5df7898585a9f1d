"""How likely a correct pair is to be a term, and not a free phrase, a plain word or a name with its noun."""

import re
from collections import Counter
from collections.abc import Sequence

from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.terms.pairs import TermPair
from moses_plugins.text.matching import token_key

# These go with any noun: they point at a thing or judge it, but name no kind of thing.
_FREE_MODIFIERS = frozenset(
    "new old current existing original previous next last first second third final initial given specified particular "
    "specific certain single individual separate different additional further actual corresponding relevant related "
    "associated appropriate suitable possible entire whole default important large small good "
    "新 旧 当前 现有 原始 原来 最后 指定 给定 特定 某个 单个 单独 不同 额外 实际 相应 相关 整个 默认 第一 第二 "
    "新しい 新規 古い 現在 既存 最初 最後 任意 個別 該当 既定 デフォルト".split()
)
_LATIN_WORD = re.compile("[a-z][a-z0-9]*")
_FREE_PHRASE, _WITH_A_NAME, _NO_NOUN = 0.2, 0.4, 0.4
_PLAIN_WORD, _HEAD_OF_TERMS = 0.3, 0.6
_ENOUGH_TERMS = 5


def by_usefulness(pairs: Sequence[TermPair], are_nouns: Sequence[bool], languages: Languages) -> list[TermPair]:
    """With their scores lowered. A single word counts for more if it is the head of many longer terms."""
    sides = [[[*map(token_key, term.split())] for term in pair[:2]] for pair in pairs]
    heads = Counter(source[-1] for source, _ in sides if len(source) > 1)
    has_own_script = any(base_language(code) in UNSPACED for code in languages)

    def weight(source: list[str], target: list[str], is_noun: bool) -> float:
        if len(source) == len(target) == 1:
            return (_HEAD_OF_TERMS if heads[source[0]] >= _ENOUGH_TERMS else _PLAIN_WORD) * (is_noun or _NO_NOUN)
        if any(len(words) > 1 and words[0] in _FREE_MODIFIERS for words in (source, target)):
            return _FREE_PHRASE
        has_name = has_own_script and any(_LATIN_WORD.fullmatch(word) for word in set(source) & set(target))
        return _WITH_A_NAME if has_name else is_noun or _NO_NOUN

    rows = zip(pairs, sides, are_nouns, strict=True)
    return [pair._replace(score=pair.score * weight(source, target, noun)) for pair, (source, target), noun in rows]
