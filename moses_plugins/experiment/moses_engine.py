"""Training and translating on Moses. All systems share one EMS folder, so EMS reuses what they have in common."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.doctor import require_working
from moses_plugins.ems.meta import Meta
from moses_plugins.ems.runner import EmsRun, run_ems
from moses_plugins.ems.toolchain import ALIGNERS, Toolchain
from moses_plugins.experiment.configs import ems_folder, system_config
from moses_plugins.experiment.inputs import Inputs
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.experiment.trained import Progress, Trained, tuning_seeds
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.corpus import Corpus
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import read_lines


def describe(toolchain: Toolchain, recipe: Recipe) -> str:
    """The engine's name, if all its programs start."""
    aligner = toolchain.choose_aligner(recipe.aligner)
    require_working(toolchain, aligner)
    return f"Moses with {ALIGNERS[aligner].upper()}"


def meta_path(recipe: Recipe) -> Path:
    return recipe.work_dir / "experiment.meta"


def write_meta(recipe: Recipe, toolchain: Toolchain) -> None:
    stock = Meta(toolchain.stock_meta.read_text(encoding="utf-8"), str(toolchain.stock_meta))
    write_text(meta_path(recipe), str(stock.with_plugins(EmsConfig(""))))


@dataclass
class MosesEngine:
    recipe: Recipe
    inputs: Inputs
    toolchain: Toolchain
    jobs: int
    progress: Progress
    cluster: bool = False

    def __post_init__(self) -> None:
        self._configs = {
            system.name: system_config(self.recipe, self.inputs, system, self.toolchain, self.jobs, self.cluster)
            for system in self.recipe.systems
        }
        ems_folder(self.recipe).mkdir(exist_ok=True)
        write_meta(self.recipe, self.toolchain)

    def terms(self, system: System) -> list[Entry]:
        step = "TRAINING:select-terms"
        return read_entries(self._run(system, 1, "-final-step", step).output(step), self.recipe.languages)

    def train(self, system: System, terms: list[Entry]) -> Trained:
        """EMS has the terms already."""
        runs = [self._run(system, seed) for seed in tuning_seeds(self.recipe)]
        first, source = runs[0], self.recipe.languages[0]
        outputs = {
            part: [run.output(step) for run in runs if (step := f"EVALUATION:{part}:detokenize-output") in run.versions]
            for part in ("test", "dev")
        }
        stages = ("split", "lowercase", "truecase", "tokenize")
        lexicon = first.output(*(f"LEXICON:{stage}" for stage in (*stages, "select"))) if system.lexicon else None
        return Trained(
            {"config": str(self._configs[system.name]), "given": _trained_outputs(first)},
            outputs["test"],
            outputs["dev"],
            Corpus(first.output("CORPUS:train:tokenize"), self.recipe.languages),
            read_lines(f"{first.output('TRAINING:consolidate')}.{source}"),
            read_lines(first.output(*(f"EVALUATION:test:{stage}-input" for stage in stages))),
            read_lines(f"{lexicon}.{source}") if lexicon else (),
            list(read_lines(first.log("TRAINING:add-lexicon"))) if "TRAINING:add-lexicon" in first.versions else [],
        )

    def _run(self, system: System, seed: int, *options: str) -> EmsRun:
        config = self._configs[system.name]
        config.set("TUNING:seed", seed)
        path = self.recipe.folder(system) / ("config" if seed == 1 else f"config.seed{seed}")
        config.write(path)
        label = system.name if seed == 1 else f"{system.name}, tuning run {seed}"
        return run_ems(
            self.toolchain,
            path,
            meta_path(self.recipe),
            ems_folder(self.recipe),
            options=[*options, *(["-cluster"] if self.cluster else ["-max-active", str(self.jobs)])],
            on_step=lambda step, number, total: self.progress(f"{label}: {step}", number, total),
        )


def _trained_outputs(run: EmsRun) -> dict[str, str]:
    """Settings that give EMS each step's result outright, so that nothing can be trained again."""
    return {
        f"{step.rpartition(':')[0]}:{run.meta.value(step, 'out')}": str(run.output(step))
        for step in run.versions
        if not step.startswith(("EVALUATION:", "REPORTING:"))
    }


def translate(recipe: Recipe, model: dict[str, Any], lines: Sequence[str], toolchain: Toolchain) -> list[str]:
    """Send new text through the very steps that the test set took, in a folder of its own."""
    config = EmsConfig(model["config"])
    with tempfile.TemporaryDirectory(prefix="translate-", dir=recipe.work_dir) as name:
        folder = Path(name)
        write_lines(folder / "input", lines)
        for key, value in {
            **model["given"],
            "GENERAL:working-dir": folder,
            "EVALUATION:test:raw-input": folder / "input",
        }.items():
            config.set(key, value)
        config.write(folder / "config")
        step = "EVALUATION:test:detokenize-output"
        run = run_ems(toolchain, folder / "config", meta_path(recipe), folder, options=["-final-step", step])
        return list(read_lines(run.output(step)))
