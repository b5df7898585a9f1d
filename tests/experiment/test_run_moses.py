"""Recipes on real Moses."""

import gzip
import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from moses_plugins import api
from moses_plugins.api import UserError
from moses_plugins.decoding.copies import NUMBER
from moses_plugins.terms.markers import MARKER

BASE = "source: zh\ntarget: ja\ntrain: train\ndev: dev\ntest: test\ntuning_iterations: 2\n"
SWEEP = "tuning_runs: 1\nsystems: {terms: {terms: {threshold: [%s]}}, lexicon: {lexicon: lexicon.tsv}}\n"


@pytest.fixture
def run(moses, example):
    def run_text(text, base=BASE):
        (example / "r.yaml").write_text(base + text)
        run_text.steps = []
        recipe = api.read_recipe(example / "r.yaml")
        return api.run_recipe(recipe, progress=lambda step, *_: run_text.steps.append(step))

    return run_text


def processes_in(folder):
    listing = subprocess.run(["ps", "-e", "-ww", "-o", "args"], capture_output=True, text=True).stdout
    return [line for line in listing.splitlines() if str(folder) in line]


def test_eflomal_is_named_with_what_it_does_not_repeat(moses, run, monkeypatch):
    if not (moses.tools / "eflomal-align").exists():
        pytest.skip("needs eflomal-align in MOSES_TOOLS")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{moses.tools}")
    result = run("tuning_runs: 0\nems: {TRAINING: {eflomal-settings: -m 3}}\nsystems: {moved: {reorder: yes}}\n")
    assert result.engine == "Moses with eflomal" and any("eflomal aligns differently" in it for it in result.notes)


@pytest.mark.parametrize("aligner", ["giza", "mgiza"])
def test_a_comparison_with_each_aligner(cli, moses, example, aligner):
    if aligner not in moses.aligners():
        pytest.skip(f"needs {aligner} in MOSES_TOOLS")
    recipe = example / "recipe.yaml"
    recipe.write_text(
        recipe.read_text().replace("terms: yes", "terms: {inject: markers}")
        + f"aligner: {aligner}\ntuning_iterations: 2\n"
    )
    result = json.loads(cli("run", recipe, "--json", env={"USER": "", "LC_ALL": "C"}))
    baseline, terms, lexicon = result["systems"]
    assert aligner.upper() in result["engine"]
    assert baseline["bleu"] > 50 and terms["terms"] > 15 and terms["bleu"] > 50
    assert (lexicon["verdict"], lexicon["term_accuracy"] > baseline["term_accuracy"]) == ("better", True)

    ems = example / "recipe.work" / "ems"
    assert MARKER in next(ems.glob("terms/marked.*.ja")).read_text()
    for pattern in (
        "model/*table*.gz",
        "lm/train.lm.*",
        "tuning/input.*",
        "tuning/reference.*",
        "evaluation/test.output.*",
    ):
        data = [path.read_bytes() for path in ems.glob(pattern)]
        assert data and all(MARKER.encode() not in (gzip.decompress(it) if ".gz" in pattern else it) for it in data)
    assert len(list(ems.glob("lm/train.lm.*"))) == 1

    text = (example / "test.zh").read_text()
    output = cli("translate", recipe, "--system", "lexicon", stdin=f"\n{text}[a|b] <c>\n").splitlines()
    assert output[:-1] == ["", *(example / "recipe.work/systems/lexicon/test.1.ja").read_text().splitlines()]
    assert output[-1] == "[a|b]<c>"


def test_only_what_depends_on_a_change_is_repeated(run, example):
    def repeated(name):
        return sorted(step.partition(": ")[0] for step in run.steps if step.endswith(name))

    run(SWEEP % "0.3, 0.6")
    assert [len(repeated(name)) for name in ("train:tokenize", "LM:train:train", "score-terms", "run-giza")] == [
        1,
        2,
        1,
        1,
    ]
    (example / "train.zh").write_bytes((example / "train.zh").read_bytes().replace(b"\n", b"\r\n"))
    assert sum(system.best_of_sweep for system in run(SWEEP % "0.3, 0.6").systems) == 1
    assert run.steps == []

    run(SWEEP % "0.3, 0.7")
    assert {step.partition(": ")[0] for step in run.steps} == {"terms threshold=0.7"}
    assert repeated("select-terms") and repeated("tune") and not repeated("score-terms")

    (example / "test.ja").write_text((example / "test.ja").read_text().replace("ギア", "歯車"))
    run(SWEEP % "0.3")
    assert run.steps and all("EVALUATION:test" in step or "REPORTING" in step for step in run.steps)

    (example / "train.ja").write_text((example / "train.ja").read_text().replace("ギア", "歯車"))
    run(SWEEP % "0.3")
    assert [len(repeated(name)) for name in ("score-terms", "run-giza", "tokenize-input")] == [1, 1, 0]


@pytest.mark.parametrize("settings", ["tuning_runs: 1", "tuning_runs: 0\nbpe: 200"])
def test_placeholders_come_back_as_the_names_that_they_hid(run, example, settings):
    baseline, terms = run(f"{settings}\nsystems: {{terms: {{terms: yes}}}}").systems
    assert terms.scores["bleu"].mean >= baseline.scores["bleu"].mean
    assert NUMBER in next(example.glob("r.work/ems/lm/train.masked.*")).read_text()
    lines = ["齿轮的厚度是 12.75 毫米。", "齿轮与 XR-20b 和 my_part 连接。", ""]
    number, names, empty = api.translate(api.read_recipe(example / "r.yaml"), lines, "terms")
    assert (number, empty) == ("ギアの厚さは12.75ミリである。", "")
    assert re.findall("[!-~ ]+", names) == ["XR-20b", "my_part"]


@pytest.mark.parametrize(
    ("source", "target", "lines", "dates"),
    [
        ("ja", "en", ["ギアは平成30年1月2日に発明された。", "7月4日"], ["on January 2, 2018", "July 4"]),
        ("en", "ja", ["The gear was invented on Jan. 2, 2018.", "July 4"], ["2018年1月2日に", "7月4日"]),
    ],
)
def test_dates_are_translated_by_rule_even_of_a_kind_that_training_lacks(run, example, source, target, lines, dates):
    patterns = {"ja": "軸は平成{0}年4月{0}日に発明された。\n", "en": "The shaft was invented on April {0}, {1}.\n"}
    for language, pattern in patterns.items():
        with open(example / f"train.{language}", "a") as file:
            file.writelines(pattern.format(count, 1988 + count) for count in range(2, 20))
    base = BASE.replace("target: ja", f"target: {target}").replace("source: zh", f"source: {source}")
    run("tuning_runs: 0\nsystems: {terms: {terms: yes}}", base)
    outputs = api.translate(api.read_recipe(example / "r.yaml"), lines, "terms")
    assert all(date in output for date, output in zip(dates, outputs, strict=True)), outputs


def test_a_ready_made_language_model_is_joined_by_one_that_knows_the_placeholders(run, example):
    systems = "tuning_runs: 1\nsystems: {terms: {terms: yes}}\n"
    _, trained = run(systems).systems
    ready = min(example.glob("r.work/ems/lm/train.binlm.*")).copy(example / "ready.binlm")  # the baseline's
    _, joined = run(f"{systems}ems: {{'LM:train:binlm': {ready}}}").systems
    assert NUMBER in next(example.glob("r.work/ems/lm/plugin-placeholders.lm.*")).read_text()
    assert joined.scores["bleu"].mean > trained.scores["bleu"].mean - 1


def test_three_tuning_runs_by_default_each_with_its_seed(run, example):
    assert len(run("").systems[0].scores["bleu"].runs) == 3
    logs = [path.read_text() for path in sorted(example.glob("r.work/ems/tuning/tmp.*/run1.mert.log"))]
    assert [f"random numbers with {seed}\n" in log for seed, log in enumerate(logs, 1)] == [True] * 3
    weights = {path.read_text().partition("[weight]")[2] for path in example.glob("r.work/ems/tuning/moses.ini.*")}
    assert len(weights) == 3


@pytest.mark.parametrize("settings", ["casing: recase", "casing: lowercase", "bpe: 200\ndictionary: jumandic"])
def test_english_output_with_entries_forced_at_decoding(run, example, settings):
    text = f"{settings}\ntuning_runs: 0\nsystems: {{xml: {{lexicon: {{files: lexicon.tsv, inject: xml}}}}}}"
    baseline, forced = run(text, BASE.replace("ja", "en").replace("zh", "ja")).systems
    assert forced.term_accuracy > 0.9 > baseline.term_accuracy
    assert sum(step.endswith("run-giza") for step in run.steps) == 1
    (line,) = api.translate(api.read_recipe(example / "r.yaml"), ["クラッチはギアより小さい。"], "xml")
    assert "clutch" in line.lower() and line[0].isupper() != ("lowercase" in settings)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("LM:lm-binarizer: 'false'", r"LM:train:binarize crashed \(exit status 1\).*binarize.1.STDERR"),
        ("LM:order: 9", "LM:train:binarize crashed.*FormatLoadException"),
        ("LM:lm-binarizer: /no/such/program", "experiment.perl stopped.*does not exist"),
    ],
)
def test_a_crash_names_the_step_the_cause_and_the_log(run, example, setting, cause):
    with pytest.raises(UserError, match=cause):
        run(f"tuning_runs: 0\nems: {{{setting}}}")
    assert not processes_in(example / "r.work")


def test_a_corpus_of_three_lines(run, example):
    for path in example.glob("[td]*.??"):
        path.write_text("".join(path.read_text().splitlines(True)[:3]))
    assert run("tuning_runs: 1\nbpe: 50").systems[0].scores["chrf"].mean > 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_nothing_running_and_resumes(cli, run, example, stop):
    (example / "r.yaml").write_text(BASE)
    command = [sys.executable, "-m", "moses_plugins", "run", "r.yaml"]
    with subprocess.Popen(command, cwd=example, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not list(example.glob("r.work/ems/steps/1/TRAINING_run-giza.1.STDERR")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(stop)
    time.sleep(0.5)
    assert process.returncode != 0 and not processes_in(example / "r.work")
    assert run("tuning_runs: 0").systems[0].scores["bleu"].mean > 50
    assert not any("CORPUS" in step for step in run.steps)
