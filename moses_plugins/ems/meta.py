"""EMS's step list, with our steps spliced in."""

import re
from dataclasses import dataclass, field

from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.templates import template_text
from moses_plugins.errors import UserError

WATCHED_FILES = ("source-file", "target-file")

_ALIGNER_STEPS = ("prepare-data", "prepare-data-fast-align", "symmetrize-fast-align", "symmetrize-eflomal")
_READERS_OF_THE_CORPUS = (
    "add-lexicon score-terms mark-terms mask-corpus learn-masker learn-order learn-pipeline reorder-corpus".split()
)
_REQUIRED_STEPS = ("TRAINING:prepare-data", "TRAINING:extract-phrases", "TUNING:tune", "EVALUATION:decode")


@dataclass
class _Step:
    """A module header or a step, with the lines that follow it."""

    module: str
    name: str
    lines: list[str] = field(default_factory=list)

    def value(self, key: str) -> str:
        matches = (re.match(rf"\s+{key}: (.+)", line.partition("#")[0]) for line in self.lines)
        return next((match[1].strip() for match in matches if match), "")


class Meta:
    def __init__(self, text: str, name: str = "experiment.meta") -> None:
        self.name = name
        self._steps = [_Step("", "")]
        for line in text.splitlines():
            if header := re.match(r"\[(.+)\]", line):
                self._steps.append(_Step(header[1], ""))
            elif step := re.match(r"[^\s#]+", line):
                self._steps.append(_Step(self._steps[-1].module, step[0]))
            self._steps[-1].lines.append(line)

    def __str__(self) -> str:
        return "".join(f"{line}\n" for step in self._steps for line in step.lines)

    def value(self, step: str, key: str) -> str:
        """A field of a step such as `TRAINING:run-giza` or `CORPUS:train:clean`. Empty if there is none."""
        module, *_, name = step.split(":")
        return next((it.value(key) for it in self._steps if (it.module, it.name) == (module, name)), "")

    def with_plugins(self, config: EmsConfig) -> Meta:
        """A copy in which our steps exist, and stock steps read their outputs when they are switched on."""
        if self.value("TRAINING:mark-terms", "out"):
            raise UserError(f"{self.name} already has our steps; name the original experiment.meta")
        if outdated := [key for key in config.settings() if key.endswith((":term-xml", ":lexicon-xml"))]:
            raise UserError(
                f"{config.where(outdated[0])}: this setting is of an earlier release; "
                "run 'ems add' again on the original config, or start from a new 'ems template'"
            )
        if missing := [step for step in _REQUIRED_STEPS if not self.value(step, "in")]:
            raise UserError(f"{self.name} has no step {missing[0]}; use the meta of Moses 4.0 or later")
        meta = Meta(str(self), self.name)
        for step in meta._steps:
            step.lines = [_rewired(step, line) for line in step.lines]
        for ours in Meta(template_text("plugins.meta"))._steps[1:]:
            ours.lines = [line for line in ours.lines if line and not line.startswith("#")]
            members = [index for index, step in enumerate(meta._steps) if step.module == ours.module]
            if not members:
                position = next(index for index, step in enumerate(meta._steps) if step.module == "TRAINING")
                meta._steps.insert(position, ours)
            elif ours.name:
                meta._steps.insert(members[-1] + 1, ours)
        meta._watch_corpus_files(config)
        meta._watch_glossaries(config)
        return meta

    def _watch_corpus_files(self, config: EmsConfig) -> None:
        """EMS checks the time stamps of files only, and a corpus is named by a stem, which is none."""
        watched = [key for key in config.settings() if key.rpartition(":")[2] in WATCHED_FILES]
        for step in self._steps:
            reads_corpus = step.name == "consolidate" or (
                step.module == "TRAINING" and step.name in _READERS_OF_THE_CORPUS
            )
            if watched and step.name and (reads_corpus or step.module == "CORPUS"):
                step.lines.insert(1, f"\trerun-on-change: {' '.join(watched if reads_corpus else WATCHED_FILES)}")

    def _watch_glossaries(self, config: EmsConfig) -> None:
        """Of a setting, EMS checks only the path that it starts with."""
        if watched := [key for key in config.settings() if re.fullmatch("TRAINING:glossary-[0-9]+", key)]:
            step = next(step for step in self._steps if step.name == "learn-masker")
            step.lines.insert(1, f"\trerun-on-change: {' '.join(watched)}")


def _rewired(step: _Step, line: str) -> str:
    """An `in:` line with our outputs as the first choice; EMS falls back where they are switched off."""
    inputs = re.match(r"(\s+in: )([^#]+)", line)
    if inputs is None:
        return line
    prefix = "" if step.module == "TRAINING" else "TRAINING:"
    masked = f"{prefix}masked-corpus"
    corpora = ["marked-corpus", "reordered-corpus"] if step.name in _ALIGNER_STEPS else [masked]
    preferred = {
        f"{prefix}corpus": [*corpora, f"{prefix}lexicon-corpus"],
        f"{prefix}word-alignment": [masked, f"{prefix}projected-alignment"],
        "stripped-corpus": ["masked-text", "masked-target"],
        "detokenized-output": ["finished-output"],
    }
    if step.name == "tune":
        preferred["filtered-config"] = ["start-config"]
    if step.name in ("tune", "decode", "filter"):
        preferred["input"] = ["prepared-input"]
    return inputs[1] + " ".join(
        "=OR=".join(name for option in choice.split("=OR=") for name in (*preferred.get(option, ()), option))
        for choice in inputs[2].split()
    )
