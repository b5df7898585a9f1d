"""The sentences are model-written, about historical people."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Corpus, Entry, hint, learn_masker, write_corpus
from moses_plugins.terms.masked import masker_of, write_masked_corpus
from moses_plugins.terms.people import PERSON
from moses_plugins.terms.people_learning import learn_people
from moses_plugins.terms.placeholders import PLACEHOLDERS
from moses_plugins.text.romaji import can_be_read_as

JA_EN = ("ja", "en")
CORPUS = [
    ("織田 信長 の 城", "the castle of Nobunaga ODA"),
    ("織田 信 忠 の 城", "the castle of Nobutada ODA"),
    ("徳川 秀 忠 の 子", "a son of Hidetada TOKUGAWA"),
    ("豊臣 秀 長 の 城", "the castle of Hidenaga TOYOTOMI"),
    ("藤原 北 家 の 藤原 道長", "FUJIWARA no Michinaga of the northern house"),
    ("徳川 時代 の 青色 LED", "the Blue LED of the Tokugawa period"),
]


@pytest.fixture(scope="module")
def masker():
    return learn_masker(CORPUS, JA_EN)


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("織 田 信長 と 藤原 道長", [(0, 3, "Nobunaga ODA"), (4, 6, "FUJIWARA no Michinaga")]),
        ("織田 秀 長 公", [(0, 3, "Hidenaga ODA")]),
        ("藤原 信 忠", [(0, 3, "FUJIWARA no Nobutada")]),
        ("藤原 北 家 と 徳川 時代 と 信 忠", []),
    ],
)
def test_known_and_new_names(masker, line, found):
    assert masker.people.in_source(line.split()) == found


def test_a_name_is_composed_from_the_readings_of_its_kanji():
    corpus = [*CORPUS, ("徳川 秀 康", "Hideyasu TOKUGAWA"), ("徳川 家 康", "Ieyasu TOKUGAWA")]
    people = learn_people(corpus, JA_EN)
    assert "信康" not in people.given
    assert people.in_source("徳川 信 康".split()) == [(0, 3, "Nobuyasu TOKUGAWA")]
    assert learn_people(corpus + [("信康 の 話", "a story")] * 3, JA_EN).in_source("徳川 信 康".split()) == []


def test_a_glossary_wins_over_a_guess(masker):
    terms = [Entry("織田秀長", "Shucho ODA")]
    assert hint(["織田 秀 長"], CORPUS, terms, masker) == [f'<ne entity="Shucho ODA"> {PERSON} </ne>']


def test_other_conventions_and_languages_are_left_alone():
    assert learn_people([(source, target.title()) for source, target in CORPUS], JA_EN) is None
    assert learn_people(CORPUS, ("zh", "en")) is None


def test_people_are_masked_in_pairs_and_in_monolingual_text(masker):
    pair = ("織田 信 忠 は 織田 信長 の 子", "Nobunaga ODA had a son , Nobutada ODA")
    assert masker.mask_pair(pair, [(7, 4)]) == (
        (f"{PERSON} は {PERSON} の 子", f"{PERSON} had a son , {PERSON}"),
        [(0, 5), (2, 0), (4, 3)],
    )
    assert masker.mask_line("TAIRA no Kiyomori and the Blue LED") == f"{PERSON} and the Blue LED"


@given(
    st.lists(st.sampled_from(["織田", "信", "長", "藤原", "道長", "の", PERSON]), max_size=9),
    st.lists(st.sampled_from(["Nobunaga", "ODA", "FUJIWARA", "no", "Michinaga", PERSON]), max_size=9),
)
def test_placeholders_are_linked_one_to_one(masker, source, target):
    pair, links = masker.mask_pair((" ".join(source), " ".join(target)))
    for side, line in enumerate(pair):
        hidden = [at for at, word in enumerate(line.split()) if word in PLACEHOLDERS]
        assert sorted(link[side] for link in links) == hidden


def test_the_input_and_the_lexicons_people_are_masked_as_training_stored_it(tmp_path):
    write_corpus(tmp_path / "train", JA_EN, CORPUS)
    (tmp_path / "links").write_text("0-0\n" * len(CORPUS))
    write_masked_corpus(Corpus(tmp_path / "train", JA_EN), tmp_path / "links", tmp_path / "masked", tmp_path / "out")
    masked, castle = Corpus(tmp_path / "masked", JA_EN), '<term translation="Azuchi Castle"> 安土 城 </term>'
    line = f'織田 秀 長 の <term translation="Mitsuhide AKECHI"> 明智 光秀 </term> の {castle}'
    assert hint([line], masked, [], masker_of(masked)) == [
        f'<ne entity="Hidenaga ODA"> {PERSON} </ne> の <ne entity="Mitsuhide AKECHI"> {PERSON} </ne> の {castle}'
    ]


@pytest.mark.parametrize(
    ("word", "letters", "fits"), [("山崎", "YAMASAKI", True), ("南部", "NAMBU", True), ("山崎", "YAMADA", False)]
)
def test_readings_ignore_voicing_and_the_kind_of_hepburn(word, letters, fits):
    assert can_be_read_as(word, letters) == fits
