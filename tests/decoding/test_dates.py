import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Masker
from moses_plugins.decoding.copies import NAME, NUMBER
from moses_plugins.decoding.treatment import Material, Use
from moses_plugins.decoding.treatments.dates import DAY, FULL_DATE, MONTH, YEAR, Dates
from moses_plugins.decoding.treatments.values import Values
from moses_plugins.text.dates import Date
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokenize import tokenizer

JA_EN, EN_JA = ("ja", "en"), ("en", "ja")
ERAS = {"平成": 1988, "享保": 1715}
CORPUS = [
    ("平成 10 年 4 月 20 日 に 出願", "filed on April 20 , 1998"),
    ("平成 12 年 5 月 に 公開", "published in May 2000"),
    ("2003 年 に 登録 、 在位 3 年", "registered in 2003 , after three years"),
    ("在位 3 年 の 2003 年", "in 2003 , after three years"),
]


def translations(text, *languages):
    sentence = Sentence.from_tokens(tokenizer(languages[0], side="source")(text), languages[0], text)
    return [span.translations[0] for span in Dates(languages, ERAS).find(sentence) if span.use is Use.HIDE]


def masker(languages):
    return Masker(languages, {"dates": Dates(languages, ERAS), "values": Values(languages)})


@pytest.mark.parametrize(
    ("language", "text", "dates"),
    [
        ("ja", "平成１０年４月２０日に出願した。", ["April 20, 1998"]),
        ("ja", "享保10年（1725年）、5月に完成", ["May 1725"]),
        ("ja", "1998（平成10）年と平成元年の3月3日", ["1998", "1989", "March 3"]),
        ("ja", "平成10年（1999年）1月", ["January 1999"]),
        ("ja", "令和3年4月5日", ["April 5"]),
        ("ja", "1877年（在位10年）、794年に遷都、1600年の戦い", ["1877", "794", "1600"]),
        ("ja", "平成10年（2005年）", []),
        ("ja", "3月以内に1990年代の、寿命は100年、1,234年、794年前、平成10年度", []),
        ("ja", "半減期が1570年の核種は約1200年にわたり、350年もち、1999年間で、1500年である", []),
        ("ja", "4月31日と2003年2月29日と2004年2月29日と皇紀1940年に", ["February 29, 2004"]),
        ("zh", "本申请要求2004年3月5日提交的、2010 年 5 月 3 日公开的申请。", ["March 5, 2004", "May 3, 2010"]),
        ("zh", "寿命为245年，可用1300年以上，有1800年的历史", []),
        ("zh", "于民国99年7月1日、民國105年和98年1月2日、103年4月", ["July 1, 2010", "2016", "January 2"]),
    ],
)
def test_chinese_and_japanese_dates(language, text, dates):
    assert translations(text, language, "en") == dates


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("It was filed on Sept. 3, 2004 and granted in May 2006.", ["2004年9月3日", "2006年5月"]),
        ("On 10 May 2004, the 2nd of June and July 4th.", ["2004年5月10日", "6月2日", "7月4日"]),
        ("See drawing 3 March 5, 2004.", ["2004年3月5日"]),
        ("The plate 10 may turn at 1500 rpm in March.", []),
        ("The decoder DEC 12 and the OCT 1010 march 20 steps.", []),
        ("On April 20, 500 parts broke, and in March 1,000 did.", []),
        ("In June 1500 samples broke, in July 20 kg, and on April 31 none.", []),
        ("June 2001 was hot.", ["2001年6月"]),
    ],
)
def test_english_dates(text, dates):
    assert translations(text, *EN_JA) == dates


def test_a_lowercased_reference_numeral_is_no_day():
    sentence = Sentence.from_tokens("plate 10 may bend after may 5", "en", has_case=False)
    assert [span.translations for span in Dates(EN_JA).find(sentence)] == [["5月5日"]]


@given(
    st.builds(Date, st.sampled_from([0, 1001, 1999, 2024]), st.integers(1, 12), st.integers(0, 28)).filter(
        lambda date: date.year or date.day
    ),
    st.booleans(),
)
def test_a_written_date_is_paired_with_its_translation(date, day_first):
    japanese, english = Dates(EN_JA).translation(date), Dates(JA_EN, day_first=day_first).translation(date)
    pair = tokenizer("ja")(japanese), tokenizer("en")(english)
    symbol = (FULL_DATE if date.year else DAY) if date.day else MONTH
    is_doubtful = day_first and date.month == 5 and not date.year
    assert Masker(JA_EN, {"dates": Dates(JA_EN)}).mask_pair(pair)[0] == (pair if is_doubtful else (symbol, symbol))


def test_eras_and_the_style_are_learnt_from_the_translations():
    assert Dates.learn(Material(CORPUS, JA_EN)) == Dates(JA_EN, {"平成": 1988})
    assert Dates.learn(Material([pair[::-1] for pair in CORPUS], EN_JA)) == Dates(EN_JA, {"平成": 1988})
    corpus = [(f"2004 年 3 月 {day} 日", f"{day} march 2004") for day in (1, 2, 3)]
    assert Dates.learn(Material(corpus, JA_EN)).translation(Date(1999, 4, 20)) == "20 April 1999"


def test_no_dates_without_evidence_or_between_other_languages():
    for corpus in (CORPUS + [("2004 年 3 月 5 日", "2004-03-05")] * 5, CORPUS[:2]):
        assert not list(Dates.learn(Material(corpus, JA_EN)).find(Sentence.from_tokens(CORPUS[0][0], "ja")))
    assert not Dates.applies(("ja", "de")) and not Dates.applies(("zh", "ja"))


def test_dates_are_masked_on_both_sides_even_where_the_calendar_differs():
    pair = ("1725 年 、 享 保 10 年 4 月 5 日 の X1", "X1 of May 17 , 17@@ 25 and 1725")
    masked, links = masker(JA_EN).mask_pair(pair, [(2, 7), (3, 2)])
    assert masked == (f"{YEAR} 、 {FULL_DATE} の {NAME}", f"{NAME} of {FULL_DATE} and {YEAR}")
    assert links == [(0, 4), (1, 3), (2, 2), (4, 0)]


def test_an_english_year_is_trained_as_the_number_that_the_input_will_have():
    masked = masker(EN_JA).mask_pair(("in 1998", "平成 10 年 ( 1998 年 ) に"), [(0, 7)])
    assert masked == ((f"in {NUMBER}", f"{NUMBER} 年 に"), [(0, 2), (1, 0)])


def test_monolingual_text_is_masked_alike():
    line = "in 1998 , May 2000 , on June 3 and 120 parts"
    assert masker(JA_EN).mask_line(line) == f"in {YEAR} , {MONTH} , on {DAY} and {NUMBER} parts"
