"""The time to the first line with a list of a million entries, at its first use and after it.

    python benchmarks/list_scale.py SYSTEM

SYSTEM is an export that translates between English and Japanese or Chinese. Each entry joins two Wikipedia titles.
"""

import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from common import DATA, PROGRAM, measure, show

from moses_plugins import api
from moses_plugins.delivery.folder import PIPELINE, read_manifest, write_manifest
from moses_plugins.delivery.glossaries import glossary_for
from moses_plugins.formats.atomic import write_lines

ENTRIES = 1_000_000


def write_inputs(folder, system, languages):
    titles = api.read_entries(DATA / "titles" / "en-ja.tsv.gz", ("en", "ja"))
    choose, step = random.Random(1).choice, 1 if languages[0] == "en" else -1
    joined = ((choose(titles), choose(titles)) for _ in range(ENTRIES))
    entries = [api.Entry(*(f"{a.source} {b.source}", a.target + b.target)[::step]) for a, b in joined]
    api.write_entries(folder / "list.tsv", entries, languages)
    write_lines(folder / "line", [entries[0].source])
    glossary = glossary_for(system, languages, [entries])
    copy = shutil.copytree(system, folder / "system")
    api.write_pipeline(copy / PIPELINE, api.read_pipeline(system / PIPELINE).with_glossary(glossary))
    write_manifest(copy, read_manifest(system))


def main(folder, system):
    os.environ["XDG_CACHE_HOME"] = str(folder)
    languages = read_manifest(system).languages
    if not (writer := os.fork()):  # a child starts with its parent's peak memory
        write_inputs(folder, system, languages)
        os._exit(0)
    os.waitpid(writer, 0)
    corpus = DATA / ("postgres" if "zh" in languages else "kyoto") / "train"
    annotate = ["lexicon", "annotate", "-s", languages[0], "-t", languages[1], "--corpus", corpus]
    for name, command in {
        "translate without the list": ["translate", system],
        "translate --glossary": ["translate", system, "--glossary", folder / "list.tsv"],
        "translate, the glossary exported": ["translate", folder / "system"],
        "lexicon annotate": [*annotate, folder / "list.tsv"],
    }.items():
        for use in ("first", "second"):
            show(f"{name}, {use} use", measure([*PROGRAM, *command], folder / "line"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), Path(sys.argv[1]).absolute())
