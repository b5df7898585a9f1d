"""R-precision of both ranking methods on the Kyoto articles, from five random seeds of a category.

Settings were chosen on every other category in alphabetical order ("dev"), and with other draws of seeds.
"""

from dataclasses import replace

import numpy as np
from common import DATA

from moses_plugins.formats.glossary import read_entries
from moses_plugins.lexicon.scorers import default_scorer, paper_scorer

LANGUAGES = ("en", "ja")
SEEDS, DRAWS, MIN_MEMBERS = 5, 20, 50


def r_precision(score, is_member, random):
    members = np.flatnonzero(is_member)
    seeds = np.zeros(len(is_member))
    seeds[random.choice(members, SEEDS, replace=False)] = 1
    order = np.argsort(-score(seeds), kind="stable")
    return is_member[order[seeds[order] == 0][: len(members) - SEEDS]].mean()


def main():
    labelled = read_entries(DATA / "kyoto" / "articles.tsv.gz", LANGUAGES)
    categories = np.array([entry.extra["category"] for entry in labelled])
    names = sorted(name for name in set(categories) if (categories == name).sum() >= MIN_MEMBERS)
    entries = [replace(entry, extra={}) for entry in labelled]
    titles = [replace(entry, source_abstract="", target_abstract="") for entry in entries]
    mixed = [pair[index % 2] for index, pair in enumerate(zip(entries, titles, strict=True))]
    print("abstracts\tmethod\tdev\theld out\tall")
    for abstracts, lexicon in (("all", entries), ("half", mixed), ("none", titles)):
        for method, scorer in (("paper", paper_scorer), ("default", default_scorer)):
            score, random = scorer(lexicon, LANGUAGES), np.random.default_rng(2027)
            means = [np.mean([r_precision(score, categories == name, random) for _ in range(DRAWS)]) for name in names]
            print(
                abstracts,
                method,
                *(f"{np.mean(part):.3f}" for part in (means[::2], means[1::2], means)),
                sep="\t",
            )


if __name__ == "__main__":
    main()
