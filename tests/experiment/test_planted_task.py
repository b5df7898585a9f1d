"""The default path on each engine, on a task whose right answers are known. The text is model-written."""

import json
import random
import re
import subprocess
import sys

import pytest

from moses_plugins import api
from moses_plugins.api import UserError
from tests.conftest import ROOT

# Training calls these gear, spring and control device.
CLIENT = {"齿轮": "cog", "弹簧": "I/O coil (JIS)", "控制装置": "mCU"}
RECIPE = """{source: zh, target: en, train: train, dev: dev, test: test, tuning_runs: 1, tuning_iterations: 2,
systems: {client: {glossary: [client.tsv, general.tsv], terms: yes, lexicon: lexicon.tsv}}, engine: %s}"""
PATTERN = ("{0}的值是{1}。", "The value of the {0} is {1}.")


@pytest.fixture(params=["thot", "moses"])
def task(request, example):
    if request.param == "moses":
        request.getfixturevalue("moses")
    draw = random.Random(1).randint
    shapes = ["{}.{}×10⁻³", "-{}.{}", "{},{}00.25", "H{}SO{}", "{}{}a", "%{}${}d", "max_{}len{}"]
    for part, count in (("train", 42), ("dev", 7), ("test", 28)):
        values = [shapes[line % len(shapes)].format(draw(1, 9), draw(1, 9)) for line in range(count)]
        for language, pattern, noun in zip(("zh", "en"), PATTERN, ("天线", "antenna"), strict=True):
            with open(example / f"{part}.{language}", "a") as file:
                file.writelines(pattern.format(noun, value) + "\n" for value in values)
    reference = (example / "test.en").read_text()
    for old, new in zip(("gear", "spring", "control device"), CLIENT.values(), strict=True):
        reference = reference.replace(old, new)
    (example / "test.en").write_text(reference)
    (example / "client.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in CLIENT.items()))
    (example / "general.tsv").write_text("齿轮\tgear\n活塞\tpiston\n")
    (example / "r.yaml").write_text(RECIPE % request.param)
    return api.read_recipe(example / "r.yaml"), values


def test_the_glossary_is_obeyed_and_values_survive(task, example):
    recipe, values = task
    baseline, client = api.run_recipe(recipe).systems
    assert client.scores["bleu"].mean > max(75, baseline.scores["bleu"].mean + 10)
    assert client.values.rate == 1
    printed = subprocess.check_output(
        [sys.executable, "-m", "sacrebleu", "test.en", "-i", "r.work/systems/client/test.1.en", "-b", "-w", "4"],
        cwd=example,
    )
    assert float(printed) == pytest.approx(client.scores["bleu"].mean, abs=1e-4)
    assert client.obedience[0].rate == 1 and baseline.obedience[0].rate < 0.4
    sources, outputs = (
        (example / name).read_text().splitlines() for name in ("test.zh", "r.work/systems/client/test.1.en")
    )
    for source, output in zip(sources, outputs, strict=True):
        written = re.sub("^Cog", "cog", output)
        assert all(written.count(target) == source.count(term) for term, target in CLIENT.items()), output
    assert [re.search(r" is (\S+)\.$", line)[1] for line in outputs[-len(values) :]] == values
    assert api.translate(recipe, sources, "client") == outputs

    (line,) = api.translate(recipe, ["活塞的值是70亿，天线的值是⟦name⟧，齿轮的值是{0}。"], "client")
    assert re.findall(r"piston|antenna|cog|7 billion|⟦.*?⟧|\{0\}", line) == [
        *("piston", "7 billion", "antenna", "⟦name⟧", "cog", "{0}")
    ]


@pytest.mark.parametrize("task", ["thot"], indirect=True)
def test_an_ablation_says_what_each_treatment_is_worth(task, cli, example):
    systems = {it["name"]: it for it in json.loads(cli("run", example / "r.yaml", "--ablate", "--json"))["systems"]}
    ablated = {it["ablates"][1]: it for it in systems.values() if it["ablates"]}
    assert list(ablated) == systems["client"]["treatments"] and len(ablated) == 7
    for name, system in ablated.items():
        assert system["treatments"] == [other for other in ablated if other != name]
        assert system["worth"]["delta"] == pytest.approx(systems["client"]["bleu"] - system["bleu"])
    assert all(ablated[name]["worth"]["low"] > 0 for name in ("glossary", "lexicon"))
    assert ablated["glossary"]["obedience"] == systems["baseline"]["obedience"]


def test_a_system_of_format_1_asks_to_be_trained_again(example):
    recipe = api.read_recipe(example / "recipe.yaml")
    (folder := recipe.folder(recipe.systems[1])).mkdir(parents=True)
    (folder / "trained.json").write_bytes((ROOT / "tests" / "stored" / "trained-1.json").read_bytes())
    with pytest.raises(UserError, match="earlier release; run: moses-plugins run"):
        api.translate(recipe, ["齿轮"], "terms")
