"""Finding Moses and its aligner."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.toolchain.paths import safe_path

ALIGNERS = {"giza": "GIZA++", "mgiza": "mgiza"}
PROGRAMS = (
    "moses lmplz build_binary symal extract score consolidate lexical-reordering-score "
    "mert extractor kbmira pro evaluator"
).split()


@dataclass(frozen=True)
class Toolchain:
    home: Path
    tools: Path

    @property
    def experiment_perl(self) -> Path:
        return self.home / "scripts" / "ems" / "experiment.perl"

    @property
    def stock_meta(self) -> Path:
        return self.experiment_perl.with_suffix(".meta")

    def aligners(self) -> list[str]:
        return [name for name, program in ALIGNERS.items() if os.access(self.tools / program, os.X_OK)]

    def aligner_programs(self, aligner: str) -> list[Path]:
        cooccurrence = "snt2cooc.out" if (self.tools / "snt2cooc.out").exists() else "snt2cooc"
        merger = ["merge_alignment.py"] if aligner == "mgiza" else []
        return [self.tools / name for name in (ALIGNERS[aligner], "mkcls", cooccurrence, *merger)]

    def choose_aligner(self, wanted: str | None = None) -> str:
        """GIZA++ where there is a choice, since its results repeat exactly."""
        return wanted or next(iter(self.aligners()), "mgiza")


def user_folder() -> Path:
    """Where `toolchain install` puts Moses."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return Path(os.environ.get("MOSES_PLUGINS_HOME") or data / "moses-plugins") / "toolchain"


def tools_near(home: Path) -> Path:
    usual = (home.parent / "training-tools", home / "tools", home / "bin")
    return next((path for path in usual if (path / "mkcls").exists()), usual[0])


def find_toolchain() -> Toolchain | None:
    """The Moses that MOSES_HOME and MOSES_TOOLS name, or else the installed one."""
    if not os.environ.get("MOSES_HOME") and not user_folder().exists():
        return None
    remedy = "name a link to it in MOSES_HOME or MOSES_TOOLS"
    home = safe_path(os.environ.get("MOSES_HOME") or user_folder() / "moses", remedy)
    return Toolchain(home, safe_path(os.environ.get("MOSES_TOOLS") or tools_near(home), remedy))


def required_toolchain() -> Toolchain:
    if (toolchain := find_toolchain()) is None:
        raise UserError("Moses was not found; set MOSES_HOME and MOSES_TOOLS, or run: moses-plugins toolchain install")
    return toolchain


def command_environment() -> dict[str, str]:
    """With the variables by which an exported system names its programs."""
    home = os.environ.get("MOSES_HOME") or user_folder() / "moses"
    return step_environment() | {
        "MOSES_HOME": os.path.abspath(home),
        "MOSES_PLUGINS": f"{sys.executable} -m moses_plugins",
    }


def step_environment() -> dict[str, str]:
    return {
        **os.environ,
        "USER": os.environ.get("USER") or "moses",  # GIZA++ crashes without it
        # MGIZA's merge script needs a command named python, and reads Chinese in the locale's encoding.
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)]),
        "PYTHONUTF8": "1",
        "PERL_HASH_SEED": "0",  # the training scripts write words in hash order
    }
