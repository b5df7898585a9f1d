"""`translate` against the bare decoder on the same sentences, and the time to its first answer.

python benchmarks/translate_speed.py DIR SOURCE-TEXT
"""

import sys
import tempfile
from pathlib import Path

from common import PROGRAM, measure, show

from moses_plugins.delivery.segments import Segment
from moses_plugins.delivery.system import System
from moses_plugins.engines.moses.markup import moses_input
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.lines import read_lines
from moses_plugins.parallel import core_count
from moses_plugins.toolchain.finding import required_toolchain


def main(folder, text, scratch):
    system, lines = System(folder, 1), list(read_lines(text))
    requests = [it for line in lines for it in Segment(line, system.manifest.languages, False).requests()]
    write_lines(scratch / "prepared", (moses_input(it.prepared) for it in system.start(requests)))
    system.close()
    write_lines(scratch / "one", lines[:1])
    write_lines(scratch / "nothing", [])

    moses = [required_toolchain().home / "bin" / "moses", "-f", "moses.ini", "-v", 0, "-threads", core_count()]
    bare = ["env", "-C", folder, *moses, *system.manifest.decoder["options"]]
    ours = [*PROGRAM, "translate", folder]
    show("first answer", first := min(measure(ours, scratch / "one") for _ in range(3)))
    start = measure(bare, scratch / "nothing")[0]
    show("bare decoder", decoder := measure(bare, scratch / "prepared"))
    show("translate", whole := measure(ours, text))
    print(f"after the start, on {core_count()} cores: {(whole[0] - first[0]) / (decoder[0] - start) - 1:+.1%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(sys.argv[1]).absolute(), sys.argv[2], Path(name))
