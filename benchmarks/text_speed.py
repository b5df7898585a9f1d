"""`tokenize` against the sacremoses, jieba and mecab commands on 100,000 and 71,000 lines, and start-up times."""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path

import ipadic
from common import DATA, PROGRAM, measure

PEERS = {
    "en": ("kyoto", [sys.executable, "-c", "from sacremoses.cli import cli; cli()", "-l", "en", "-q", "tokenize"]),
    "zh": ("manuals", [sys.executable, "-W", "ignore", "-m", "jieba", "-q", "-d", " "]),
    "ja": ("kyoto", ["mecab", "-r", f"{ipadic.DICDIR}/mecabrc", "-d", ipadic.DICDIR, "-Owakati"]),
}


def fastest(command, source=None):
    return min(measure(command, source)[0] for _ in range(3))


def main(folder):
    print(f"--help: {fastest([*PROGRAM, '--help']):.2f} s")
    for language, (corpus, peer) in PEERS.items():
        if not shutil.which(peer[0]):
            print(f"{language}: {peer[0]} is not installed")
            continue
        text = gzip.decompress((DATA / corpus / f"train.{language}.gz").read_bytes())
        for size, content in (("one line", text[: text.index(b"\n") + 1]), ("whole", text)):
            (folder / "text").write_bytes(content)
            ours, theirs = (fastest(it, folder / "text") for it in ([*PROGRAM, "tokenize", "-l", language], peer))
            print(f"{language}, {size}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
