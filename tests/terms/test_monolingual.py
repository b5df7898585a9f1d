import math

import pytest

from moses_plugins.api import UserError, monolingual_terms
from moses_plugins.terms.cvalue import c_values


def terms(lines, language, **options):
    return {term: (value, count) for term, value, count in monolingual_terms(lines, language, **options)}


def test_c_values_worked_out_from_the_formula():
    values = c_values({tuple("ab"): 10, tuple("abc"): 4, tuple("dab"): 2, tuple("bc"): 4, tuple("abab"): 3})
    assert values == pytest.approx(
        {
            tuple("ab"): 1 * (10 - (4 + 2 + 3) / 3),
            tuple("abc"): math.log2(3) * 4,
            tuple("dab"): math.log2(3) * 2,
            tuple("bc"): 0,
            tuple("abab"): 2 * 3,
        }
    )


def test_nested_terms_in_text(cli, write):
    text = write("text", "The soft contact lens is wet.\nA contact lens is thin.\nA contact lens is here.\n")
    assert cli("terms", "monolingual", "-l", "en", text).splitlines() == [
        "term\tc_value\tcount",
        "contact lens\t2.0000\t3",
        "soft contact lens\t1.5850\t1",
    ]


@pytest.mark.parametrize(
    ("line", "term"),
    [
        ("该 接口 电子 线路 与 电源 连接 。", "接口电子线路"),
        ("在 冷却 层 的 上方", "冷却层"),
        ("从 心脏 周期 内 的 图像", "心脏周期"),
        ("将 散热 片 固定 到 外壳", "散热片"),
        ("所述 驱动 轴 是 金属", "驱动轴"),
    ],
)
def test_chinese_terms_whose_words_the_dictionary_calls_verbs_or_measures(line, term):
    assert list(terms([line], "zh", tokenized=True)) == [term]


def test_chinese_verbs_and_measures_stay_out():
    assert not terms(["可以 使用 电极 。", "3 层 金属", "用户 使用 电极"], "zh", tokenized=True)


@pytest.mark.parametrize(
    "line", ["前記半導体基板10aの後に", "前記 半 導 体 基板 10a の 後 に", "前記 半導体 基板 ( 30 ) の 後に"]
)
def test_japanese_tags_fit_any_segmentation_and_stop_at_numerals(line):
    assert next(iter(terms([line], "ja", tokenized=" " in line))) == "半導体基板"


def test_a_term_never_spans_two_lines():
    assert not terms(["電極", "", "基板"], "ja")


@pytest.mark.parametrize(
    ("language", "line", "tagged", "term"),
    [
        ("zh", "该 心脏 周期 内", "该#DT 心脏#NN 周期#NN 内#LC\n", "心脏周期"),
        ("de", "Die optische Linse", "Andere_X\nDie_DET optische_ADJ Linse_NOUN\n", "optische Linse"),
        ("ja", "血液 移動 の", "血液/名詞 移動/名詞 の/助詞\n", "血液移動"),
        (
            "ja",
            "血液 移動 の",
            "血液 けつえき 血液 名詞 6 普通名詞 1 * 0 * 0\n移動 いどう 移動 名詞 6 サ変名詞 2 * 0 * 0\n"
            "@ 移動 いどう 移動 動詞 2 * 0 * 0 * 0\nの の の 助詞 9 接続助詞 3 * 0 * 0\nEOS\n",
            "血液移動",
        ),
    ],
)
def test_user_tagged_text(write, language, line, tagged, term):
    assert list(terms([line], language, tokenized=True, tagged=write("tagged", tagged))) == [term]


def test_other_languages_need_tags(write):
    with pytest.raises(UserError, match="no built-in tagger for 'de'.*--tagged"):
        terms(["Linse"], "de")
    with pytest.raises(UserError, match="tag the same text"):
        terms(["Linse", "Glas"], "de", tagged=write("tagged", "Andere_X\n"))
