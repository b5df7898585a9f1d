"""Every feature through the command line, the Python API and EMS, beside its peer, with peak memory.

    python benchmarks/speed.py [start | small | large | sweep]...

A size may name some rows, as in large:tokenize.

Small is 1,000 lines or entries, and large 100,000. The EMS rows and the sweep need Moses.
Run it on a machine that does nothing else.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import ems_speed
import ipadic
from common import DATA, PROGRAM, ROOT, measure

from moses_plugins.toolchain.finding import find_toolchain

SIZES = {"small": 1000, "large": 100_000}
JA_EN = ["-s", "ja", "-t", "en"]
SACREMOSES = [sys.executable, "-c", "from sacremoses.cli import cli; cli()", "-l", "en", "-q"]
TOKENIZERS = {
    "en": [*SACREMOSES, "tokenize"],
    "zh": [sys.executable, "-W", "ignore", "-m", "jieba", "-q", "-d", " "],
    "ja": ["mecab", "-r", f"{ipadic.DICDIR}/mecabrc", "-d", ipadic.DICDIR, "-Owakati"],
}
LIBRARY_START = {
    "en": "import sacremoses; sacremoses.MosesTokenizer('en').tokenize('a')",
    "zh": "import jieba; jieba.lcut('中')",
    "ja": "import MeCab, ipadic; MeCab.Tagger(ipadic.MECAB_ARGS).parse('あ')",
}
API = """from moses_plugins import api
L = ("ja", "en")
lines = lambda name: (line[:-1] for line in open(name, encoding="utf-8"))
drain = lambda items: sum(1 for _ in items)
"""


def features():
    """Name, arguments, standard input, Python code and peer. Later rows read what earlier ones wrote."""
    for language, peer in TOKENIZERS.items():
        code = f"drain(api.tokenize(lines('train.{language}'), '{language}'))"
        yield f"tokenize {language}", ["tokenize", "-l", language], f"train.{language}", code, peer
    code = "drain(api.detokenize(lines('tokens.en'), 'en'))"
    yield "detokenize en", ["detokenize", "-l", "en"], "tokens.en", code, [*SACREMOSES, "detokenize"]
    code = "drain(map(api.bpe_splitter('codes'), lines('tokens.en')))"
    peer = [sys.executable, "-m", "subword_nmt.apply_bpe", "-c", "codes"]
    yield "bpe", ["bpe", "-model", "codes"], "tokens.en", code, peer
    code = "api.extract_lexicon(['titles.tsv'], L)"
    yield "lexicon extract", ["lexicon", "extract", *JA_EN, "titles.tsv", "-o", "lexicon.tsv"], None, code, None
    arguments = ["lexicon", "rank", *JA_EN, "lexicon.tsv", "--seeds", "seeds.tsv", "-o", "ranked.tsv"]
    code = "api.rank_lexicon(api.read_entries('lexicon.tsv', L), L, seeds=api.read_entries('seeds.tsv', L))"
    yield "lexicon rank", arguments, None, code, None
    arguments = ["lexicon", "inject", *JA_EN, "ranked.tsv", "--corpus", "train", "-o", "more"]
    code = "api.inject_lexicon(api.cut_lexicon(api.read_entries('ranked.tsv', L)), api.Corpus('train', L), 'more')"
    yield "lexicon inject", arguments, None, code, None
    arguments = ["terms", "extract", *JA_EN, "--corpus", "train", "-o", "terms.tsv"]
    yield "terms extract", arguments, None, "api.extract_terms(api.Corpus('train', L), L)", None
    arguments = ["terms", "mark", *JA_EN, "terms.tsv", "--corpus", "tokens", "-o", "marked"]
    yield (
        "terms mark",
        arguments,
        None,
        "drain(api.mark_terms(api.Corpus('tokens', L), api.read_entries('terms.tsv', L)))",
        None,
    )
    arguments = ["reorder", "train", *JA_EN, "--corpus", "tokens", "--tokenized", "-o", "order"]
    yield "reorder train", arguments, None, "api.learn_reorderer(api.Corpus('tokens', L), L, tokenized=True)", None
    code = "model = api.read_reorderer('order'); drain(api.reorder_line(model, it) for it in lines('tokens.ja'))"
    yield "reorder apply", ["reorder", "apply", "order"], "tokens.ja", code, None
    outputs = ["output1.en", "output2.en"]
    arguments = ["compare", "-l", "en", "-r", "reference.en", *outputs, "--metrics", "bleu,chrf"]
    systems = f"[api.SystemOutput(it, [list(lines(it))]) for it in {outputs}]"
    code = f"api.compare([list(lines('reference.en'))], {systems}, 'en', metrics=['bleu', 'chrf'])"
    peer = [sys.executable, "-m", "sacrebleu", "reference.en", "-i", *outputs, "-m", "bleu", "chrf", "--paired-bs"]
    yield "compare", arguments, None, code, [*peer, "-f", "text"]


def fastest(command, source=None):
    """Short jobs are repeated, since their times scatter most."""
    runs = [measure(command, source)]
    while len(runs) < 5 and sum(run[0] for run in runs) < 3:
        runs.append(measure(command, source))
    return min(runs)


def cell(figures):
    return f"{figures[0]:.2f} s, {figures[2]:.2f} GB"


def start_up():
    print(f"--help: {fastest([*PROGRAM, '--help'])[0]:.2f} s")
    for language, code in LIBRARY_START.items():
        text = DATA / ("manuals" if language == "zh" else "kyoto") / f"dev.{language}"
        Path("line").write_bytes(text.read_bytes().splitlines(keepends=True)[0])
        ours, library = fastest([*PROGRAM, "tokenize", "-l", language], "line"), fastest([sys.executable, "-c", code])
        print(f"one line of {language}: {ours[0]:.2f} s; its library alone {library[0]:.2f} s", flush=True)


def table(size, wanted):
    # In its own process, since a child's peak memory starts at that of its parent.
    measure([sys.executable, ROOT / "benchmarks" / "speed_inputs.py", size])
    print(f"\n| {size:,} | command line | Python | peer | times as fast |\n|---|---|---|---|---|")
    for name, arguments, source, code, peer in features():
        if wanted not in name:
            continue
        ours, api = fastest([*PROGRAM, *arguments], source), fastest([sys.executable, "-c", API + code])
        theirs = fastest(peer, source) if peer and shutil.which(peer[0]) else None
        race = f"{cell(theirs)} | {theirs[0] / ours[0]:.1f}" if theirs else " | "
        print(f"| {name} | {cell(ours)} | {cell(api)} | {race} |", flush=True)
    if not wanted and (toolchain := find_toolchain()):
        for step, seconds, memory in ems_speed.our_steps(toolchain):
            print(f"EMS, {step}: {seconds:.2f} s, {memory:.2f} GB", flush=True)


if __name__ == "__main__":
    for argument in sys.argv[1:] or ["start", *SIZES, "sweep"]:
        part, _, rows = argument.partition(":")
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            if part in SIZES:
                table(SIZES[part], rows)
            else:
                {"start": start_up, "sweep": ems_speed.sweep}[part]()
