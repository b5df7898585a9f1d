import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Corpus, Entry, hint, learn_masker, moses_input, write_corpus
from moses_plugins.decoding.copies import NAME, NUMBER
from moses_plugins.decoding.files import masker_path, read_pipeline, write_masked_corpus, write_pipeline
from moses_plugins.decoding.masking import is_symbol
from moses_plugins.decoding.treatment import Use
from moses_plugins.text.detokenize import detokenizer
from moses_plugins.text.matching import phrase_key
from tests.conftest import ROOT
from tests.decoding.pipelines import demanded, pipeline, prepared

ZH_JA, JA_EN = ("zh", "ja"), ("ja", "en")
PAIRS = ["zh ja", "ja en", "en ja"]
LEARNT = {pair: pipeline(pair, "的=の, a=B2") for pair in PAIRS}
WORDS = [*"a B2 7 1998 年 4 月 April 8-bit . , - @-@ _ ( ) 的 の x@@ &quot; % \u00ad \u3000".split(" "), NAME]
lines = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)


@pytest.mark.parametrize(
    ("languages", "line", "masked"),
    [
        (ZH_JA, "os . path . is _ dir を 呼ぶ", f"{NAME} を 呼ぶ"),
        (ZH_JA, "Guido van Rossum が 3 . 10 で", f"{NAME} が {NUMBER} で"),
        (ZH_JA, "object .__ hash __ の Opt@@ ion", f"{NAME} の {NAME}"),
        (JA_EN, "the JR line 10a has an 8-bit pg _ dump", f"the JR line {NUMBER} has an {NUMBER} @-@ bit {NAME}"),
    ],
)
def test_target_text_without_its_source(languages, line, masked):
    assert learn_masker([], languages).mask_line(line) == masked


def test_only_names_on_both_sides_are_masked_whatever_their_tokens():
    masked = learn_masker([], ZH_JA).mask_pair(("安装 py39 和 pip", "py 39 を 導入"), [(0, 3), (1, 0), (1, 2), (3, 1)])
    assert masked == ((f"安装 {NAME} 和 pip", f"{NAME} を 導入"), [(0, 2), (1, 0)])


@given(st.sampled_from(PAIRS), lines, lines, st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8))))
def test_each_placeholder_is_linked_to_its_like_and_to_nothing_else(pair, source, target, links):
    links = sorted((i, j) for i, j in links if source and target and i <= source.count(" ") and j <= target.count(" "))
    masked, moved = LEARNT[pair].masker.mask_pair((source, target), links)
    sides = [line.split(" ") for line in masked]
    hidden = [[at for at, word in enumerate(words) if is_symbol(word) and "→" not in word] for words in sides]
    tied = [(i, j) for i, j in moved if i in hidden[0] or j in hidden[1]]
    assert all(sides[0][i] == sides[1][j] for i, j in tied)
    assert [sorted(link[side] for link in tied) for side in (0, 1)] == hidden
    assert all(i < len(sides[0]) and j < len(sides[1]) for i, j in moved)


@given(st.sampled_from(PAIRS), lines)
def test_preparing_loses_no_character(pair, line):
    units = pipeline(pair, switches={"dates": False}).prepare(line).units
    kept = [token for unit in units for token in (unit.options[0] if unit.use is Use.HIDE else unit.source).split()]
    assert phrase_key(kept) == phrase_key(line.split())


@given(
    st.sampled_from(PAIRS),
    st.lists(st.from_regex(r"-?[1-9]([.,/:-]?[0-9]){0,4}[A-Fa-f]{0,2}", fullmatch=True), max_size=4),
)
def test_values_come_back_as_typed_in_any_order(pair, values):
    learnt, (source, target) = pipeline(pair), pair.split()
    found = prepared(learnt, (" and " if source == "en" else "和").join(values))
    hidden = [unit.options[0] for unit in found.units if unit.use is Use.HIDE]
    output = detokenizer(target)((" and " if target == "en" else " と ").join(reversed(hidden)))
    assert found.finish(output) == (" and " if target == "en" else "と").join(reversed(values))


def test_terms_are_offered_as_training_spells_them_even_from_an_iterator():
    corpus = [("半導体 基板", "the semi@@ conductor substrate")]
    terms = [Entry("半導体基板", "Semiconductor substrate"), Entry("研究開発", "r&d")]
    assert hint(iter(["半導体 基板 1 . 5 研究 開発"]), iter(corpus), terms, learn_masker(iter(corpus), JA_EN)) == [
        '<term translation="semi@@ conductor substrate"> 半導体 基板 </term> '
        f'<ne entity="1.5"> {NUMBER} </ne> <term translation="r &amp; d"> 研究 開発 </term>'
    ]


def test_an_original_that_is_another_text_is_ignored():
    learnt = pipeline("ja en")
    assert moses_input(learnt.prepare("H2O だ", "全く別の文")) == f'<ne entity="H2O"> {NAME} </ne> だ'


def test_what_was_learnt_is_stored_whole(tmp_path):
    learnt = pipeline("zh en", "齿轮=gear", corpus=[("email", "mail")] * 3, terms=[Entry("活塞", "piston")])
    write_pipeline(tmp_path / "pipeline", learnt)
    assert read_pipeline(tmp_path / "pipeline") == learnt

    write_corpus(tmp_path / "train", ("zh", "en"), [("齿轮 10", "10 gears")])
    (tmp_path / "links").write_text("0-1\n")
    corpus, masked = (Corpus(tmp_path / stem, ("zh", "en")) for stem in ("train", "masked"))
    write_masked_corpus(learnt.masker, corpus, tmp_path / "links", (), masked.stem, tmp_path / "moved")
    assert list(masked) == [(f"⟦齿轮→gear⟧ {NUMBER}", f"{NUMBER} gears"), ("齿轮", "gears")]
    assert (tmp_path / "moved").read_text() == "0-1 1-0\n0-0\n"
    assert read_pipeline(masker_path(masked.stem)).masker == learnt.masker


def test_a_pipeline_of_format_1_opens():
    learnt = read_pipeline(ROOT / "tests" / "stored" / "pipeline-1.json")
    text = "齿轮、活塞、锌、email和uid于2001年5月6日"
    assert demanded(learnt, text) == ["gear", "uid", "May 6, 2001"]
    assert re.findall('translation="(.*?)"', moses_input(prepared(learnt, text))) == ["gear", "piston", "zinc"]
