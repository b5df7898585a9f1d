"""`run --cluster` on a real Grid Engine."""

import json
import shutil
import subprocess

import pytest

RECIPE = """{source: zh, target: ja, train: train, dev: dev, test: test, tuning_runs: 1, tuning_iterations: 1,
pop_limit: 20, systems: {plugins: {terms: yes, reorder: yes, lexicon: lexicon.tsv}}, ems: {%s}}"""


def test_every_step_is_a_job_whose_status_counts(cli, moses, example):
    if not shutil.which("qstat") or subprocess.run(["qstat"], capture_output=True).returncode:
        pytest.skip("needs a running Grid Engine")
    recipe = example / "r.yaml"
    recipe.write_text(RECIPE % "'GENERAL:input-tokenizer': 'false'")
    assert "exit status 1" in cli("run", recipe, "--cluster", fails=True)
    recipe.write_text(RECIPE % "")
    baseline, plugins = json.loads(cli("run", recipe, "--cluster", "--json"))["systems"]
    assert plugins["bleu"] > baseline["bleu"] > 50
    log = (example / "r.work/ems/experiment.log").read_text()
    assert "TUNING_tune" in log and "via qsub" in log and "via sh" not in log
