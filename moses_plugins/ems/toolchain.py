"""Finding Moses and its aligner."""

import os
from dataclasses import dataclass
from pathlib import Path

from moses_plugins.ems.paths import safe_path
from moses_plugins.errors import UserError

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
        """GIZA++ where there is a choice, since its results repeat exactly. Checks all that training needs."""
        aligner = wanted or next(iter(self.aligners()), "giza")
        for path in (self.experiment_perl, *(self.home / "bin" / name for name in PROGRAMS)):
            if not os.access(path, os.X_OK):
                raise UserError(f"{path} is missing; set MOSES_HOME to a Moses tree with bin/ and scripts/")
        for path in self.aligner_programs(aligner):
            if not os.access(path, os.X_OK):
                raise UserError(f"{path} is missing; set MOSES_TOOLS to the folder with GIZA++ or MGIZA")
        return aligner


def find_toolchain() -> Toolchain | None:
    """The Moses that MOSES_HOME and MOSES_TOOLS name."""
    if not os.environ.get("MOSES_HOME"):
        return None
    home = safe_path(os.environ["MOSES_HOME"], "move Moses, or name a link to it in MOSES_HOME")
    usual = (home.parent / "training-tools", home / "tools", home / "bin")
    tools = os.environ.get("MOSES_TOOLS") or next((path for path in usual if (path / "mkcls").exists()), usual[0])
    return Toolchain(home, safe_path(tools, "move the aligner, or name a link to it in MOSES_TOOLS"))
