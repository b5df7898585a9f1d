"""Recipes on the embedded engine."""

import json
import subprocess
import sys

from moses_plugins import api
from moses_plugins.experiment.workdir import claimed
from tests.conftest import NO_MOSES, ROOT


def test_the_example_is_compared_without_moses(cli, tmp_path):
    assert cli("example", "my first; run") == "moses-plugins run 'my first; run/recipe.yaml'\n"
    recipe = tmp_path / "my first; run" / "recipe.yaml"
    assert cli("run", recipe, env=NO_MOSES).startswith("engine: Thot")
    work = recipe.with_suffix(".work")
    result = json.loads((work / "results.json").read_text())
    baseline, terms, lexicon = result["systems"]
    assert terms["bleu"] >= baseline["bleu"] > 65 and terms["terms"] > 15
    assert lexicon["verdict"] == "better" and lexicon["coverage"]["covered_types"] > 0
    assert "Thot" in result["engine"] and result["engine"] in (work / "report.html").read_text()

    made = {path: path.stat().st_mtime_ns for path in work.glob("thot/*/*")}
    assert json.loads(cli("run", recipe, "--json", "--engine", "thot"))["systems"] == result["systems"]
    assert {path: path.stat().st_mtime_ns for path in work.glob("thot/*/*")} == made

    lines = "离合器比齿轮小。\n\nNULL | <s>\n" + "齿轮与活塞连接。" * 80 + "\n"
    clutch, empty, reserved, long = cli("translate", recipe, "--system", "lexicon", stdin=lines).splitlines()
    assert ("クラッチ" in clutch, empty, reserved, long.count("ピストン")) == (True, "", "NULL|<s>", 80)


def test_tuning_repairs_bad_weights(example, monkeypatch):
    from moses_plugins.engines.thot import tuning

    def bleu(runs):
        text = f"{{source: zh, target: ja, train: train, dev: test, test: dev, engine: thot, tuning_runs: {runs}}}"
        (example / "r.yaml").write_text(text)
        return api.run_recipe(api.read_recipe(example / "r.yaml")).systems[0].scores["bleu"].mean

    monkeypatch.setattr(tuning, "START_WEIGHTS", (2.0, 0.6, 0.05, 0.3, 0.1, 0.2, 0.2, 0.05))
    assert bleu(1) > bleu(0) + 3


def test_a_broken_or_missing_moses_is_never_replaced_by_thot(cli, example, tmp_path):
    recipe = example / "recipe.yaml"
    assert "experiment.perl: missing" in cli("run", recipe, env={"MOSES_HOME": str(tmp_path)}, fails=True)
    assert "Moses was not found" in cli("run", recipe, "--engine", "moses", env=NO_MOSES, fails=True)
    assert "not trained yet" in cli("translate", recipe, fails=True)
    recipe.write_text(recipe.read_text() + "bpe: 100\n")
    assert "'bpe' needs Moses" in cli("run", recipe, env=NO_MOSES, fails=True)


def test_a_second_run_in_the_same_folder_is_refused(cli, example):
    with claimed(example / "recipe.work"):
        assert "in use by another run" in cli("run", example / "recipe.yaml", env=NO_MOSES, fails=True)


def test_the_shipped_wikipedia_sample_ranks_by_domain():
    files = [ROOT / "examples" / "wikipedia" / f"{code}wiki-sample-pages-articles.xml" for code in ("en", "ja")]
    entries = api.extract_lexicon(files, ("en", "ja")).entries
    ranked = api.rank_lexicon(
        entries, ("en", "ja"), seeds=[api.Entry("Zinc", "亜鉛"), api.Entry("Database", "データベース")]
    )
    senses = {entry.source: entry.target for entry in api.cut_lexicon(ranked)}
    assert (len(entries), senses["Mercury"], senses["Mouse"]) == (40, "水銀", "マウス")


def test_help_loads_no_heavy_library():
    code = (
        "import sys, moses_plugins.cli.main; print(*{'numpy', 'yaml', 'MeCab', 'regex', 'requests'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"\n"
