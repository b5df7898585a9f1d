import os
import re
import subprocess
import sys

from tests.conftest import NO_MOSES, ROOT


def test_the_guide_leads_to_a_delivery(tmp_path):
    commands = "".join(re.findall("```sh\n(.*?)```", (ROOT / "docs" / "delivering.md").read_text(), re.DOTALL))
    script = f'moses-plugins() {{ "{sys.executable}" -m moses_plugins "$@"; }}\n{commands}'
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=os.environ | NO_MOSES, check=True)
    first, second = ((tmp_path / "job" / name).read_text() for name in ("document.en", "revised.en"))
    assert first.startswith("1. ") and all(part in first for part in ("cog", "coil spring", "<b>piston</b>", "2.5"))
    assert second.lower().count("toothed wheel") == 2 and "cog" not in second
    assert {path.name for path in tmp_path.glob("job/*.xlsx")} == {"conflicts.xlsx", "review.xlsx"}
