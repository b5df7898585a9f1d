import subprocess
import sys
import unicodedata
from itertools import batched

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sacremoses import MosesTokenizer

from moses_plugins import api
from moses_plugins.formats.lines import read_lines
from moses_plugins.text.chinese import jieba
from moses_plugins.text.normalize import escape, normalize, single_spaced, unescape
from moses_plugins.text.segmenters import segmenter

LANGUAGES = ["ja", "zh", "en"]
SACREMOSES = {language: MosesTokenizer(language) for language in ("en", "fr", "de")}


def tokens(line, language, **options):
    return next(api.tokenize([line], language, **options))


def round_trip(line, language):
    return next(api.detokenize([tokens(line, language)], language))


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("ja", "電極と基板を接続する。", "電極 と 基板 を 接続 する 。"),
        ("zh", "电极与基板连接。", "电极 与 基板 连接 。"),
        ("en", "It's R&D, isn't it?", "It &apos;s R ￭&amp;￭ D , isn &apos;t it ?"),
        ("fr", "l'électrode", "l&apos; électrode"),
        ("ja", "図3AのH2SO4は1,000.25μm", "図 3A の H2SO4 は 1,000.25μm"),
        ("en", 'A "f(x)" and/or a / b', "A &quot; f ￭( x ) &quot; and / or a ▁/▁ b"),
        ("en", 'A 3" disk', "A 3 ￭&quot; disk"),
        ("ja", "電極\x00基板", "電極 ▁基板"),
        ("zh-CN", "电极|基板", "电极 &#124; 基板"),
    ],
)
def test_tokens(language, line, expected):
    assert tokens(line, language) == expected


@pytest.mark.parametrize(
    ("language", "variants"),
    [
        ("ja", ["ガイドのLED10（℃）", "ｶﾞｲﾄﾞの ＬＥＤ１０ (℃)", "カ\u3099イト゛のLED10 (℃)"]),
        ("en", ["a fine café", "a ﬁne cafe\u0301", "ａ fi\u00adne café"]),
    ],
)
def test_variant_spellings_meet_on_the_source_side(language, variants):
    (line,) = {tokens(variant, language, side="source") for variant in variants}
    assert "℃" in line or language == "en"


def test_the_target_side_keeps_its_width_but_not_its_optional_spaces():
    assert tokens("基板１０は， LED の（上）", "ja", side="target") == "基板 １０ は ， LED の （ 上 ）"


def test_options():
    assert tokens("LED&基板", "ja", lowercase=True, escaped=False) == "led & 基板"
    assert tokens("形成されている", "ja", dictionary="jumandic") == "形成 さ れて いる"


@given(st.text("中华人民共和国接口电子线路的是不了在大学生活动乂㐀BT恤aC+#3.%- ,。"))
@example("该接口电子线路(30)使用C++和3.5%的Python 3.11,见图2-a。")
def test_chinese_words_are_those_of_jieba(text):
    line = single_spaced(text)
    assert segmenter("zh")(line).split() == " ".join(jieba.lcut(line)).split()


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@given(st.lists(st.sampled_from([*"aZ5é.,'`-(\"雪", " ", " ", " ", "Mr", "No", "s", "..", "etc"])).map("".join))
@settings(max_examples=1000)
def test_other_words_are_those_of_sacremoses(language, text):
    assert segmenter(language)(single_spaced(text)).split() == SACREMOSES[language].tokenize(text, escape=False)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("line", ["c | d", "see [0012]", "x < y", "a <s> b", "R&D", "｜［］＜＞", "&amp;lt;"])
def test_reserved_characters_are_escaped_and_restored(language, line):
    assert not set(tokens(line, language)) & set("|[]<>")
    assert round_trip(line, language) == line


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", ["10²", "m³", "①", "10⁻³"])
def test_numbers_keep_their_value(language, number):
    assert round_trip(number, language) == number


def test_no_other_character_turns_into_a_digit_beside_a_number():
    def joins_number(character):
        return not character.isdecimal() and normalize(f"1{character}")[1:2].isdecimal()

    changed = [chr(code) for code in range(0x20000) if joins_number(chr(code))]
    assert all("TELEGRAPH" in unicodedata.name(character) for character in changed)  # ㋁ is 2月


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("ja", "LED 素子 10 は", "LED素子10は"),
        ("ja", "基板 10 a の New York", "基板10aのNew York"),
        ("ja", "基板 ( 30 ) と f ( x ) です か ?", "基板(30)とf(x)ですか?"),
        ("zh", "电极 ， 基板 ： 1 , 000 个", "电极，基板：1,000个"),
        ("zh", "Hello , world", "Hello, world"),
        ("en", "the sub@@ strate &apos;s edge .", "the substrate's edge."),
        ("en", "the users &apos; &quot; 8 @-@ bit &quot; mode ( $ 5 )", 'the users\' "8-bit" mode ($5)'),
        ("fr", "l&apos; électrode ?", "l'électrode ?"),
    ],
)
def test_detokenize(language, line, expected):
    assert list(api.detokenize([line], language)) == [expected]


@given(st.text())
def test_escaping_round_trips(text):
    assert unescape(escape(text)) == text


PIECES = [
    *"aZs5０ａ電極とｶﾞ\u3099\u0301\u00adÐ.,:;!?'\"`()[]{}<>/\\_-‐%°℃²$&|@’“”，。（）￭▁ \t\u3000\x00",
    *[" ", " ", " ", "@@", "@-@", "&amp;", "&#64;", "DOTMULTI", "...", "n't", "Mr."],
]


@pytest.mark.parametrize("language", [*LANGUAGES, "fr"])
@given(text=st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8")).map("".join), size=st.integers(1, 3))
@settings(max_examples=600)
def test_any_line_comes_back_as_typed_even_from_subwords(language, text, size):
    line = tokens(text, language)
    pieces = " ".join("@@ ".join(map("".join, batched(token, size, strict=False))) for token in line.split())
    assert len(line.splitlines()) <= 1
    assert list(api.detokenize([line, pieces], language)) == [single_spaced(text)] * 2


def test_real_text_comes_back_as_typed(shared_data):
    paths = [*shared_data.glob("patents/*"), *shared_data.glob("*/dev.*"), *shared_data.parent.glob("cases/round*")]
    for path in paths:
        language, lines = next(code for code in LANGUAGES if f".{code}" in path.name), list(read_lines(path))
        assert list(api.detokenize(api.tokenize(lines, language), language)) == list(map(single_spaced, lines)), path
    assert len(paths) > 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_filter_keeps_line_numbers(cli, language):
    lines = ["\ufeffone", "", "ab\u2028cd", "a\rb", "a\x0bb", "a\x85b", "電極と基板。" * 2000, "last"]
    output = cli("tokenize", "-l", language, stdin="\r\n".join(lines)).splitlines()
    assert output[:6] + output[7:] == ["one", "", "ab cd", "a b", "a b", "a b", "last"]
    assert output[6].replace(" ", "") == lines[6]


def test_workers_keep_the_order(cli):
    text = "".join(f"Line {number}, in order.\n" for number in range(30_000))
    assert cli("tokenize", "-l", "en", "-j", 2, stdin=text) == text.replace(",", " ,").replace(".", " .")


def test_a_line_is_answered_before_the_input_ends():
    command = [sys.executable, "-m", "moses_plugins", "tokenize", "-l", "ja"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("電極と基板\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == "電極 と 基板\n"


def test_a_closed_pipe_ends_the_filter_quietly():
    command = f"yes 電極 | {sys.executable} -m moses_plugins tokenize -l ja | head -n 1"
    result = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("電極\n", "")


@pytest.mark.parametrize("encoding", ["euc-jp", "gbk", "utf-16"])
def test_other_encodings_need_the_option(cli, encoding):
    data = "ok\n電極と基板\n".encode(encoding)
    message = cli("tokenize", "-l", "ja", stdin=data, fails=True)
    assert "--encoding" in message
    assert f"line {1 if encoding == 'utf-16' else 2}" in message
    assert cli("tokenize", "-l", "ja", "--encoding", encoding, stdin=data) == "ok\n電極 と 基板\n"
