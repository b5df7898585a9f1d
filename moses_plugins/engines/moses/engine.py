"""Training and translating on Moses. All systems share one EMS folder, so EMS reuses what they have in common."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.meta import Meta
from moses_plugins.ems.runner import EmsRun, run_ems
from moses_plugins.engines.interface import Conditions, Job, Progress, Setup, Trained
from moses_plugins.engines.moses.config import ems_folder, system_config
from moses_plugins.formats.atomic import write_text
from moses_plugins.formats.corpus import Corpus
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import read_lines
from moses_plugins.toolchain.doctor import require_working
from moses_plugins.toolchain.finding import ALIGNERS, Toolchain

_OTHER_ALIGNERS = {"TRAINING:eflomal-settings": "eflomal", "TRAINING:fast-align-settings": "fast_align"}
_STEPS_WITH_NOTES = ("TRAINING:add-lexicon", "TRAINING:learn-order")


def describe(toolchain: Toolchain, setup: Setup) -> str:
    """The engine's name, if all its programs start."""
    aligner = toolchain.choose_aligner(setup.aligner)
    require_working(toolchain, aligner)
    others = (name for key, name in _OTHER_ALIGNERS.items() if setup.ems.get(key))
    return f"Moses with {next(others, ALIGNERS[aligner].upper())}"


def meta_path(setup: Setup) -> Path:
    return setup.work_dir / "experiment.meta"


def write_meta(setup: Setup, toolchain: Toolchain) -> None:
    stock = Meta(toolchain.stock_meta.read_text(encoding="utf-8"), str(toolchain.stock_meta))
    write_text(meta_path(setup), str(stock.with_plugins(EmsConfig(""))))


@dataclass
class MosesEngine:
    conditions: Conditions
    toolchain: Toolchain
    progress: Progress
    jobs: Sequence[Job]
    cluster: bool = False

    def __post_init__(self) -> None:
        self._setup = self.conditions.setup
        self._alignments: list[object] = []
        self._configs = {
            job.name: system_config(self.conditions, job, self.toolchain, self.cluster) for job in self.jobs
        }
        ems_folder(self._setup).mkdir(exist_ok=True)
        write_meta(self._setup, self.toolchain)

    def terms(self, job: Job) -> list[Entry]:
        step = "TRAINING:select-terms"
        return read_entries(self._run(job, 1, "-final-step", step).output(step), self._setup.languages)

    def train(self, job: Job, terms: list[Entry]) -> Trained:
        """EMS has the terms already."""
        runs = [self._run(job, seed) for seed in self._setup.tuning_seeds]
        first, source = runs[0], self._setup.languages[0]
        outputs = {
            part: [
                run.output(step) for run in runs if (step := _last_step(self._configs[job.name], part)) in run.versions
            ]
            for part in ("test", "dev")
        }
        stages = ("split", "lowercase", "truecase", "tokenize")
        lexicon = first.output(*(f"LEXICON:{stage}" for stage in (*stages, "select"))) if job.plugins.lexicon else None
        return Trained(
            {"config": str(self._configs[job.name]), "given": first.results()},
            outputs["test"],
            outputs["dev"],
            Corpus(first.output("CORPUS:train:tokenize"), self._setup.languages),
            read_lines(f"{first.output('TRAINING:consolidate')}.{source}"),
            read_lines(first.output(*(f"EVALUATION:test:{stage}-input" for stage in stages))),
            read_lines(f"{lexicon}.{source}") if lexicon else (),
            list(self._notes(job, first)),
        )

    def _notes(self, job: Job, run: EmsRun) -> Iterator[str]:
        yield from (line for step in _STEPS_WITH_NOTES if step in run.versions for line in read_lines(run.log(step)))
        self._alignments.append((run.versions.get("TRAINING:run-giza"), run.versions.get("TRAINING:eflomal")))
        options = self._configs[job.name].get("TRAINING:training-options")
        is_eflomal, is_mgiza = "TRAINING:eflomal" in run.versions, re.search(r"-mgiza\b(?!-)", options)
        if self._alignments[-1] != self._alignments[0] and (is_eflomal or is_mgiza):
            yield (
                "its words are aligned in another text than the baseline's, and "
                f"{'eflomal' if is_eflomal else 'MGIZA on several threads'} aligns differently each time, "
                "which the p value does not allow for"
            )

    def _run(self, job: Job, seed: int, *options: str) -> EmsRun:
        config = self._configs[job.name]
        config.set("TUNING:seed", seed)
        path = job.folder / ("config" if seed == 1 else f"config.seed{seed}")
        config.write(path)
        label = job.name if seed == 1 else f"{job.name}, tuning run {seed}"
        return run_ems(
            self.toolchain,
            path,
            meta_path(self._setup),
            ems_folder(self._setup),
            options=[*options, *(["-cluster"] if self.cluster else ["-max-active", str(self.conditions.cores)])],
            cores=self.conditions.cores,
            on_step=lambda step, number, total: self.progress(f"{label}: {step}", number, total),
        )


def _last_step(config: EmsConfig, part: str) -> str:
    return f"EVALUATION:{part}:{'finish-output' if 'TRAINING:treatments' in config else 'detokenize-output'}"
