"""The commands around the decoder. Ours and Moses' casers run in this process; any other is started for each batch.

A command that stayed open could keep its output in a buffer, and the translator would wait for ever.
"""

import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.glossary import read_phrases
from moses_plugins.text.casing import detruecase, truecaser
from moses_plugins.text.detokenize import detokenizer
from moses_plugins.text.normalize import single_spaced
from moses_plugins.text.subwords import bpe_splitter
from moses_plugins.text.tokenize import tokenizer
from moses_plugins.toolchain.finding import command_environment

# Model-written. Another dictionary or another version of a tokenizer should show on it.
PROBE = (
    "The board's heat-sink (10) holds 1,000.5 mm, see FIG. 2. "
    "所述压力传感器包括第一导体。 前記冷却層は基板に接続される。"
)

_TOKENIZE = r"\$MOSES_PLUGINS tokenize -l ([\w-]+)(?: --side (\w+))?( --lowercase)?(?: --dictionary (\w+))?"


class Filters:
    """Shell commands, each from stdin to stdout, that run in `folder`."""

    def __init__(self, commands: Sequence[str], folder: Path) -> None:
        self.commands, self.folder = commands, folder
        self._functions = [_in_process(command, folder) for command in commands]

    @property
    def starts_programs(self) -> bool:
        return None in self._functions

    def __call__(self, lines: list[str]) -> list[str]:
        for command, function in zip(self.commands, self._functions, strict=True):
            lines = list(map(function, lines)) if function else self._run(command, lines)
        return lines

    def probes(self) -> dict[str, str]:
        """What each command that is not ours makes of a sample."""
        foreign = (command for command, function in zip(self.commands, self._functions, strict=True) if not function)
        return {command: self._run(command, [PROBE])[0] for command in foreign}

    def _run(self, command: str, lines: list[str]) -> list[str]:
        if not lines:
            return []
        text = "".join(f"{single_spaced(line)}\n" for line in lines).encode()
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            input=text,
            capture_output=True,
            cwd=self.folder,
            env=command_environment(),
        )
        outputs = result.stdout.decode(errors="replace").removesuffix("\n").split("\n") if result.stdout else []
        if result.returncode or len(outputs) != len(lines):
            said = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            fault = f"failed: {said}" if result.returncode else f"gave {len(outputs)} lines for {len(lines)}"
            raise UserError(
                f"the system needs the command '{command}', which {fault}; install it as it was in training"
            )
        return outputs


def _in_process(command: str, folder: Path) -> Callable[[str], str] | None:
    if found := re.fullmatch(_TOKENIZE, command):
        return tokenizer(found[1], side=found[2], lowercase=bool(found[3]), dictionary=found[4] or "ipadic")
    if found := re.fullmatch(r"\$MOSES_PLUGINS detokenize -l ([\w-]+)", command):
        return detokenizer(found[1])
    if found := re.fullmatch(r"\$MOSES_PLUGINS bpe(?: --merges \d+)?(?: --keep (\S+))? -model (\S+)", command):
        return bpe_splitter(folder / found[2], read_phrases(folder / found[1]) if found[1] else ())
    if found := re.fullmatch(r"\$MOSES_HOME/scripts/recaser/truecase\.perl -model (\S+)", command):
        return truecaser(folder / found[1])
    return {
        "$MOSES_HOME/scripts/recaser/detruecase.perl": detruecase,
        "$MOSES_HOME/scripts/tokenizer/lowercase.perl": str.lower,
    }.get(command)
