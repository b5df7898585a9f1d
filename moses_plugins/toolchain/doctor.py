"""Starting each program that an experiment needs, to see that it runs here."""

import platform
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.toolchain.finding import PROGRAMS, Toolchain, step_environment

GET_MOSES = "run 'moses-plugins toolchain install', or set MOSES_HOME to a Moses tree with bin/ and scripts/"

_GET_PERL = "put Perl 5.28 or later first on the PATH (on RHEL 8: dnf module switch-to perl:5.32), or use the image"
_GET_ALIGNER = "set MOSES_TOOLS to the folder with GIZA++ or MGIZA"
_SYSTEM_PROGRAMS = ("perl", "bash", "gzip", "zcat", "sort", "split", "find", "hostname", "sed")
_LIBRARIES = {"MeCab": "mecab-python3", "ipadic": "ipadic", "jieba": "jieba", "opencc": "opencc", "numba": "numba"}
# Called without input, most programs fail and some abort; only these mean that they could not start.
_CANNOT_START = (126, 127, -signal.SIGILL, -signal.SIGSEGV)


@dataclass(frozen=True)
class Finding:
    name: str
    fault: str | None
    remedy: str


def _fault(*command: str | Path, must_succeed: bool = False) -> str | None:
    with tempfile.TemporaryDirectory() as folder:  # GIZA++ leaves a log behind
        try:
            result = subprocess.run(
                command, cwd=folder, env=step_environment(), stdin=subprocess.DEVNULL, capture_output=True, timeout=60
            )
        except subprocess.TimeoutExpired:
            return "it does not answer"
        except OSError as error:
            return "missing" if not Path(command[0]).exists() else f"it does not start ({error.strerror})"
    said = result.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
    failed = result.returncode != 0 if must_succeed else result.returncode in _CANNOT_START or "not found (req" in said
    return f"it does not start ({said or f'status {result.returncode}'})" if failed else None


def check_moses(toolchain: Toolchain, aligner: str) -> Iterator[Finding]:
    for name in _SYSTEM_PROGRAMS:
        found = shutil.which(name, path=step_environment()["PATH"])
        yield Finding(name, None if found else "missing", "install it with the system's package manager")
    for script in ("ems/experiment.perl", "training/train-model.perl", "training/mert-moses.pl"):
        path = toolchain.home / "scripts" / script
        fault = _fault("perl", "-c", path, must_succeed=True) if path.exists() else "missing"
        if fault and "Unescaped left brace" in fault:
            yield Finding("perl", f"this version, 5.26, rejects a pattern in Moses 4.0's {path.name}", _GET_PERL)
        else:
            yield Finding(str(path), fault, GET_MOSES)
    for path in (toolchain.home / "bin" / name for name in PROGRAMS):
        yield Finding(str(path), _fault(path), GET_MOSES)
    for path in toolchain.aligner_programs(aligner):
        yield Finding(str(path), _fault(path), _GET_ALIGNER)


def check_libraries() -> Iterator[Finding]:
    has_thot = platform.system() != "Linux" or platform.machine() == "x86_64"  # as in setup.cfg
    for module, package in (_LIBRARIES | ({"thot": "sil-thot"} if has_thot else {})).items():
        fault = _fault(sys.executable, "-c", f"import {module}", must_succeed=True)
        yield Finding(package, fault, f"run: pip install --force-reinstall {package}")


def require_working(toolchain: Toolchain, aligner: str) -> None:
    for finding in check_moses(toolchain, aligner):
        if finding.fault:
            raise UserError(f"{finding.name}: {finding.fault}; {finding.remedy}")
