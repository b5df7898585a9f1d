"""The time to the first answer, and then our own work beside the decoder's, in one run.

    python benchmarks/translate_speed.py DIR SOURCE-TEXT

Two runs of the same decoder can differ by more than our share, so both are taken from the CPU time of one.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from common import PROGRAM, measure, show

from moses_plugins import api
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.lines import read_lines
from moses_plugins.parallel import core_count

# A library may be loaded only when a line needs it.
LINES_OF_THE_START = 20


def main(folder, text, scratch):
    lines = list(read_lines(text))
    write_lines(scratch / "one", lines[:1])
    show(
        "first answer, the median of 3",
        sorted(measure([*PROGRAM, "translate", folder], scratch / "one") for _ in range(3))[1],
    )
    earlier = sum(os.times()[2:4])
    with api.Translator(folder) as translator:
        translator.translate(lines[:LINES_OF_THE_START])
        own, wall = time.process_time(), time.perf_counter()
        translator.translate(lines[LINES_OF_THE_START:])
        own, wall = time.process_time() - own, time.perf_counter() - wall
    decoder = (sum(os.times()[2:4]) - earlier) * (1 - LINES_OF_THE_START / len(lines))
    print(f"our own work: {own:.1f} s, {own / decoder:.1%} of the decoder's {decoder:.1f} s")
    print(f"{(own + decoder) / wall:.1f} of {core_count()} cores busy, {len(lines) / wall:.0f} lines a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(sys.argv[1]).absolute(), sys.argv[2], Path(name))
