from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.decoding.finishing import Demand, finished
from moses_plugins.decoding.treatment import Use
from moses_plugins.text.magnitudes import Amount, amounts, written
from tests.decoding.pipelines import demanded, pipeline, prepared

WHOLE = [
    *"2.5×10⁻⁴ 3e-7 2,500.75 -40 ±0.5% 98,765,432 3:1 1/8 ½ 10² [0034] 7B 21c 4(b) 12'".split(),
    *"C2H5OH Mg(OH)2 (NH4)2CO3 MgSO4·7H2O CO₂ Fe3+ KMnO4 NaOH Cu(II) XR-20b v2.1.0 max_len os.path foo()".split(),
    *"%d %1$s %(name)s %.2f {1} {name} ${HOME} https://example.org/a_b?c=1 /usr/lib --dry-run a@example.org".split(),
    *["6.0 x 10^23", "600℃", "10µm", "Flexorin™"],
]
FRAMES = {"en ja": "It has {} here.", "ja en": "これは{}である。", "zh en": "这是{}的。", "zh ja": "这是{}的。"}


@pytest.mark.parametrize("pair", FRAMES)
def test_a_value_is_one_placeholder(pair):
    learnt = pipeline(pair)
    assert [demanded(learnt, FRAMES[pair].format(value)) for value in WHOLE] == [[value] for value in WHOLE]


@pytest.mark.parametrize(
    ("pair", "text", "values"),
    [
        ("zh en", "共有70亿个、2.5万亿、20多万和4万5", ["7 billion", "2.5 trillion", "over 200,000", "45,000"]),
        ("zh en", "需要2~4万元，重5千克，功率300万千瓦", ["20,000", "40,000", "5", "3 million"]),
        ("zh en", "轴12万向连接，值为100，200个", ["12", "100", "200"]),
        (
            "ja en",
            "２万４０００回、3万5千円、1兆2000億円、1億2345万6789",
            ["24,000", "35,000", "1.2 trillion", "123,456,789"],
        ),
        ("ja en", "【００２１】ＬＥＤ（１０）と基板１０ｂ", ["[0021]", "LED", "10", "10b"]),
        ("zh ja", "共有70亿个USB 3.0接口", ["70億", "USB 3.0"]),
        ("en zh", "From 2 to 4 million, $7 billion, claim 1 and 5 million", ["200万", "400万", "70亿", "1", "500万"]),
        ("en cht", "It has 7 billion cells and 1.5 million pins.", ["70億", "150萬"]),
        ("en ja", "See FIG. 7B, Fig.8 and No.9.", ["7B", "8", "9"]),
        ("en ja", "It holds the pin 14. Then it turns 15.However", ["14", "15"]),
        ("en ja", "A 16-bit, 3-way valve(20) is 2 000 000 times as fast.", ["16", "3", "20", "2 000 000"]),
        ("en ja", "SUMMARY OF THE INVENTION and/or e.g. the 3rd of the 1980s", []),
    ],
)
def test_what_is_a_value_and_what_a_word(pair, text, values):
    assert demanded(pipeline(pair), text) == values


def test_ordinals_and_decades_are_offered_in_translation():
    units = prepared(pipeline("en zh"), "the 23rd of the 1980s").units
    assert [unit.options for unit in units if unit.use is Use.OFFER] == [["第 23"], ["20 世纪 80 年代"]]


def test_what_translators_spell_out_is_left_to_the_decoder():
    corpus = [("第1の電極とemail", "the first electrode and mail")] * 3 + [("図1", "Figure 1")] * 300
    assert demanded(pipeline("ja en", corpus=corpus), "図1の第1の電極、emailとuid") == ["1", "uid"]


def test_an_english_acronym_is_copied_only_if_training_copies_it():
    learnt = pipeline("en ja", corpus=[("The CPU of FIG. 1", "図1のCPU")] * 3)
    assert demanded(learnt, "The CPU and the GPU of FIG. 2") == ["CPU", "2"]


@given(st.integers(1, 99_999), st.integers(0, 11), st.sampled_from(["en", "ja", "zh", "cht"]))
def test_a_written_amount_reads_as_the_same_value(digits, power, code):
    value = Decimal(digits).scaleb(power)
    text = written(Amount(0, 0, value), code)
    read = [it.value for it in amounts(text, code.replace("cht", "zh"))] or [Decimal(text.replace(",", ""))]
    assert read == [value]


def test_unknown_words_are_split_or_written_in_kanji_but_never_romanized():
    units = prepared(pipeline("zh ja", corpus=[("用法，说明", "用法、説明")]), "用法说明，投资").units
    assert [(unit.source, unit.options) for unit in units] == [("用法 说明", []), (",", ()), ("投资", ["投資"])]
    assert [unit.use for unit in prepared(pipeline("ja en"), "ピニオンと摺動面").units] == [Use.READ]


@pytest.mark.parametrize("name", ["values", "dates", "names"])
def test_each_rule_has_its_own_switch(name):
    everything = {"dates": "May 6, 2001", "values": "3.5", "names": "uid"}
    found = demanded(pipeline("zh en", switches={name: False}), "于2001年5月6日把3.5给uid")
    assert [text in found for text in everything.values()] == [other != name for other in everything]


def test_copies_get_the_width_of_the_target_side():
    learnt = pipeline("en ja", corpus=[("shaft 12b", "軸１２ｂと軸１２ｂと軸１２ｂと軸１２ｂ")] * 3)
    found = prepared(learnt, "shaft 14c at 2.5℃ has %s")
    assert [demand.forms for demand in found.demands] == [["１４ｃ"], ["２．５℃"], ["%s"]]
    assert learnt.masker.mask_pair(("shaft 12b", "軸 １２ｂ"))[0] == ("shaft ⟦number⟧", "軸 ⟦number⟧")


def test_a_path_is_not_tied_to_the_next_word():
    assert (
        prepared(pipeline("zh en"), "在src/adt/目录中").finish("in the src/adt/directory")
        == "in the src/adt/ directory"
    )


@pytest.mark.parametrize(
    ("values", "translation", "delivered"),
    [
        ("200 200.000 2E2", "数値200,200.000,2E2は同じです。", "数値200, 200.000, 2E2は同じです。"),
        ("0 1 4 1 4", "(0、(1,4,1,4))", "(0、(1, 4, 1, 4))"),
        ("3 5", "It has 3.5 gears.", "It has 3. 5 gears."),
        ("1,000 1 000", "1,000 of them", "1,000 of them"),
        ("12", "on the 12th", "on the 12th"),
        ("1 1990 5", "EQ 1xと1990sと5mm", "EQ 1 xと1990sと5mm"),
        ("1 11", "1" * 5000 + "xx", "1" * 5000 + "xx"),
    ],
    ids=range(7),
)
def test_values_that_ran_together_are_parted(values, translation, delivered):
    assert finished(translation, [Demand([value]) for value in values.split()]) == delivered


@given(
    st.lists(st.tuples(st.integers(0, 120), st.sampled_from([",", ".", "-", ":", "/", "、"])), min_size=1, max_size=6)
)
def test_parting_values_only_adds_spaces(parts):
    text = "".join(f"{number}{mark}" for number, mark in parts)
    assert finished(text, [Demand([str(number)]) for number, _ in parts]).replace(" ", "") == text
