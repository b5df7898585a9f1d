"""The files that speed.py times. All text is real and none is repeated, since a cache would gain from that."""

import sys
from itertools import chain, islice

from common import DATA
from compare_speed import damaged

from moses_plugins import api
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.lines import read_lines
from moses_plugins.text.tokenize import tokenize_pairs

JA_EN = ("ja", "en")


def write_inputs(size):
    """There are only 86,766 Chinese lines. A test set is a tenth of the size."""
    pairs = list(islice(api.Corpus(DATA / "kyoto" / "train", JA_EN), size))
    api.write_corpus("train", JA_EN, pairs)
    chinese = (DATA / "manuals" / "train.zh.gz", DATA / "libreoffice" / "sentences.zh.gz")
    write_lines("train.zh", islice(chain.from_iterable(map(read_lines, chinese)), size))
    tokens = list(tokenize_pairs(pairs, JA_EN))
    api.write_corpus("tokens", JA_EN, tokens)
    write_lines("aligned.grow-diag-final-and", (_diagonal(*pair) for pair in tokens))
    write_text("codes", api.learn_bpe([english for _, english in tokens[:5000]], 2000))

    articles = api.read_entries(DATA / "kyoto" / "articles.tsv.gz", ("en", "ja"))[: size // 10]
    titles = api.read_entries(DATA / "titles" / "en-ja.tsv.gz", ("en", "ja"))[: size - len(articles)]
    entries = [
        api.Entry(it.target, it.source, None, it.target_abstract, it.source_abstract) for it in articles + titles
    ]
    api.write_entries("titles.tsv", entries, JA_EN)
    api.write_entries("seeds.tsv", api.extract_lexicon(["titles.tsv"], JA_EN).entries[:5], JA_EN)

    api.write_corpus("reference", JA_EN, pairs[: size // 10])
    for seed in (1, 2):
        write_lines(f"output{seed}.en", damaged(read_lines("reference.en"), seed))


def _diagonal(source, target):
    return " ".join(f"{at}-{at}" for at in range(min(len(source.split()), len(target.split()))))


if __name__ == "__main__":
    write_inputs(int(sys.argv[1]))
