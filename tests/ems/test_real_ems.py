"""Configs that users run themselves, on real Moses."""

import gzip
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from moses_plugins.decoding.copies import NUMBER
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.runner import run_ems
from moses_plugins.ems.templates import TEMPLATES, template_text
from moses_plugins.terms.markers import MARKER


def filled(template, moses, example, source="ja", target="en"):
    config = EmsConfig(template_text(f"config.{template}"))
    (example / "work").mkdir(exist_ok=True)
    for key, value in {
        "working-dir": example / "work",
        "moses-src-dir": moses.home,
        "external-bin-dir": moses.tools,
        "data-dir": example,
        "input-extension": source,
        "output-extension": target,
        "moses-plugins": f"{sys.executable} -m moses_plugins",
    }.items():
        config.set(f"GENERAL:{key}", value)
    if moses.choose_aligner() == "mgiza":
        config.set("TRAINING:training-options", "-mgiza -mgiza-cpus 1")
    config.set("TUNING:iterations", 1)
    return config


def run_printed(moses, command, folder):
    """The printed command's config and meta, without EMS's pauses."""
    words = shlex.split(command)
    meta = Path(words[words.index("-meta") + 1]) if "-meta" in words else moses.stock_meta
    return run_ems(moses, Path(words[words.index("-config") + 1]), meta, folder)


def table(run):
    return gzip.decompress(Path(f"{run.output('TRAINING:build-ttable')}.gz").read_bytes()).decode()


def edit(path, text):
    path.write_text(path.read_text() + text)
    os.utime(path, (0, path.stat().st_mtime + 5))  # EMS compares whole seconds


@pytest.mark.parametrize("template", TEMPLATES)
def test_templates_translate_into_cased_english(cli, moses, example, template):
    filled(template, moses, example).write(example / "config")
    command = f"-config {example}/config"
    if "ems meta" in template_text(f"config.{template}"):
        command = cli("ems", "meta", example / "config", "-o", "plugins.meta")
    run = run_printed(moses, command, example / "work")
    output = run.output("EVALUATION:test:detokenize-output").read_text()
    assert re.match(r"[A-Z]", output) and "@@" not in output and " ." not in output
    assert float(run.output("REPORTING:report").read_text().split()[1]) > 20


def test_our_steps_are_reused_until_their_input_changes(cli, moses, example):
    filled("bpe", moses, example).write(example / "config")
    plugins = ("--lexicon", example / "lexicon.tsv", "--inject", "lines", "--terms", "--inject-terms", "markers")
    command = cli("ems", "add", example / "config", *plugins, "-o", "new")
    first = run_printed(moses, command, example / "work")
    graph = (example / "work/steps/1/graph.1.dot").read_text()
    assert all(step in graph for step in ("add-lexicon", "score-terms", "mark-terms", "project-alignment"))
    assert MARKER in Path(f"{first.output('TRAINING:mark-terms')}.en").read_text()
    assert MARKER not in table(first)
    for model in ("TRUECASER:train-output", "SPLITTER:train"):
        assert "clutch" not in Path(f"{first.output(model)}.en").read_text().replace(" ", "")
    assert "clutch" in Path(f"{first.output('TRAINING:add-lexicon')}.en").read_text().replace("@@ ", "")
    assert run_printed(moses, command, example / "work").executed == []

    edit(example / "lexicon.tsv", "滑轮\tプーリ\tpulley\n")
    executed = run_printed(moses, command, example / "work").executed
    assert {"LEXICON:select", "TRAINING:run-giza"} <= set(executed)
    assert not {"TRAINING:score-terms", "LM:train:train", "CORPUS:train:tokenize"} & set(executed)

    edit(example / "train.ja", "新しい文。\n")
    edit(example / "train.en", "A new sentence.\n")
    run = run_printed(moses, command, example / "work")
    assert "TRAINING:score-terms" in run.executed
    assert len(Path(f"{run.output('TRAINING:consolidate')}.en").read_text().splitlines()) == 301


def test_layered_glossaries_are_obeyed_and_watched_with_tokenized_input(cli, moses, example, write):
    config = filled("recaser", moses, example)
    write("test.tok", cli("tokenize", "-l", "ja", stdin="ギアはスプリングとアンテナより10%小さい。\n"))
    config.disable("EVALUATION:test:raw-input")
    config.set("EVALUATION:test:tokenized-input", example.parent / "test.tok")
    config.set("EVALUATION:test:multi-bleu-c-detok", "wc -l -")
    config.write(example / "config")
    first, second = write("my client.csv", "ギア,eGear\n"), write("general.csv", "ギア,cog\nスプリング,I/O coil\n")
    command = cli(
        "ems", "add", example / "config", "--glossary", first, "--glossary", second, "--no-names", "-o", "new"
    )
    assert EmsConfig.read(example.parent / "new").get("TRAINING:treatments") == "glossary,dates,values"

    def translation():
        return run_printed(moses, command, example / "work").output("EVALUATION:test:finish-output").read_text()

    assert sorted(re.findall("eGear|I/O coil|antenna|10%", translation())) == ["10%", "I/O coil", "antenna", "eGear"]
    edit(second, "アンテナ,aerial\n")
    assert "aerial" in translation()


def test_stock_hooks_notice_an_edited_lexicon(cli, moses, example):
    config = filled("baseline", moses, example, "zh", "ja")
    config.disable("GENERAL:output-truecaser")
    config.write(example / "config")
    run_printed(moses, f"-config {example}/config", example / "work")
    command = cli(
        "ems", "add", example / "config", "--lexicon", example / "lexicon.tsv", "--inject", "lines", "-o", "new"
    )
    assert "-meta" not in command
    run = run_printed(moses, command, example / "work")
    assert "离合器 ||| クラッチ" in table(run)
    assert "LM:train:train" not in run.executed
    edit(example / "lexicon.tsv", "滑轮\tプーリ\tpulley\n")
    assert "滑轮 ||| プーリ" in table(run_printed(moses, command, example / "work"))


@pytest.mark.parametrize("inject", ["xml", "markers"])
def test_moses_toy_config_with_its_own_tokenizer(cli, moses, write, tmp_path, inject):
    examples = moses.experiment_perl.parent / "example"
    config = EmsConfig.read(examples / "config.toy")
    (tmp_path / "work").mkdir()
    for language in ("fr", "en"):
        write(f"small.{language}", "".join((examples / f"data/nc-5k.{language}").read_text().splitlines(True)[:300]))
    config.set("CORPUS:toy:raw-stem", tmp_path / "small")
    config.set("LM:settings", "--discount_fallback -T $working-dir/lm -S 100M")
    config.set("EVALUATION:decoder-settings", "-search-algorithm 1 -cube-pruning-pop-limit 20")
    for key, value in (
        ("working-dir", tmp_path / "work"),
        ("moses-src-dir", moses.home),
        ("external-bin-dir", moses.tools),
    ):
        config.set(f"GENERAL:{key}", value)
    if moses.choose_aligner() == "mgiza":
        config.set("TRAINING:training-options", "-mgiza -mgiza-cpus 1")
    config.write(tmp_path / "config")
    glossary = write("own.csv", "French,English\nl'Union européenne,the European Union\nMcCain,Arizonan\n")
    plugins = ("--lexicon", glossary, "--inject", "both", "--glossary", glossary, "--inject-terms", inject)
    run = run_printed(moses, cli("ems", "add", "config", *plugins, "-o", "new"), tmp_path / "work")
    assert Path(f"{run.output('TRAINING:add-lexicon')}.fr").read_text().endswith("Union Européenne\nMcCain\n")
    changed = Path(f"{run.output('TRAINING:mark-terms', 'TRAINING:mask-corpus')}.fr").read_text()
    assert (MARKER in changed, NUMBER in changed) == (inject == "markers", inject == "xml")
    output = run.output("EVALUATION:test:detokenize-output").read_text()
    assert "Arizonan" in output and NUMBER not in output


def test_the_baseline_has_the_phrase_table_of_plain_ems(cli, moses, example):
    """Stock experiment.perl, its own meta and nothing of ours, on text that was tokenized beforehand."""
    recipe = example / "plain.yaml"
    recipe.write_text("{source: zh, target: ja, train: train, dev: dev, test: test, tuning_runs: 0, aligner: giza}")
    if "giza" not in moses.aligners():
        pytest.skip("needs GIZA++, whose results repeat")
    cli("run", recipe)
    config = filled("baseline", moses, example, "zh", "ja")
    for language, side in (("zh", "source"), ("ja", "target")):
        tokens = cli("tokenize", "-l", language, "--side", side, stdin=(example / f"train.{language}").read_text())
        (example / f"tokens.{language}").write_text(tokens)
    for key in ("GENERAL:output-truecaser", "CORPUS:train:raw-stem", "LM:train:parallel-corpus-stem"):
        config.disable(key)
    config.set("CORPUS:train:tokenized-stem", example / "tokens")
    config.write(example / "config")
    command = [moses.experiment_perl, "-config", example / "config", "-exec", "-no-graph"]
    environment = {**os.environ, "USER": "tester"}
    subprocess.run(
        [*command, "-final-step", "TRAINING:build-ttable"], cwd=example, env=environment, capture_output=True
    )
    plain, ours = (
        gzip.decompress((example / it / "model/phrase-table.1.gz").read_bytes()) for it in ("work", "plain.work/ems")
    )
    assert plain == ours != b""


@pytest.mark.parametrize(
    ("program", "setting", "value"),
    [("fast_align", "fast-align-settings", "-d -o -v"), ("eflomal-align", "eflomal-settings", "-m 3")],
)
def test_other_aligners_work_with_every_plugin(cli, moses, example, monkeypatch, program, setting, value):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{moses.tools}")
    if not shutil.which(program):
        pytest.skip(f"needs {program} in MOSES_TOOLS")
    config = filled("baseline", moses, example)
    config.set(f"TRAINING:{setting}", value)
    config.set("TUNING:weight-config", "[TRAINING:config]")
    config.write(example / "config")
    command = cli(
        "ems", "add", example / "config", "--terms", "--reorder", "--lexicon", example / "lexicon.tsv", "-o", "new"
    )
    run = run_printed(moses, command, example / "work")
    assert "TRAINING:run-giza" not in run.versions and float(run.output("REPORTING:report").read_text().split()[1]) > 50


@pytest.mark.parametrize("template", ["bpe", "recaser"])
def test_a_finished_run_is_exported_with_its_own_tokenizer(cli, moses, example, tmp_path, template):
    tokenizer = tmp_path / "own"
    tokenizer.write_text(f"{sys.executable} -m moses_plugins tokenize -l ja --side source | sed 's/x/x/'")
    config = filled(template, moses, example)
    config.set("GENERAL:input-tokenizer", f"sh {tokenizer}")
    config.set("GENERAL:pop-limit", 20)
    config.write(example / "config")
    command = cli("ems", "add", example / "config", "--terms", "--reorder", "-o", "new")
    assert "has been run" in cli("export", "new", "-o", "system", fails=True)
    expected = run_printed(moses, command, example / "work").output("EVALUATION:test:finish-output").read_text()
    cli("export", "new", "-o", "system")
    shutil.rmtree(example / "work")
    assert cli("translate", "system", stdin=(example / "test.ja").read_text()) == expected
    tokenizer.write_text("cat")
    assert "gives other output" in cli("translate", "system", fails=True)
    tokenizer.unlink()
    assert f"needs the command 'sh {tokenizer}'" in cli("translate", "system", fails=True)
