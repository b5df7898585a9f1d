import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from moses_plugins.example import write_example
from moses_plugins.toolchain.finding import find_toolchain

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent
NO_MOSES = {"MOSES_HOME": "", "MOSES_TOOLS": "", "MOSES_PLUGINS_HOME": "/nonexistent"}


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """Tests leave nothing in the user's own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder := tmp_path_factory.mktemp("cache")))
    return folder / "moses-plugins"


@pytest.fixture
def cli(tmp_path):
    """Runs the program in the test's folder. A failure must be one `error:` line, which is returned."""

    def run(*arguments, stdin="", fails=False, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "moses_plugins", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
        )
        run.stderr = result.stderr.decode()
        assert (result.returncode != 0) == fails, run.stderr
        assert "Traceback" not in run.stderr
        if fails:
            assert run.stderr.splitlines()[-1].startswith("error: ")
        return run.stderr.splitlines()[-1] if fails else result.stdout.decode()

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Without the test's name, which may hold one of the words that EMS cannot have in a path."""
    return tmp_path_factory.mktemp("case")


@pytest.fixture
def example(tmp_path):
    return write_example(tmp_path / "example").parent


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("MOSES_PLUGINS_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the real data; set MOSES_PLUGINS_DATA")
    return folder


@pytest.fixture(scope="session")
def moses():
    toolchain = find_toolchain()
    if toolchain is None:
        pytest.skip("needs Moses; set MOSES_HOME and MOSES_TOOLS")
    return toolchain
