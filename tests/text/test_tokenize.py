import subprocess
import sys
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sacremoses import MosesTokenizer

from moses_plugins import api
from moses_plugins.text.chinese import jieba
from moses_plugins.text.normalize import escape, normalize, unescape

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
        ("en", "It's R&D, isn't it?", "It &apos;s R &amp; D , isn &apos;t it ?"),
        ("fr", "l'électrode", "l&apos; électrode"),
        ("ja", "ﾒﾓﾘ\u3000ＬＥＤ", "メモリ LED"),
        ("ja", "電極\x00基板", "電極 基板"),
        ("zh-CN", "电极｜基板", "电极 &#124; 基板"),
    ],
)
def test_tokens(language, line, expected):
    assert tokens(line, language) == expected


def test_options():
    assert tokens("LED & 基板", "ja", lowercase=True, escaped=False) == "led & 基板"
    assert tokens("形成されている", "ja", dictionary="jumandic") == "形成 さ れて いる"


@given(st.text("中华人民共和国接口电子线路的是不了在大学生活动乂㐀BT恤aC+#3.%- ,。"))
@example("该接口电子线路(30)使用C++和3.5%的Python 3.11,见图2-a。")
def test_chinese_tokens_are_those_of_jieba(text):
    line = normalize(text)
    assert tokens(line, "zh", escaped=False).split() == " ".join(jieba.lcut(line)).split()


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@given(st.lists(st.sampled_from([*"aZ5é.,'`-(\"雪", " ", " ", " ", "Mr", "No", "s", "..", "etc"])).map("".join))
@settings(max_examples=1000)
def test_other_tokens_are_those_of_sacremoses(language, text):
    assert tokens(text, language) == SACREMOSES[language].tokenize(text, return_str=True).strip()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("line", ["c | d", "see [0012]", "x < y", "a <s> b", "R&D", "｜［］＜＞", "&amp;lt;"])
def test_reserved_characters_are_escaped_and_restored(language, line):
    assert not set(tokens(line, language)) & set("|[]<>")
    assert round_trip(line, language).replace(" ", "") == normalize(line).replace(" ", "")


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
        ("ja", "基板 ( 30 ) と f ( x ) です か ?", "基板（30）とf(x)ですか？"),
        ("zh", "电极 , 基板 : 1 , 000 个", "电极，基板：1,000个"),
        ("zh", "Hello , world", "Hello, world"),
        ("en", "the sub@@ strate &apos;s edge .", "the substrate's edge."),
    ],
)
def test_detokenize(language, line, expected):
    assert list(api.detokenize([line], language)) == [expected]


@given(st.text())
def test_escaping_round_trips(text):
    assert unescape(escape(text)) == text


@pytest.mark.parametrize("language", LANGUAGES)
@given(text=st.text())
def test_any_line_stays_one_line_and_keeps_its_letters(language, text):
    result = tokens(text, language)
    assert len(result.splitlines()) <= 1
    assert unescape(result).replace(" ", "") == normalize(text).replace(" ", "")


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
