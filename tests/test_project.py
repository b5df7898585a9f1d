import re
import subprocess
import sys

from moses_plugins import api
from tests.conftest import NO_MOSES, ROOT

LAYERS = (
    "cli experiment delivery engines ems toolchain report decoding reorder lexicon terms alignment text formats".split()
)


def test_imports_point_down():
    for layer, package in enumerate(LAYERS):
        for path in (ROOT / "moses_plugins" / package).rglob("*.py"):
            assert set(re.findall(r"from moses_plugins\.(\w+)", path.read_text())).isdisjoint(LAYERS[:layer]), path


def test_every_file_names_the_same_python():
    version = (ROOT / ".python-version").read_text().strip()
    named = {"setup.cfg": f">={version}\n", "pyproject.toml": f"py{version.replace('.', '')}"}
    named |= {"docker/Dockerfile": f"python:{version}-", "README.md": f"Python {version}"}
    assert [name for name, text in named.items() if text not in (ROOT / name).read_text()] == []
    assert subprocess.check_output([ROOT / "scripts" / "python", "-V"], cwd="/", text=True).startswith(
        f"Python {version}."
    )


def test_the_api_page_is_complete_and_its_example_runs(example, monkeypatch):
    page = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in api.__all__ if name not in page] == []
    for name, value in NO_MOSES.items():
        monkeypatch.setenv(name, value)
    code = re.search("```python\n(.*?)```", page, re.DOTALL)[1]
    output = subprocess.run(
        [sys.executable, "-c", code], cwd=example.parent, capture_output=True, text=True, check=True
    )
    assert re.search("better\n歯車.+\n$", output.stdout)


def test_the_api_loads_each_name_and_only_on_use():
    assert all(getattr(api, name).__name__ == name for name in dir(api)) and "tokenize" in api.__all__
    code = "import sys; from moses_plugins.api import tokenize; print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"False\n"


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
