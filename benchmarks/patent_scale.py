"""`terms extract` on pairs as long as a patent's, and our aligner against its peers on the same cores.

    python benchmarks/patent_scale.py PAIRS [--peers FAST_ALIGN EFLOMAL-ALIGN]

A pair joins two random pairs of the manuals corpus. So that the vocabulary grows as in real text, it also gets a
Wikipedia title, drawn by Zipf's law, and some of its Latin words get an ending of their own.
"""

import argparse
import random
import re
import tempfile
import time
import zlib
from pathlib import Path

from common import DATA, PROGRAM, measure, show

from moses_plugins import api
from moses_plugins.alignment.aligner import align
from moses_plugins.alignment.bitext import untagged_side
from moses_plugins.formats.atomic import write_lines
from moses_plugins.parallel import core_count
from moses_plugins.text.tokenize import tokenize_pairs

ZH_JA = ("zh", "ja")
# In characters of Japanese. It gives pairs of about 38 words a side.
LONGEST = 75
LATIN_WORD = re.compile("[A-Za-z]{4,}")


def long_pairs(count):
    choose = random.Random(1)
    sentences = [it for it in api.Corpus(DATA / "manuals" / "train", ZH_JA) if len(it[1]) <= LONGEST]
    titles = [(it.source, it.target) for it in api.read_entries(DATA / "titles" / "zh-ja.tsv.gz", ZH_JA)]
    choose.shuffle(titles)
    for _ in range(count):
        title, ending = titles[int(len(titles) ** choose.random()) - 1], f"x{int(1000 ** choose.random())}"

        def respelt(word, ending=ending):
            return word[0] + ending * (zlib.crc32((word[0] + ending).encode()) % 10 == 0)

        sides = zip(choose.choice(sentences), title, choose.choice(sentences), strict=True)
        yield tuple(LATIN_WORD.sub(respelt, f"{first}{name}、{second}") for first, name, second in sides)


def race_aligners(folder, fast_align, eflomal):
    pairs = list(tokenize_pairs(api.Corpus(folder / "long", ZH_JA), ZH_JA))
    write_lines(folder / "joined", map(" ||| ".join, pairs))
    align(*(untagged_side(pair[side] for pair in pairs[:10]) for side in (0, 1)))
    start = time.perf_counter()
    align(*(untagged_side(pair[side] for pair in pairs) for side in (0, 1)))
    ours = time.perf_counter() - start
    peers = {
        "fast_align": [[fast_align, "-i", folder / "joined", "-d", "-o", "-v", *more] for more in ([], ["-r"])],
        "eflomal": [[eflomal, "-i", folder / "joined", "-f", folder / "forward", "-r", folder / "reverse"]],
    }
    for name, commands in peers.items():
        theirs = sum(measure(command)[0] for command in commands)
        print(
            f"both directions, {core_count()} cores: {ours:.1f} s, {name} {theirs:.1f} s: {theirs / ours:.1f}x",
            flush=True,
        )


def main(folder, arguments):
    api.write_corpus(folder / "long", ZH_JA, long_pairs(arguments.pairs))
    if arguments.peers:
        race_aligners(folder, *arguments.peers)
        return
    command = [*PROGRAM, "terms", "extract", "-s", "zh", "-t", "ja", "-o", folder / "out.tsv", "--corpus"]
    measure([*command, DATA / "manuals" / "dev"])  # the first use compiles
    show(f"{arguments.pairs} pairs, {core_count()} cores", measure([*command, folder / "long"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("pairs", type=int)
    parser.add_argument("--peers", nargs=2)
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), parser.parse_args())
