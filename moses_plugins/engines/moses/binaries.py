"""A moses.ini with its models, written again in Moses' binary formats and with relative paths."""

import glob
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import require_room_to_grow, write_text
from moses_plugins.toolchain.finding import Toolchain

_PATH = re.compile(r"(?<= )path=(\S+)")
_DEFAULT_TABLE_LIMIT = "20"


@dataclass(frozen=True)
class Binarizer:
    """`on_disk` has the arguments of CreateOnDiskPt, if the experiment decoded with that format.

    `options` gathers what the decoder must be told for the new formats to give the results of the old.
    """

    toolchain: Toolchain
    folder: Path
    on_disk: tuple[str, ...] = ()
    options: list[str] = field(default_factory=list)

    def write(self, ini: str, name: str) -> None:
        """As NAME.ini, with the models in the subfolder NAME."""
        (self.folder / name).mkdir()
        lines = [line for line in ini.splitlines() if not line.startswith("#")]
        with ThreadPoolExecutor() as pool:
            written = pool.map(self._feature, lines, (f"{name}/{number}" for number in range(len(lines))))
            write_text(self.folder / f"{name}.ini", "\n".join(written) + "\n")
        for path in filter(Path.is_file, (self.folder / name).rglob("*")):
            require_room_to_grow(path)

    def _feature(self, line: str, stem: str) -> str:
        if not (found := _PATH.search(line)):
            return line
        kind, path = line.split()[0], found[1]
        text = next((it for it in (path, f"{path}.gz") if os.path.isfile(it)), None)
        stem += f"-{'phrases' if kind.startswith('PhraseDictionary') else kind.lower()}"
        line = _PATH.sub(f"path={stem}", line)
        if kind == "PhraseDictionaryMemory" and text:
            return self._phrase_table(line, text, stem)
        if kind == "LexicalReordering" and text and not glob.glob(f"{glob.escape(path)}.*inlexr*"):
            self._run("processLexicalTable", "-in", text, "-out", stem)
        elif kind == "KENLM" and text and not _is_binary_lm(text):
            self._run("build_binary", text, stem)
        else:
            self._copy(path, stem)
        return line

    def _phrase_table(self, line: str, text: str, stem: str) -> str:
        settings = dict(re.findall(r"(\S+)=(\S+)", line))
        scores, limit = settings["num-features"], settings.get("table-limit", _DEFAULT_TABLE_LIMIT)
        # The on-disk table reads its vocabulary again for each sentence, so it is the second choice.
        if not self.on_disk and (self.toolchain.home / "bin" / "CreateProbingPT").exists():
            self._run("CreateProbingPT", "--input-pt", text, "--output-dir", stem, "--num-scores", scores, "--log-prob")
            return line.replace("PhraseDictionaryMemory", "ProbingPT", 1) + " load=lazy"
        self._run("CreateOnDiskPt", *(self.on_disk or ("1", "1", scores, "0", "2")), text, stem)
        line = line.replace("PhraseDictionaryMemory", "PhraseDictionaryOnDisk", 1)
        if self.on_disk:
            return line
        # It would choose a phrase's translations by one score. The decoder's own limit goes by all, as in memory.
        self.options.extend(["-max-trans-opt-per-coverage", limit])
        return re.sub(r" table-limit=\S+", "", line) + " table-limit=0"

    def _copy(self, path: str, stem: str) -> None:
        """A binary model may be a folder, or several files that start alike."""
        parts = [it for it in glob.glob(f"{glob.escape(path)}*") if re.fullmatch(r"(\.(bin|min).*)?", it[len(path) :])]
        if not parts:
            raise UserError(f"{path}, a model of the system, is gone; train again")
        for part in parts:
            (shutil.copytree if os.path.isdir(part) else shutil.copyfile)(
                part, self.folder / (stem + part[len(path) :])
            )

    def _run(self, program: str, *arguments: str) -> None:
        path = self.toolchain.home / "bin" / program
        if not path.exists():
            raise UserError(f"{path} not found; export needs it, and the binary release of Moses has it")
        result = subprocess.run([path, *arguments], cwd=self.folder, capture_output=True)
        if result.returncode:
            said = result.stderr.decode(errors="replace").strip().rpartition("\n")[2][-300:]
            raise UserError(f"{program} stopped with status {result.returncode}: {said}; check the room on the disk")


def _is_binary_lm(path: str) -> bool:
    with open(path, "rb") as stream:
        return stream.read(7) == b"mmap lm"
