"""The sentences are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Corpus, Masker, hint, learn_masker, tokenize, write_corpus
from moses_plugins.terms.dates import DAY, FULL_DATE, MONTH, YEAR, DateRules, learn_date_rules
from moses_plugins.terms.masked import masker_of, write_masked_corpus
from moses_plugins.terms.placeholders import NAME, NUMBER, PLACEHOLDERS
from moses_plugins.text.dates import Date

JA_EN, EN_JA = ("ja", "en"), ("en", "ja")
ERAS = {"平成": 1988, "享保": 1715}
FROM_JA, FROM_EN = DateRules(True, ERAS), DateRules(False, ERAS)
CORPUS = [
    ("平成 10 年 4 月 20 日 に 出願", "filed on April 20 , 1998"),
    ("平成 12 年 5 月 に 公開", "published in May 2000"),
    ("2003 年 に 登録 、 在位 3 年", "registered in 2003 , after three years"),
    ("在位 3 年 の 2003 年", "in 2003 , after three years"),
]


def translations(rules, text, language):
    (line,) = tokenize([text], language)
    return [rules.translation(it.date) for it in rules.in_source(line.split())]


@pytest.mark.parametrize(
    ("language", "text", "dates"),
    [
        ("ja", "平成１０年４月２０日に出願した。", ["April 20 , 1998"]),
        ("ja", "享保10年（1725年）、5月に完成", ["May 1725"]),
        ("ja", "1998（平成10）年と平成元年の3月3日", ["1998", "1989", "March 3"]),
        ("ja", "平成10年（1999年）1月", ["January 1999"]),
        ("ja", "令和3年4月5日", ["April 5"]),
        ("ja", "1877年（在位10年）", ["1877"]),
        ("ja", "平成10年（2005年）", []),
        ("ja", "3月以内に1990年代の、寿命は100年、1,234年、794年前、平成10年度", []),
        ("zh", "本申请要求2004年3月5日提交的申请的优先权。", ["March 5 , 2004"]),
    ],
)
def test_chinese_and_japanese_dates(language, text, dates):
    assert translations(FROM_JA, text, language) == dates


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("It was filed on Sept. 3, 2004 and granted in May 2006.", ["2004 年 9 月 3 日", "2006 年 5 月"]),
        ("On 10 May 2004, the 2nd of June and July 4th.", ["2004 年 5 月 10 日", "6 月 2 日", "7 月 4 日"]),
        ("See drawing 3 March 5, 2004.", ["2004 年 3 月 5 日"]),
        ("The plate 10 may turn at 1500 rpm in March.", []),
        ("The decoder DEC 12 and the OCT 1010 march 20 steps.", []),
        ("On April 20, 500 parts broke, and in March 1,000 did.", []),
    ],
)
def test_english_dates(text, dates):
    assert translations(FROM_EN, text, "en") == dates


def test_a_lowercased_reference_numeral_is_no_day():
    rules = DateRules(False, lowercase=True)
    assert [it.date for it in rules.in_source("plate 10 may bend after may 5".split())] == [Date(0, 5, 5)]


@given(
    st.builds(Date, st.sampled_from([0, 1001, 1999, 2024]), st.integers(1, 12), st.integers(0, 28)).filter(
        lambda date: date.year or date.day
    ),
    st.booleans(),
    st.booleans(),
)
def test_a_written_date_is_paired_with_its_translation(date, day_first, lowercase):
    rules = DateRules(True, {}, day_first, lowercase)
    japanese, english = DateRules(False).translation(date).split(), rules.translation(date).split()
    is_doubtful = day_first and date.month == 5 and not date.year
    expected = [] if is_doubtful else [((0, len(japanese), date), (0, len(english), date))]
    assert rules.partners(japanese, english) == expected


def test_eras_are_learnt_from_the_translations():
    assert learn_date_rules(CORPUS, JA_EN) == DateRules(True, {"平成": 1988})
    assert learn_date_rules([pair[::-1] for pair in CORPUS], EN_JA) == DateRules(False, {"平成": 1988})


def test_the_style_is_that_of_the_corpus():
    corpus = [(f"2004 年 3 月 {day} 日", f"{day} march 2004") for day in (1, 2, 3)]
    assert learn_date_rules(corpus, JA_EN).translation(Date(1999, 4, 20)) == "20 april 1999"


@pytest.mark.parametrize(
    ("corpus", "languages"),
    [
        (CORPUS + [("2004 年 3 月 5 日", "2004-03-05")] * 5, JA_EN),
        (CORPUS[:2], JA_EN),
        (CORPUS, ("ja", "de")),
        ([(japanese, japanese) for japanese, _ in CORPUS], ("zh", "ja")),
    ],
)
def test_no_rules_without_evidence(corpus, languages):
    assert learn_date_rules(corpus, languages) is None


def test_dates_are_masked_on_both_sides_even_where_the_calendar_differs():
    pair = ("1725 年 と 享 保 10 年 4 月 5 日 の X1", "X1 of May 17 , 17@@ 25 and 1725")
    masked, links = Masker(JA_EN, dates=FROM_JA).mask_pair(pair, [(2, 7), (3, 2)])
    assert masked == (f"{YEAR} と {FULL_DATE} の {NAME}", f"{NAME} of {FULL_DATE} and {YEAR}")
    assert links == [(0, 4), (1, 3), (2, 2), (4, 0)]


@pytest.mark.parametrize(("words", "number"), [((), NUMBER), (("1998",), "1998")])
def test_an_english_year_is_trained_as_the_number_that_the_input_will_have(words, number):
    masked = Masker(EN_JA, words, FROM_EN).mask_pair(("in 1998", "平成 10 年 ( 1998 年 ) に"), [(0, 7)])
    assert masked == ((f"in {number}", f"{number} 年 に"), [(0, 2), (1, 0)])


def test_monolingual_text_is_masked_alike():
    line = "in 1998 , May 2000 , on June 3 and 120 parts"
    assert Masker(JA_EN, dates=FROM_JA).mask_line(line) == f"in {YEAR} , {MONTH} , on {DAY} and {NUMBER} parts"


@given(
    st.lists(st.sampled_from(["1998", "1998 年", "平成", "10 年", "(", ")", "4 月", "5 日", "、", YEAR]), max_size=8),
    st.lists(st.sampled_from(["1998", "April", "5", ",", "of", "19@@", "98", DAY]), max_size=8),
    st.booleans(),
)
def test_placeholders_stay_linked_one_to_one(japanese, english, into_english):
    pair = (" ".join(japanese), " ".join(english))
    masker = Masker(JA_EN, dates=FROM_JA) if into_english else Masker(EN_JA, dates=FROM_EN)
    masked, links = masker.mask_pair(pair if into_english else pair[::-1])
    first, second = (line.split() for line in masked)
    assert all(first[i] == second[j] for i, j in links)
    for side, words in enumerate((first, second)):
        assert sorted(link[side] for link in links) == [at for at, word in enumerate(words) if word in PLACEHOLDERS]


def test_the_input_is_masked_by_the_rules_that_training_stored(tmp_path):
    write_corpus(tmp_path / "train", JA_EN, CORPUS)
    (tmp_path / "links").write_text("0-0\n" * len(CORPUS))
    write_masked_corpus(Corpus(tmp_path / "train", JA_EN), tmp_path / "links", tmp_path / "masked", tmp_path / "out")
    masked = Corpus(tmp_path / "masked", JA_EN)
    assert masker_of(masked) == learn_masker(iter(CORPUS), JA_EN)
    assert hint(["平成 30 年 1 月 2 日 に 出願"], masked, [], masker_of(masked)) == [
        f'<ne entity="January 2 , 2018"> {FULL_DATE} </ne> に 出願'
    ]
