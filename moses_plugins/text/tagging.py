"""Built-in taggers. They tag the tokens that they are given, whichever tool made them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import base_language
from moses_plugins.formats.scripts import HAN, KATAKANA
from moses_plugins.text import tags
from moses_plugins.text.segmenters import mecab, mecab_pieces
from moses_plugins.text.spacing import joined_by_rule
from moses_plugins.text.tagging_english import tag_english

type Tagger = Callable[[Sequence[str]], str]

TAGGED_LANGUAGES = ("zh", "ja", "en")

# IPAdic calls these nouns or prefixes, but they refer, count or locate; they do not name.
_JAPANESE_NOT_NOMINAL = frozenset(
    "前記 上記 下記 当該 該 各 同 本 当 約 第 お ご 内 等 ら たち ごと 同士 以外 以上 以下 以降 以前 以内 自体 自身 "
    "すべて 全て 場合 通常 際 他 次 うち ため とき こと もの 毎 つ 個 側 向け 通り 経由 全体 付き つき だけ".split()
)
_KANJI_OR_KATAKANA = re.compile(f"[{HAN}{KATAKANA}]")


def check_taggable(languages: Sequence[str], tagged: Sequence[object]) -> None:
    """`tagged` has, for each language, the user's tagged file or None."""
    for language, path in zip(languages, tagged, strict=True):
        if path is None and base_language(language) not in TAGGED_LANGUAGES:
            raise UserError(
                f"terms need part-of-speech tags, and there is no built-in tagger for '{language}'; "
                "tag that side yourself and pass it as --tagged-source or --tagged-target "
                "(tagged_source or tagged_target in a recipe), or use a glossary"
            )


def tagger(language: str) -> Tagger:
    """Tokens are plain text, without escapes. Chinese tags need `settle_chinese_verbs` afterwards."""
    if base_language(language) == "zh":
        from moses_plugins.text.tagging_chinese import chinese_tagger

        return chinese_tagger()
    return _japanese_tagger() if base_language(language) == "ja" else tag_english


@cache
def _japanese_tagger() -> Tagger:
    row = r"%m/%f[0],%f[1],%f[2],%f[5]\\s"
    parse = mecab("ipadic", rf'-O "" -F {row} -U {row} -E \\n').parse

    def tag(tokens: Sequence[str]) -> str:
        pieces = mecab_pieces(joined_by_rule(" ".join(tokens), "ja"))
        return tags.fit_tags(tokens, map(_morpheme, " ".join(map(parse, pieces)).split()))

    return tag


@lru_cache(1 << 18)
def _morpheme(row: str) -> tuple[str, str]:
    word, _, features = row.rpartition("/")
    major, minor, detail, form = features.split(",")
    if word in _JAPANESE_NOT_NOMINAL:
        return word, tags.FUNCTION
    if major == "名詞":
        if minor == "接尾":
            return word, {"助動詞語幹": tags.FUNCTION, "副詞可能": tags.WEAK}.get(detail, tags.SUFFIX)
        if minor in ("代名詞", "非自立", "特殊", "接続詞的", "動詞非自立的"):
            return word, tags.FUNCTION
        return word, tags.WEAK if minor in ("数", "副詞可能") else tags.NOUN
    if major == "接頭詞" or (major, minor, form) == ("形容詞", "自立", "基本形") and word != "ない":
        return word, tags.ADJECTIVE
    # The continuative form is also how verbs become nouns: 埋め込み, 読み取り.
    is_stem = major == "副詞" or (major, minor, form) == ("動詞", "自立", "連用形")
    return word, tags.WEAK if is_stem and _KANJI_OR_KATAKANA.match(word) and word[-1] != "に" else tags.FUNCTION
