import re
import subprocess
import sys

from moses_plugins import api
from tests.conftest import NO_MOSES, ROOT

LAYERS = {"cli": 0, "experiment": 1, "ems": 2, "lexicon": 2, "terms": 2, "report": 2, "text": 3, "formats": 4}


def test_imports_point_down():
    for package, layer in LAYERS.items():
        for path in (ROOT / "moses_plugins" / package).rglob("*.py"):
            used = set(re.findall(r"from moses_plugins\.(\w+)", path.read_text())) & LAYERS.keys() - {package}
            assert all(LAYERS[other] > layer for other in used), path


def test_the_api_page_is_complete_and_its_example_runs(example, monkeypatch):
    page = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in api.__all__ if name not in page] == []
    for name, value in NO_MOSES.items():
        monkeypatch.setenv(name, value)
    code = re.search("```python\n(.*?)```", page, re.DOTALL)[1]
    output = subprocess.run(
        [sys.executable, "-c", code], cwd=example.parent, capture_output=True, text=True, check=True
    )
    assert output.stdout.endswith("better\n")


def test_the_api_loads_what_type_checkers_see_and_only_on_use():
    typed = re.findall(r"from (\S+) import (\w+) as", (ROOT / "moses_plugins" / "api.py").read_text())
    assert sorted(name for _, name in typed) == api.__all__ == dir(api)
    assert all(getattr(api, name).__module__ == module for module, name in typed)
    code = "import sys; from moses_plugins.api import tokenize; print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"False\n"


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
