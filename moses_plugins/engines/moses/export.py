"""What a finished EMS run needs in order to translate, gathered from its config and its steps' outputs."""

import os
import re
import shlex
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from moses_plugins.ems.config import EmsConfig
from moses_plugins.engines.interface import Exported
from moses_plugins.engines.moses.binaries import Binarizer
from moses_plugins.errors import UserError
from moses_plugins.toolchain.finding import Toolchain

_UNSUPPORTED = (
    "hierarchical-rule-set input-factors output-factors input-parser post-decoding-transliteration add-tags thot"
)
# The translator sets the threads, and reads the output in a form of its own.
_NOT_FOR_A_TRANSLATOR = re.compile(r"-(?:threads|th|v|verbose) (?:`[^`]*`|\S+)|-(?:t|tt|report-segmentation)(?!\S)")


def export(
    config: EmsConfig, outputs: Mapping[str, str], folder: Path, toolchain: Toolchain, moved: Callable[[str], str] = str
) -> Exported:
    """`outputs` has the steps' results by EMS's names. `moved` mends the paths in a text, if the run's folder moved."""
    section = next(iter(config.sections("EVALUATION")), "EVALUATION")
    source = config.get("TRAINING:input-extension")
    for name in _UNSUPPORTED.split():
        if key := config.find(f"TRAINING:{name}") or config.find(f"{section}:{name}"):
            raise UserError(f"{config.where(key)}: a system with {name} cannot be exported, only a phrase-based one")

    def output(key: str) -> str:
        return moved(outputs.get(key) or config.get(key))

    def command(name: str, model: str = "", stored_as: str = "") -> list[str]:
        if not (text := _portable(config, config.get(f"{section}:{name}"))):
            return []
        if kept := re.search(r"^\$MOSES_PLUGINS bpe .*--keep (\S+)", text):
            name = f"whole-words{''.join(Path(kept[1]).suffixes)}"
            text = text.replace(kept[1], Path(shutil.copyfile(kept[1], folder / name)).name)
        if model:
            shutil.copyfile(f"{output(model)}.{source}", folder / stored_as)
        return [f"{text} -model {stored_as}" if model else text]

    binarizer_command = config.get(f"{section}:ttable-binarizer").split()
    on_disk = binarizer_command[1:] if binarizer_command and binarizer_command[0].endswith("CreateOnDiskPt") else ()
    binarizer = Binarizer(toolchain, folder, tuple(on_disk))
    binarizer.write(moved(Path(output("TUNING:config-with-reused-weights")).read_text(encoding="utf-8")), "moses")
    settings = _NOT_FOR_A_TRANSLATOR.sub("", config.get(f"{section}:decoder-settings"))
    options = [*binarizer.options, *shlex.split(settings)]

    casing = command("input-truecaser", "TRUECASER:truecase-model", "truecase-model") or command("input-lowercaser")
    before = [*command("input-tokenizer"), *casing, *command("input-splitter", "SPLITTER:splitter-model", "subwords")]
    after = command("detruecaser") if config.get(f"{section}:output-truecaser") else []
    for recaser in () if after else command("recaser"):
        Binarizer(toolchain, folder).write(
            moved(Path(output("RECASING:recase-config")).read_text(encoding="utf-8")), "recaser"
        )
        after = [f"{recaser} -moses $MOSES_HOME/bin/moses -in /dev/stdin -model recaser.ini"]
    pipeline = Path(output("TRAINING:pipeline")) if config.get(f"{section}:treated") else None
    return Exported(
        {"options": options}, before, [*after, *command("detokenizer")], pipeline, output("TRAINING:corpus")
    )


def _portable(config: EmsConfig, command: str) -> str:
    """With variables in the place of this machine's Moses and of this installation."""
    places = {
        "moses-plugins": "$MOSES_PLUGINS",
        "moses-script-dir": "$MOSES_HOME/scripts",
        "moses-bin-dir": "$MOSES_HOME/bin",
    }
    command = re.sub(r"(?<![\w$/-])(?:\S*/)?moses-plugins(?= )", "$MOSES_PLUGINS", command)
    for name, variable in places.items():
        if os.path.isabs(value := config.get(f"GENERAL:{name}")):
            command = command.replace(value, variable)
    return command
