import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Entry, Masker, hint, learn_masker
from moses_plugins.terms.placeholders import NAME, NUMBER, PLACEHOLDERS
from moses_plugins.text.romaji import romanize

ZH_JA, JA_EN = ("zh", "ja"), ("ja", "en")
tokens = st.lists(st.sampled_from(["a", "B2", "7", ".", "_", "的", "の", "x@@", "&quot;", NAME]), max_size=9)


@pytest.mark.parametrize(
    ("languages", "line", "masked"),
    [
        (ZH_JA, "调用 os . path . is _ dir 。", f"调用 {NAME} 。"),
        (ZH_JA, "由 Guido van Rossum 在 3.10 中", f"由 {NAME} 在 {NUMBER} 中"),
        (ZH_JA, "Python 的 __ init __", f"Python 的 {NAME}"),
        (ZH_JA, "object .__ hash __ 方法", f"{NAME} 方法"),
        (ZH_JA, "Opt@@ ion 基板@@ 10", f"{NAME} 基板@@ 10"),
        (JA_EN, "the JR line 10a in 1869", f"the JR line {NAME} in {NUMBER}"),
    ],
)
def test_what_counts_as_a_name(languages, line, masked):
    assert Masker(languages, {"python"}).mask_line(line) == masked


def test_only_names_on_both_sides_are_masked_whatever_their_tokens():
    pair, links = Masker(ZH_JA).mask_pair(("安装 py39 和 pip", "py 39 を 導入"), [(0, 3), (1, 0), (1, 2), (3, 1)])
    assert (pair, links) == ((f"安装 {NAME} 和 pip", f"{NAME} を 導入"), [(0, 2), (1, 0)])


@given(tokens, tokens, st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8))))
def test_placeholders_are_linked_one_to_one(source, target, links):
    links = sorted((i, j) for i, j in links if i < len(source) and j < len(target))
    pair, moved = Masker(ZH_JA).mask_pair((" ".join(source), " ".join(target)), links)
    first, second = (line.split() for line in pair)
    tied = [(i, j) for i, j in moved if first[i] in PLACEHOLDERS or second[j] in PLACEHOLDERS]
    assert all(first[i] == second[j] for i, j in tied)
    for side, words in enumerate((first, second)):
        assert sorted(link[side] for link in tied) == [at for at, word in enumerate(words) if word in PLACEHOLDERS]


@given(tokens)
def test_markup_loses_no_character(words):
    (line,) = hint([" ".join(words)], [("的 a", "の a")], [Entry("的", "の")], Masker(ZH_JA))
    restored = re.sub("<[^>]*>", "", re.sub('<ne entity="(.*?)">.*?</ne>', r"\1", line))
    assert re.sub("[ @]", "", restored) == "".join(words).replace("@", "")


def test_frequent_and_translated_names_stay_words():
    corpus = [("用 Python", "Python で")] * 200 + [("发 email 和 uid", "メール と uid")] * 3
    assert learn_masker(corpus, ZH_JA).words == {"python", "email"}


def test_terms_are_offered_as_training_spells_them():
    corpus = [("半導体 基板", "the semi@@ conductor substrate")]
    terms = [Entry("半導体基板", "Semiconductor substrate"), Entry("研究開発", "R&D")]
    assert hint(["半導体 基板 1 . 5 研究 開発"], corpus, terms, Masker(JA_EN)) == [
        '<term translation="semi@@ conductor substrate"> 半導体 基板 </term> '
        f'<ne entity="1.5"> {NUMBER} </ne> <term translation="R &amp; D"> 研究 開発 </term>'
    ]


def test_unknown_words_are_split_or_respelt_but_not_inside_lexicon_entries():
    entry = '<term translation="x"> 轴承 5 </term>'
    assert hint([f"用法说明 < 投资 {entry}"], [("用法 说明", "用法 説明")], [], Masker(ZH_JA)) == [
        f'用法 说明 &lt; <term translation="投資"> 投资 </term> {entry}'
    ]


@pytest.mark.parametrize(
    ("word", "letters"),
    [("常二郎", "Tsunejiro"), ("三条", "Sanjo"), ("石弓", "ishiyumi"), ("付け狙う", None), ("以芳", None), ("", None)],
)
def test_romanizing(word, letters):
    assert romanize(word) == letters
