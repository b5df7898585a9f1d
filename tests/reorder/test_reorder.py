"""Word order, on a model-written language pair in which the verb goes last and 'of' turns its nouns round."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins import api
from moses_plugins.decoding.files import read_pipeline, write_pipeline
from moses_plugins.decoding.treatment import Material
from moses_plugins.text.tokenize import tokenizer
from tests.conftest import ROOT

NOUNS = "gear shaft spring valve pump rotor lens coil plate frame motor cable".split()
VERBS = "holds drives covers cools turns".split()
LANGUAGES = ("en", "de")


def corpus(size, reordered=True):
    choose = random.Random(1)

    def phrase():
        nouns = choose.sample(NOUNS, choose.randint(1, 3))
        return " of ".join(nouns), " of ".join(nouns[::-1] if reordered else nouns)

    for _ in range(size):
        (subject, new_subject), verb, (thing, new_thing) = phrase(), choose.choice(VERBS), phrase()
        target = f"{new_subject} {new_thing} {verb}" if reordered else f"{subject} {verb} {thing}"
        yield f"{subject} {verb} {thing} .", " ".join(word[::-1] for word in f"{target} .".split())


@pytest.fixture(scope="module")
def model():
    return api.learn_reorderer(corpus(1500), LANGUAGES, tokenized=True)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("gear of pump holds lens of frame .", "pump of gear frame of lens holds ."),
        ("gear holds widget .", "gear widget holds ."),
        ("gear holds lens ; pump drives coil .", "gear lens holds ; pump coil drives ."),
        ("1 . gear holds lens , pump drives coil .", "1 . gear lens holds , pump coil drives ."),
        ("gear holds lens ( 10a , 12 ) .", "gear lens ( 10a , 12 ) holds ."),
        (
            'gear holds <x translation="a b"> lens of coil </x> .',
            'gear <x translation="a b"> lens of coil </x> holds .',
        ),
        ("gear holds lens <wall/> pump drives coil .", "gear lens holds <wall/> pump coil drives ."),
        ("", ""),
    ],
)
def test_the_order_is_learnt_and_its_limits_are_kept(model, line, expected):
    assert api.reorder_line(model, line) == expected


def test_the_clauses_of_a_long_sentence_stay_in_order(model):
    clauses = [f"{noun} of pump holds coil of lens" for noun in NOUNS]
    found = api.reorder_line(model, " , ".join(clauses)).split(" , ")
    assert list(map(sorted, map(str.split, found))) == list(map(sorted, map(str.split, clauses))) and found != clauses


words = st.lists(st.sampled_from([*NOUNS[:3], *VERBS[:2], "of", "of", ",", ";", ".", "<", "x@@"]), max_size=130)


@given(words, words, words)
def test_no_token_is_lost_and_a_bracketed_span_is_never_torn(model, before, inside, after):
    tokens = [*before, "lens", "(", *inside, ")", *after]
    found = api.reorder_line(model, " ".join(tokens)).split()
    assert sorted(found) == sorted(tokens)
    assert sorted(found[found.index("(") + 1 : found.index(")")]) == sorted(inside)


def test_spans_move_whole_and_training_gets_the_order_of_the_input(model, tmp_path):
    glossary = [api.Entry("lens of coil", "Spule")]
    material = Material(list(corpus(50)), LANGUAGES, [glossary], [api.Entry("gear of pump", "Rad")])
    write_pipeline(tmp_path / "p", api.Pipeline.learn(material, ["glossary", "values", "terms"], reorderer=model))
    pipeline, text = read_pipeline(tmp_path / "p"), "gear of pump holds H2O; frame drives lens of coil."
    line = tokenizer("en", side="source")(text)
    sources = " ".join(unit.source for unit in pipeline.prepare(line, text).units)
    assert sources == "gear of pump ⟦name⟧ holds ; frame ⟦lens_of_coil→Spule⟧ drives ."
    rows = [((line, "Rad H2O sdloh ; emarf Spule sevird ."), [(0, 0), (3, 2), (7, 6), (11, 7)])]
    (pair, links), *_ = pipeline.masker.mask_corpus(rows, orders=[pipeline.order(line)])
    assert (pair[0], links) == (sources, [(0, 0), (3, 1), (4, 2), (7, 5), (8, 6), (9, 7)])


def test_a_pair_that_is_in_order_is_left_alone():
    model = api.learn_reorderer(corpus(600, reordered=False), LANGUAGES, tokenized=True)
    assert not model.weights and "left alone" in str(model.agreement)
    assert "too small" in str(api.learn_reorderer(corpus(3), LANGUAGES, tokenized=True).agreement)


def test_the_commands_repeat_the_model_whatever_the_cores(cli, write, model, tmp_path):
    api.write_corpus(tmp_path / "c", LANGUAGES, corpus(1500))
    train = ("reorder", "train", "-s", "en", "-t", "de", "--corpus", "c", "--tokenized", "-o", "model")
    cli(*train, "-j", 1, "--keep", write("terms.tsv", "source\ttarget\nlens of coil\tSpule\n"))
    assert (tmp_path / "model").read_bytes() == bytes(model.keeping(["lens of coil"])) and "held-out" in cli.stderr
    assert cli("reorder", "apply", "model", stdin="gear holds lens of coil\r\n\n") == "gear lens of coil holds\n\n"
    assert "fewer lines" in cli(*train, "--alignment", write("links", "0-0\n"), fails=True)
    assert "links, line" in cli(*train, "--alignment", write("links", "0-99\n" * 1500), fails=True)
    assert "not a whole model" in cli("reorder", "apply", write("cut", bytes(model)[:5000]), fails=True)


def test_a_stored_model_opens():
    model = api.read_reorderer(ROOT / "tests" / "stored" / "word-order-1.npz")
    assert api.reorder_line(model, "gear of pump holds lens .") == "pump of gear lens holds ."


@pytest.mark.parametrize("order", [[2, 3, 4, 0, 1, 5], [3, 4, 0, 1, 2, 5]])
def test_a_comma_stays_between_the_parts_that_change_places(monkeypatch, model, order):
    monkeypatch.setattr("moses_plugins.reorder.model.best_order", lambda *_: np.array(order))
    assert api.reorder_line(model, "if hot , it stops .") == "it stops , if hot ."
