import json
import math
import random

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins import api
from moses_plugins.api import Entry, SystemOutput, UserError
from moses_plugins.report import tables
from moses_plugins.report.results import Background
from moses_plugins.report.ribes import sentence_ribes
from moses_plugins.report.significance import Resampled, difference, holm, resample


def lines(path):
    return path.read_text().splitlines()


def damaged(reference, rate, seed):
    choose = random.Random(seed)
    return ["".join(character for character in line if choose.random() > rate) for line in reference]


def system(name, *runs, **background):
    return SystemOutput(name, runs, Background(**background))


@pytest.mark.parametrize("language", ["ja", "zh", "en"])
def test_scores_and_signatures_equal_sacrebleu(example, language):
    reference = lines(example / f"test.{language}")
    references, output = [reference, damaged(reference, 0.05, 1)], ["", *damaged(reference, 0.1, 2)[1:]]
    comparison = api.compare(references, [system("a", output)], language, metrics=["chrf", "ter"])
    asian = language != "en"
    metrics = {
        "bleu": sacrebleu.BLEU(trg_lang=language),
        "chrf": sacrebleu.CHRF(),
        "ter": sacrebleu.TER(normalized=asian, asian_support=asian),
    }
    for name, metric in metrics.items():
        assert comparison.systems[0].scores[name].mean == pytest.approx(metric.corpus_score(output, references).score)
        assert comparison.signatures[name] == str(metric.get_signature())
    assert comparison.systems[0].length_ratio == pytest.approx(metrics["bleu"].corpus_score(output, references).ratio)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("a b c d", "a b c d", 1),
        ("c b a", "a b c", 0),
        ("bob hit john yesterday", "john hit bob yesterday", 3 / 6),
        ("the book was read by the boy", "the boy read the book", 2 / 10 * (5 / 7) ** 0.25),
        ("a b", "a b c d", math.exp(-1) ** 0.1),
        ("a", "a", 1),
        ("", "a", 0),
    ],
)
def test_ribes_on_worked_examples(hypothesis, reference, expected):
    assert sentence_ribes(hypothesis.split(), reference.split()) == pytest.approx(expected)


@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abc")))
def test_ribes_stays_between_zero_and_one(hypothesis, reference):
    assert 0 <= sentence_ribes(hypothesis, reference) <= 1


def test_verdicts(example):
    reference = lines(example / "test.ja")
    baseline = damaged(reference, 0.1, 1)
    outputs = [baseline, baseline, reference, damaged(reference, 0.3, 2), damaged(reference, 0.1, 3)]
    results = api.compare([reference], [system(str(n), it) for n, it in enumerate(outputs)], "ja").systems
    unclear = "no detectable difference"
    assert [result.verdict for result in results] == ["baseline", unclear, "better", "worse", unclear]
    assert (results[1].p_value, results[2].scores["bleu"].mean) == (1, pytest.approx(100))
    assert results[2].gained and not results[2].lost


def test_a_gain_within_the_spread_of_tuning_is_not_called_one(example):
    reference = lines(example / "train.ja")
    runs = [
        [damaged(reference, rate, seed) for rate in rates]
        for seed, rates in enumerate([(0.1, 0.2, 0.15), (0.05, 0.2, 0.1)])
    ]
    first_runs = api.compare([reference], [system("a", runs[0][0]), system("b", runs[1][0])], "ja")
    all_runs = api.compare([reference], [system("a", *runs[0]), system("b", *runs[1])], "ja")
    assert (first_runs.systems[1].verdict, all_runs.systems[1].verdict) == ("better", "no detectable difference")
    assert api.compare([reference], [system(name, *runs[0]) for name in "ab"], "ja").systems[1].p_value == 1


@pytest.mark.parametrize(("runs", "tuner_noise"), [(1, 0), (3, 0), (3, 0.3)])
def test_equal_systems_are_rarely_called_different(runs, tuner_noise):
    generator, false_verdicts, trials = np.random.default_rng(1), 0, 400
    for trial in range(trials):
        quality = generator.normal(size=(2, 1, 100)) + generator.normal(0, 0.5, (2, runs, 100))
        quality += generator.normal(0, tuner_noise, (2, runs, 1))
        scores = resample(quality.reshape(-1, 100, 1), lambda sums: sums[0], 100, trial)
        first, second = (Resampled(it[:, 0], it[:, 1:].mean(axis=0), 100) for it in np.split(scores, 2))
        false_verdicts += difference(first, second).p_value < 0.05
    assert false_verdicts / trials < 0.075


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_the_best_of_a_sweep_is_chosen_on_dev(example):
    reference = lines(example / "test.ja")
    members = [
        system(f"s top={top}", damaged(reference, rate, 1), family="s", swept={"top": top}, dev_bleu=dev)
        for top, rate, dev in (("1", 0.0, 10.0), ("2", 0.2, 11.0))
    ]
    results = api.compare([reference], [system("baseline", reference), *members], "ja").systems
    assert [result.best_of_sweep for result in results] == [False, False, True]


def test_term_accuracy():
    sources = ["The cooling layer.", "A cooling layer, a gear.", "A gear.", "Gearing."]
    reference = ["冷却層。", "冷却層とギア。", "歯車。", "ギア。"]
    outputs = [
        system("a", ["冷やす層。", "冷却とギア。", "", ""]),
        system("b", ["冷却層。", "冷却 層と歯車。", "ギア", "ギア"]),
    ]
    terms = [Entry("cooling layer", "冷却層"), Entry("layer", "層"), Entry("gear", "ギア")]
    comparison = api.compare([reference], outputs, "ja", sources=sources, terms=terms)
    assert [count for _, _, count in comparison.terms] == [2, 0, 1]
    before, after = comparison.systems
    assert (before.term_accuracy, after.term_accuracy) == (1 / 3, 2 / 3)
    assert [(it.source, it.change) for it in after.fixed + after.broken] == [("cooling layer", 2), ("gear", -1)]


def test_normalizing_forgives_width_but_not_damage():
    reference = ["電解液はH2SO4を１０μm含む（図3A）。"]
    outputs = [system("a", ["電解液はH2SO4を10μm含む(図3A)。"]), system("b", ["電解液はH 2 SO 4を10 μ m含む(図3 A)。"])]
    narrow, torn = api.compare([reference], outputs, "ja", metrics=["ter"], normalize=True).systems
    assert narrow.scores["bleu"].mean == pytest.approx(100) and torn.scores["ter"].mean > 20


@pytest.mark.parametrize(("given", "real"), [("en", "ja"), ("zh", "ja"), ("ja", "zh"), ("en", "zh"), ("ja", "en")])
def test_the_wrong_language_is_named(example, given, real):
    reference = lines(example / f"test.{real}")
    with pytest.raises(UserError, match=f"not '{given}'"):
        api.compare([reference], [system("a", reference)], given)


def test_values_are_intact_only_if_all_arrive_as_written():
    rows = [
        ("H2SO4と10mm", "H2SO4 and 10 mm", "10mm, H2SO4", "H 2 SO 4 and 10 mm"),
        ("軸１２と軸12", "shafts 12 and 12", "12, 12", "12 and 120"),
        ("第2の5億個", "2 and 0.5 billion", "second 500 million", "2 and 5 hundred"),
        ("平成10年の1.5", "1.5 in 1998", "1.5", "1.5"),
        ("軸", "shaft", "", ""),
    ]
    sources, reference, good, bad = zip(*rows, strict=True)
    outputs = [system("good", good), system("bad", bad)]
    results = api.compare([reference], outputs, "en", sources=sources, source_language="ja").systems
    assert [(it.values.intact, it.values.sentences) for it in results] == [(4, 4), (1, 4)]


def test_the_command(cli, example, write):
    reference = lines(example / "test.ja")
    for seed in range(3):
        write(f"run{seed}", "\n".join(damaged(reference, 0.1, seed)) + "\n")
    causes = [
        "--source",
        example / "test.zh",
        "-s",
        "zh",
        "--train",
        example / "train.zh",
        "--lexicon",
        example / "lexicon.tsv",
    ]
    command = ["compare", "-l", "ja", "-r", example / "test.ja", "tuned=run0,run1,run2", example / "test.ja"]
    baseline, perfect = json.loads(cli(*command, *causes, "--json", "--ter"))["systems"]
    assert (baseline["name"], len(baseline["scores"]["chrf"]["runs"]), baseline["p_value"]) == ("tuned", 3, None)
    assert (round(perfect["bleu"]), perfect["chrf"], perfect["ter"], perfect["term_accuracy"]) == (100, 100, 0, 1)
    assert perfect["coverage"]["covered_types"] == perfect["coverage"]["unknown_types"] > 0
    assert "better" in cli(*command)
    assert f"has {len(reference)} lines but short has 1" in cli(*command, write("short", "x\n").name, fails=True)


def test_unequal_lengths_are_refused_in_the_api():
    with pytest.raises(UserError, match="a has 1 lines but the reference has 2"):
        api.compare([["x", "y"]], [system("a", ["x"])], "en")


def test_names_stay_text_in_tables():
    comparison = api.compare([["a b"]], [system("x", ["a"]), system("<b>|50%_\\\x1b", ["b"])], "en")
    assert r"| &lt;b>\|50%\_\\ " in "\n".join(tables.markdown_table(comparison))
    assert r"\textless{}b\textgreater{}\textbar{}50\%\_\textbackslash{}" in "\n".join(tables.latex_table(comparison))
    assert "\x1b" not in "\n".join(tables.terminal_table(comparison))


def test_the_obeyed_rate_needs_no_reference_and_no_other_system(cli, write):
    write("source", "函数和函数\n数据库的函数\n非空值和连接\n")
    write("terms.tsv", "source\ttarget\tstatus\n函数\troutine\n数据\tdata\n空值\tnull\n连接\tjoin\tsuggestion\n")
    write("a", "Routines and a function\na subroutine\nx\n")
    write("b", "routine, routine\nthe routine\nx\n")
    command = ["compare", "-l", "en", "-s", "zh", "--source", "source", "--glossary", "terms.tsv"]
    assert cli(*command, "a", "b").split("\n")[1:3] == ["a         33.3% (1 of 3)", "b         100.0% (3 of 3)"]
    for others in ([], ["-r", "b", "b"]):
        found = json.loads(cli(*command, *others, "a", "--json"))["systems"][-1]["obedience"]
        assert found == [{"glossary": "terms.tsv", "obeyed": 1, "matches": 3, "rate": 1 / 3, "forbidden": None}]
    assert "add -r REF" in cli("compare", "-l", "en", "a", fails=True)


def test_term_accuracy_does_not_count_a_negated_term():
    outputs = [system("a", ["不揮発性メモリ"]), system("b", ["揮発性メモリー"])]
    terms = [Entry("volatile memory", "揮発性メモリ")]
    comparison = api.compare([["揮発性メモリ"]], outputs, "ja", sources=["volatile memory"], terms=terms)
    assert [result.term_accuracy for result in comparison.systems] == [0, 1]


def test_forbidden_targets_are_counted_but_not_inside_an_approved_one():
    glossary = [Entry("基板", "circuit board"), Entry("基板", "board", extra={"status": "deprecated"})]
    outputs = [system("a", ["the boards", "a board"]), system("b", ["the circuit board", "a board"])]
    options = {"sources": ["基板", "板"], "source_language": "zh", "glossaries": {"client": [glossary]}}
    results = api.compare([], outputs, "en", **options).systems
    assert [(it.obedience[0].obeyed, it.obedience[0].forbidden) for it in results] == [(0, 1), (1, 0)]
