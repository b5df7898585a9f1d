"""200 random terms from the manuals corpus, to be read: a reference list cannot show the junk outside it."""

import random

from common import DATA

from moses_plugins import api

corpus = api.Corpus(DATA / "manuals" / "train", ("zh", "ja"))
terms = api.extract_terms(corpus, corpus.languages)
print(f"{len(terms)} terms")
for number, term in enumerate(random.Random(2027).sample(terms, 200), 1):
    print(number, term.source, term.target, sep="\t")
