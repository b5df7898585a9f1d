from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins import api
from moses_plugins.alignment import sampling
from moses_plugins.api import Corpus, TermScoring, TermSelection
from moses_plugins.terms.pairs import SAMPLED, TermPair, reason_to_keep
from moses_plugins.text.hanzi import same_characters
from moses_plugins.text.normalize import fold

ZH_JA = ("zh", "ja")
# The table of Yang and Lepage (2016): kept by stage (a) alone, judged correct, the pair, its probabilities.
POSTER = """○ ✓ 接口_电子_线路 インタフェース_電子_回路 0.923077 0.928571
○ ✓ 顶盖_主体 キャップ_本体 1.000000 0.833333
○ ✓ 冷却_层 冷却_層 1.000000 0.951220
○ ✓ 薄_膜片 薄膜_シート 1.000000 1.000000
○ ✓ 肺气肿 肺_気腫 0.818182 0.900000
○ * 激励_电极 主に_形成 0.861538 0.982456
○ * 芯片_级_控制_手机_模块 チップ_レベル 1.000000 1.000000
× ✓ 废_热 廃_熱 0.844444 0.240506
× ✓ 变速_机 変速_機 1.000000 0.005988
× ✓ 壁部 壁_部 0.948247 0.677804
× ✓ 核酸 核_酸 0.974392 0.956030
× ✓ 极板 極_板 0.992000 1.000000
× ✓ 薄_膜 薄膜 0.197531 0.058252
× ✓ 贵_金属 貴金属 0.990548 0.984962
× ✓ 供油路 給油_路 1.000000 1.000000
× ✓ 输入_输出 入出力 0.952030 0.811321
× ✓ 制动液 ブレーキ_液 0.985437 0.902222
× ✓ 甲醛 ホルム_アルデヒド 0.997275 0.910448
× ✓ 存储器_控制器 メモリコントローラ 0.968831 0.917589
× ✓ 枢轴_板 ピボットプレート 0.977011 1.000000
× * 切换_步骤 Handover 1.000000 1.000000
× * 亭 キオスク_端末 1.000000 1.000000
× * 飞行物 前記_飛行_体 1.000000 1.000000
× * 总_能量_消耗量 総計 1.000000 1.000000"""
ROWS = [line.split() for line in POSTER.splitlines()]


def kept(row, stages):
    pair = TermPair(row[2].replace("_", " "), row[3].replace("_", " "), float(row[4]), float(row[5]), 1, SAMPLED, 1)
    return reason_to_keep(pair, ZH_JA, TermSelection(stages=stages)) is not None


def test_all_stages_keep_exactly_the_posters_correct_rows():
    assert [row[2] for row in ROWS if kept(row, "abcd") != (row[1] == "✓")] == []


def test_stage_a_differs_from_the_poster_in_one_row():
    # Printed as one Chinese word, so for us it needs stage (c) or (d).
    assert [row[2] for row in ROWS if kept(row, "a") != (row[0] == "○")] == ["肺气肿"]


def test_each_stage_has_its_own_switch():
    assert [sum(kept(row, stages) for row in ROWS) for stages in ("a", "ab", "abc", "abd", "b")] == [6, 4, 12, 15, 6]


def test_a_kanji_can_stand_for_several_hanzi():
    assert same_characters("花瓣", "花弁") and same_characters("辩护", "弁護")
    assert not same_characters("电极", "電池") and not same_characters("led", "led")


def naive_pairs(lines):
    """The published procedure, for one sub-corpus."""
    places = defaultdict(set)
    for number, line in enumerate(lines):
        for token in line:
            places[token].add(number)
    for line in lines:
        for group in {frozenset(places[token]) for token in line}:
            for inside in (True, False):
                part = [token for token in line if (places[token] == group) == inside]
                if len(part) == 2 and part[0] < 5 <= part[1]:
                    yield part[0] * 10 + part[1]


sentences = st.tuples(st.lists(st.integers(0, 4), max_size=4), st.lists(st.integers(5, 9), max_size=4))


@given(st.lists(sentences.map(lambda pair: pair[0] + pair[1]), min_size=1, max_size=6))
def test_the_sampler_follows_the_description(lines):
    tokens, starts = np.array(sum(lines, []), np.int32), np.cumsum([0, *map(len, lines)])
    sizes = np.array([len(lines), 1, len(lines)])
    marks = np.random.default_rng(0).integers(1, 2**63, sizes.sum(), np.uint64)
    found = sampling._align_subcorpora(tokens, starts, 5, 10, sizes, np.zeros(sizes.sum()), marks)
    assert Counter(found.tolist()) == Counter([*naive_pairs(lines), *naive_pairs(lines[:1]), *naive_pairs(lines)])


def test_sub_corpus_sizes_follow_the_formula():
    weights = np.array([-1 / (size * np.log(1 - size / 4)) for size in (1, 2, 3)])
    assert sampling.size_distribution(4) == pytest.approx(weights / weights.sum())


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("languages", [ZH_JA, ("en", "ja"), ("zh", "en")])
def test_planted_terms_are_found(example, method, languages):
    planted = api.read_entries(api.__file__.replace("api.py", "example/terms.tsv"), languages)
    truth = {fold(entry.source): fold(entry.target) for entry in planted}
    found = api.extract_terms(Corpus(example / "train", languages), languages, TermScoring(method))
    judged = [truth[fold(term.source)] == fold(term.target) for term in found if fold(term.source) in truth]
    assert len(judged) >= 15 and all(judged)
    assert all(fold(term.target) in fold(term.extra["target_example"]) for term in found)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_bytes_do_not_depend_on_the_jobs(cli, example, tmp_path, method):
    options = ("-s", "zh", "-t", "ja", "--corpus", example / "train", "--method", method, "--samples", 120_000)
    for jobs in (1, 3):
        cli("terms", "extract", *options, "-j", jobs, "-o", f"{jobs}.tsv", env={"PYTHONHASHSEED": str(jobs)})
    assert (tmp_path / "1.tsv").read_bytes() == (tmp_path / "3.tsv").read_bytes()
    header = (tmp_path / "1.tsv").read_text().split("\n")[0].split("\t")
    assert {"p_target_given_source", "p_source_given_target", "count", "reason", "source_example"} < set(header)


def test_the_users_alignment_decides(write):
    corpus = [("温度 开关 和 压力 阀门", "圧力 バルブ と 温度 スイッチ")] * 2
    found = api.extract_terms(corpus, ZH_JA, tokenized=True, alignment=write("links", "0-0 1-1 2-2\n" * 2))
    assert [(term.source, term.target) for term in found] == [("温度开关", "圧力バルブ")]
    for text, cause in (("0-0\n", "1 lines but the corpus has 2"), ("0-0\n0-9\n", "line 2: '0-9'")):
        with pytest.raises(api.UserError, match=cause):
            api.extract_terms(corpus, ZH_JA, tokenized=True, alignment=write("links", text))


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("corpus", [[], [("", "")], [("。", "。")], [("的", ""), ("", "の"), ("电极 " * 500, "電極")]])
def test_degenerate_corpora_give_no_terms(method, corpus):
    assert api.extract_terms(corpus, ZH_JA, TermScoring(method)) == []
