"""Lines as sentences and clauses. The text is model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.errors import UserError
from moses_plugins.text.pieces import MAX_CHARACTERS, MAX_WORDS, lines_again, pieces_of, texts_to_translate
from moses_plugins.text.sentence import Sentence


def cut(line, language):
    return texts_to_translate(line, pieces_of(line, language))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "It turns. |See FIG. 2 and U.S. Pat. No. 5 by J. Doe et al. In short: why? |(It does. Really.) |Done"),
        ("en", "Use e.g. SQL or 1.5 mm. |“Go.” |Now"),
        ("zh", "它会转动。|见图1（不要混淆！）。|他说“停。”的时候"),
        ("ja", "回転する。|「止まれ。」と言った。|厚さは１．５ミリである．|以上"),
    ],
)
def test_sentences(language, text):
    assert cut(text.replace("|", ""), language) == [sentence.strip() for sentence in text.split("|")]


def test_a_long_claim_is_cut_at_its_clauses_and_keeps_its_number():
    clauses = [f"a gear ({number}a, {number}b) that turns on the shaft, and is made of steel;" for number in range(40)]
    claim = "12. A pump comprising: " + " ".join(clauses)
    assert cut(claim, "en") == ["A pump comprising:", *clauses]
    cased = [text[0].upper() + text[1:] for text in cut(claim, "en")]
    assert list(lines_again([claim], cased, ("en", "en"))) == [claim]
    assert list(lines_again(["【0012】泵。阀。", ""], ["A pump.", "A valve."], ("zh", "en"))) == [
        "[0012] A pump. A valve.",
        "",
    ]


parts = st.sampled_from(
    ["gear ", "Gear", ". ", "。", ", ", "；", "(", ")", "齿轮", "1.", "_ " * 90, "x" * 150, "\t", '"']
)


@given(st.lists(parts, max_size=80).map("".join), st.sampled_from(["en", "zh"]))
def test_pieces_cover_the_line_and_none_is_long(line, language):
    pieces = pieces_of(line, language)
    assert "".join("".join(line[it.start : it.end] for it in pieces).split()) == "".join(line.split())
    limit = MAX_WORDS if language == "en" else MAX_CHARACTERS
    assert all(0 < len(Sentence.from_text(text).tokens) <= limit for text in cut(line, language))


def test_a_translation_that_is_cut_short_is_an_error():
    with pytest.raises(UserError, match="fewer lines"):
        list(lines_again(["一つ。二つ。"], ["One."], ("ja", "en")))
