"""Running the real experiment.perl, and finding what it made."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from moses_plugins.ems.meta import Meta
from moses_plugins.ems.outputs import forget_if_damaged, forget_resized, record_sizes
from moses_plugins.errors import UserError
from moses_plugins.parallel import core_count
from moses_plugins.toolchain.finding import Toolchain, step_environment

# Kills the process group when its standard input closes, which happens however this program ends.
_WATCHDOG = 'exec 3<&0; (read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_AFTER_TUNING = ("EVALUATION:", "REPORTING:")
_PLANNED = re.compile(r"\d+ (\S+) ->\t(?:run|re-using \((\d+))")
_CAUSE = re.compile(r"error|killed|abort|exception|died|not found|no such|denied|no space|\bfault|terminated", re.I)

# Those of ems_templates/run-step.
_STATUSES = {
    "exit status 97": "a file was cut short",
    "exit status 98": "the disk or the quota is full",
    "exit status 99": "a program was ended by a signal, as for want of memory or at a limit on the size of files",
}

type OnStep = Callable[[str, int, int], None]


class _Crash(UserError):
    def __init__(self, step: str, message: str) -> None:
        super().__init__(message)
        self.step = step


@dataclass
class EmsRun:
    """`versions` has, for each step, the number of the run that made its output."""

    folder: Path
    meta: Meta
    version: int = 0
    versions: dict[str, int] = field(default_factory=dict)

    @property
    def executed(self) -> list[str]:
        return [step for step, version in self.versions.items() if version == self.version]

    def output(self, *steps: str) -> Path:
        """The output of the first of these steps that was not passed over."""
        step = next(step for step in steps if step in self.versions)
        module, *sets, _ = step.split(":")
        folder, _, name = self.meta.value(step, "default-name").rpartition("/")
        return self.folder / (folder or module.lower()) / ".".join([*sets, name, str(self.versions[step])])

    def results(self) -> dict[str, str]:
        """The output of each step up to tuning, under the name of the setting that could give it instead."""
        return {
            f"{step.rpartition(':')[0]}:{self.meta.value(step, 'out')}": str(self.output(step))
            for step in self.versions
            if not step.startswith(_AFTER_TUNING)
        }

    def script(self, step: str) -> Path:
        version = self.versions[step]
        return self.folder / "steps" / str(version) / f"{step.replace(':', '_')}.{version}"

    def log(self, step: str) -> Path:
        return Path(f"{self.script(step)}.STDERR")

    def step_of(self, script: str) -> str:
        return next(step for step in self.executed if str(self.script(step)) == script)


def _experiment(toolchain: Toolchain, config: Path, meta: Path) -> list[str]:
    perl = ["perl", f"-I{files('ems_templates')}", "-MSupervised"]
    return [*perl, str(toolchain.experiment_perl), "-config", str(config), "-meta", str(meta), "-no-graph"]


def finished_run(toolchain: Toolchain, config: Path, meta: Path, folder: Path) -> EmsRun:
    """The steps that EMS would reuse for a tuned system. Nothing is executed."""
    run = EmsRun(folder, Meta(meta.read_text(encoding="utf-8")))
    # Only the test sets need the recaser, and the pipeline of a system that is not tuned.
    goals = ["-final-step", "TUNING:apply-weights", "-final-out", "REPORTING:report"]
    with _output_of([*_experiment(toolchain, config, meta), *goals], folder) as output:
        lines = list(output)
    run.versions = {step[1]: int(step[2] or run.version) for step in map(_PLANNED.match, lines) if step}
    if not run.versions:
        said = next((line.strip() for line in lines if "ERROR" in line), "it names no step")
        raise UserError(f"{config}: EMS cannot plan this experiment: {said}")
    if unfinished := [step for step in run.executed if not step.startswith(_AFTER_TUNING)]:
        raise UserError(f"{config}: the step {unfinished[-1]} is not finished, or is out of date; run EMS first")
    return run


def run_ems(
    toolchain: Toolchain,
    config: Path,
    meta: Path,
    folder: Path,
    *,
    options: Sequence[str] = (),
    cores: int | None = None,
    on_step: OnStep = lambda step, number, total: None,
) -> EmsRun:
    """Run every step that is out of date. `folder` is the config's working-dir. Stops at the first crash."""
    run = EmsRun(folder, Meta(meta.read_text(encoding="utf-8")))
    command = [*_experiment(toolchain, config, meta), "-exec", *options]
    forget_resized(folder)
    try:
        _follow(run, command, cores or core_count(), on_step)
    except _Crash as crash:
        damage = _damage(run, [step for step in run.versions if step != crash.step])
        raise UserError(f"{crash}. {damage}" if damage else str(crash)) from None
    if damage := _damage(run, [step for step in run.executed if step.startswith(("TRAINING:", "LM:"))]):
        raise UserError(damage)
    for step in run.versions:
        record_sizes(run.script(step), run.output(step))
    return run


def _damage(run: EmsRun, steps: list[str]) -> str:
    finished = (step for step in steps if Path(f"{run.script(step)}.DONE").exists())
    damaged = [path for step in finished if (path := forget_if_damaged(run.script(step), run.output(step)))]
    return f"{damaged[0]} is missing or cut short; check the disk, and run again to make it anew" if damaged else ""


def _follow(run: EmsRun, command: list[str], cores: int, on_step: OnStep) -> None:
    started, finished, last_words = 0, False, ""
    with (
        _cluster_jobs() as jobs,
        _output_of(command, run.folder, cores) as lines,
        open(run.folder / "experiment.log", "w", encoding="utf-8") as log,
    ):
        for line in lines:
            log.write(line)
            if match := re.match(r"running experimental run number (\d+)", line):
                run.version = int(match[1])
            elif match := _PLANNED.match(line):
                run.versions[match[1]] = int(match[2] or run.version)
            elif match := re.match(r"\texecuting (\S+) via", line):
                started += 1
                on_step(run.step_of(match[1]), started, len(run.executed))
            elif match := re.match(r"failed (\S+) with (.+)", line):
                raise _crash(run, run.step_of(match[1]), match[2])
            elif match := re.match(r"Your job (\d+)", line):
                jobs.append(match[1])
            elif match := re.match(r"step (\S+) crashed", line):
                raise _crash(run, match[1], "EMS rejected its log or its empty output")
            elif line.startswith("number of steps doable or running: 0"):
                finished = True
            elif not last_words and re.search("ERROR|BUGGY|UNKNOWN|BAD USE|does not exist|perl: ", line):
                last_words = line.strip()
    if not finished:
        raise UserError(f"experiment.perl stopped: {last_words or 'no reason given'}; see {log.name}")


@contextmanager
def _cluster_jobs() -> Iterator[list[str]]:
    """Jobs in Grid Engine's queue would outlive a crash or an interruption."""
    jobs: list[str] = []
    try:
        yield jobs
    except BaseException:
        if jobs:
            subprocess.run(["qdel", *jobs], capture_output=True, check=False)
        raise


@contextmanager
def _output_of(command: list[str], folder: Path, cores: int = 1) -> Iterator[Iterator[str]]:
    with subprocess.Popen(
        ["sh", "-c", _WATCHDOG, "sh", *command],
        cwd=folder,
        env=step_environment() | {"PYTHON_CPU_COUNT": str(cores)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdin and process.stdout
        try:
            yield iter(process.stdout)
        finally:
            process.stdin.close()
            process.stdout.read()
            process.wait()
            _await_end_of_group(process.pid)


def _await_end_of_group(group: int) -> None:
    """The kill is on its way. Where nothing reaps orphans, as in some containers, dead ones stay for ever."""
    with suppress(ProcessLookupError, PermissionError):
        for _ in range(10):
            os.killpg(group, 0)
            time.sleep(0.02)


def _crash(run: EmsRun, step: str, fault: str) -> _Crash:
    log = run.log(step)
    text = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
    said = [line.strip() for line in text.splitlines() if line.strip()]
    cause = next((line for line in said if _CAUSE.search(line)), said[-1] if said else "no message")
    return _Crash(
        step, f"step {step} crashed ({_STATUSES.get(fault, fault)}): {cause.removeprefix('error: ')[:400]}; see {log}"
    )
