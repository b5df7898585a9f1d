"""The sampler against Anymalign, and `terms extract` on the manuals corpus.

python benchmarks/terms_speed.py [PYTHON2 ANYMALIGN.PY]
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import DATA, PROGRAM, measure, show

from moses_plugins.alignment.bitext import untagged_side
from moses_plugins.alignment.sampling import sample_pairs
from moses_plugins.api import Corpus, write_corpus
from moses_plugins.text.tokenize import tokenize_pairs

ZH_JA = ("zh", "ja")
PEER_SECONDS, SAMPLES = 10, 1_000_000


def race_sampler(corpus, folder, peer):
    """Both read the same tokens, draw sizes from the same distribution, and look for single-token pairs."""
    pairs = list(tokenize_pairs(corpus, ZH_JA))
    write_corpus(folder / "tokens", ZH_JA, pairs)
    command = [*peer, "-t", str(PEER_SECONDS), "-n", "1", "-N", "1", folder / "tokens.zh", folder / "tokens.ja"]
    log = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True).stderr
    peer_rate = int(re.findall(r"(\d+) subcorpora", log)[-1]) / PEER_SECONDS
    sides = [(it.tokens, it.starts) for it in (untagged_side(pair[side] for pair in pairs) for side in (0, 1))]
    sample_pairs(*sides, 10, 1)
    for jobs in (1, 2):
        start = time.perf_counter()
        sample_pairs(*sides, SAMPLES, 1, jobs)
        rate = SAMPLES / (time.perf_counter() - start)
        print(f"{len(pairs)} pairs, {jobs} jobs: {rate:.0f} a second against {peer_rate:.0f}: {rate / peer_rate:.0f}x")


def main(folder, peer):
    manuals = Corpus(DATA / "manuals" / "train", ZH_JA)
    for corpus in (Corpus(DATA / "libreoffice" / "sentences", ZH_JA), manuals) if peer else ():
        race_sampler(corpus, folder, peer)
    command = [*PROGRAM, "terms", "extract", "-s", "zh", "-t", "ja", "-o", folder / "out.tsv", "--corpus"]
    for method in ("paper", "default"):  # the first use compiles
        measure([*command, DATA / "manuals" / "dev", "--method", method])
    show("paper, manuals", measure([*command, manuals.stem, "--method", "paper"]))
    show("default, manuals", measure([*command, manuals.stem]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), sys.argv[1:])
