"""The EMS part of speed.py. On its own, the share of our steps in a system that a recipe has trained:

python benchmarks/ems_speed.py RECIPE SYSTEM
"""

import re
import subprocess
import sys
import time
from pathlib import Path

from common import DATA, memory_samples

from moses_plugins import api
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.meta import Meta
from moses_plugins.ems.runner import run_ems
from moses_plugins.ems.templates import template_text
from moses_plugins.engines.moses.config import ems_folder
from moses_plugins.engines.moses.engine import meta_path
from moses_plugins.parallel import core_count
from moses_plugins.toolchain.finding import find_toolchain, step_environment
from moses_plugins.toolchain.paths import plugin_command

SWEEP = """{source: zh, target: ja, train: train, dev: dev, test: test, engine: moses, tuning_runs: 1,
tuning_iterations: 3, systems: {terms: {terms: {threshold: [0.15, 0.3, 0.5, 0.7, 0.9]}}}}"""
SWEEP_LINES = {"train": slice(0, 3000), "dev": slice(3000, 3150), "test": slice(3150, 3300)}


def _script(run, step):
    return run.log(step).with_suffix("")


def _is_ours(run, step):
    return plugin_command() in _script(run, step).read_text()


def _ended(run, step):
    return run.log(step).with_suffix(".DONE").stat().st_mtime


def our_steps(toolchain):
    """Seconds and GB of each of our steps, run one at a time. The word alignment is given."""
    here = Path.cwd()
    (work := here / "work").mkdir()
    config = EmsConfig(template_text("config.both"))
    for key, value in {
        "GENERAL:working-dir": work,
        "GENERAL:moses-src-dir": toolchain.home,
        "GENERAL:external-bin-dir": toolchain.tools,
        "GENERAL:data-dir": here,
        "GENERAL:moses-plugins": plugin_command(),
        "TRAINING:word-alignment": here / "aligned",
        "TRAINING:corpus": here / "tokens",
        **{f"{it}:raw-input": here / "reference.ja" for it in ("TUNING", "EVALUATION:test")},
        **{f"{it}:raw-reference": here / "reference.en" for it in ("TUNING", "EVALUATION:test")},
    }.items():
        config.set(key, value)
    config.write(here / "config")
    (here / "meta").write_text(str(Meta(toolchain.stock_meta.read_text()).with_plugins(config)))
    for last in ("EVALUATION:test:prepare-input", "LM:train:mask"):
        starts = {}
        with memory_samples() as samples:

            def note(step, *_, starts=starts, samples=samples):
                starts[step] = (time.time(), len(samples))

            options = ["-final-step", last, "-max-active", "1"]
            run = run_ems(toolchain, here / "config", here / "meta", work, options=options, on_step=note)
        ends = [first for _, first in starts.values()][1:] + [len(samples)]
        for (step, (started, first)), end in zip(starts.items(), ends, strict=True):
            if _is_ours(run, step):
                yield step, _ended(run, step) - started, max(samples[first:end], default=0)


def sweep():
    """Against the cheapest of the six on EMS as it comes, with its pauses, and against all six without them."""
    pairs = list(api.Corpus(DATA / "libreoffice" / "sentences", ("zh", "ja")))
    for part, lines in SWEEP_LINES.items():
        api.write_corpus(part, ("zh", "ja"), pairs[lines])
    Path("sweep.yaml").write_text(SWEEP)
    recipe, toolchain = api.read_recipe("sweep.yaml"), find_toolchain()
    together = _seconds(api.run_recipe, recipe)
    print(f"\na sweep of six systems: {together:.0f} s", flush=True)

    def own_config(system, name):
        (folder := Path.cwd() / name).mkdir()
        config = EmsConfig.read(recipe.folder(system) / "config")
        config.set("GENERAL:working-dir", folder)
        config.write(folder / "config")
        return folder / "config"

    config = own_config(recipe.systems[0], "stock")
    command = [toolchain.experiment_perl, "-config", config, "-meta", meta_path(recipe), "-exec", "-no-graph"]
    stock = _seconds(subprocess.run, command, env=step_environment(), capture_output=True, check=True)
    assert list(config.parent.glob("evaluation/report.*"))
    print(
        f"the baseline alone on stock EMS: {stock:.0f} s; six of those {6 * stock / together:.1f} times as long",
        flush=True,
    )
    configs = [own_config(system, system.folder_name) for system in recipe.systems]
    options = ["-max-active", str(core_count())]
    apart = sum(_seconds(run_ems, toolchain, it, meta_path(recipe), it.parent, options=options) for it in configs)
    print(f"six runs without EMS's pauses: {apart:.0f} s, {apart / together:.1f} times as long")


def _seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def share(recipe, name):
    """From EMS's own records, up to the end of the first tuning run. Steps that overlap count once in the total."""
    (system,) = (it for it in recipe.systems if it.name == name)
    run = run_ems(find_toolchain(), recipe.folder(system) / "config", meta_path(recipe), ems_folder(recipe))
    ours, seconds = 0, set()
    for step in (it for it in run.versions if not it.startswith(("EVALUATION", "REPORTING"))):
        date = re.search("starting at (.*) on", run.log(step).with_suffix(".STDOUT").read_text())[1]
        started, ended = int(subprocess.check_output(["date", "+%s", "-d", date])), round(_ended(run, step))
        seconds.update(range(started, ended))
        ours += (ended - started) * _is_ours(run, step)
    print(f"{name}: our steps took {ours} s of {len(seconds)} s, {ours / len(seconds):.1%}")


if __name__ == "__main__":
    share(api.read_recipe(sys.argv[1]), sys.argv[2])
