"""Precision and recall of term extraction against reference terms, ignoring spaces and case.

Recall is the share of the reference that was found. Precision is counted over the found pairs whose source
is in the reference. Settings were chosen on the odd rows of the LibreOffice reference ("dev").
"""

from common import DATA

from moses_plugins import api
from moses_plugins.text.normalize import fold


def report(name, found, reference):
    found, reference = ({(fold(it.source), fold(it.target)) for it in entries} for entries in (found, reference))
    sources = {source for source, _ in reference}
    right, judged = len(found & reference), sum(source in sources for source, _ in found)
    print(name, len(found), len(reference), f"{right / judged:.3f}", f"{right / len(reference):.3f}", sep="\t")


def attested(reference, corpus):
    """The entries that two or more sentence pairs hold: no extractor can find the others."""
    from collections import Counter

    from moses_plugins.text.matching import PhraseMatcher
    from moses_plugins.text.tokenize import tokenize_pairs

    matchers = PhraseMatcher(it.source for it in reference), PhraseMatcher(it.target for it in reference)
    counts = Counter()
    for pair in tokenize_pairs(corpus, corpus.languages):
        sources, targets = (
            {match[2] for match in it.find(line.split())} for it, line in zip(matchers, pair, strict=True)
        )
        counts.update((source, target) for source in sources for target in targets)
    return [it for it in reference if counts[fold(it.source), fold(it.target)] > 1]


def main():
    print("corpus\tmethod\treference\tfound\tin reference\tprecision\trecall")
    corpus = api.Corpus(DATA / "libreoffice" / "sentences", ("zh", "ja"))
    reference = api.read_entries(DATA / "libreoffice" / "reference-terms.tsv", corpus.languages)
    for method in ("paper", "default"):
        found = api.extract_terms(corpus, corpus.languages, api.TermScoring(method))
        for part, entries in (("dev", reference[::2]), ("held out", reference[1::2]), ("all", reference)):
            report(f"libreoffice\t{method}\t{part}", found, entries)

    corpus = api.Corpus(DATA / "kyoto" / "train", ("en", "ja"))
    reference = api.read_entries(DATA / "glossaries" / "kyoto_lexicon.csv", corpus.languages)
    reachable = attested(reference, corpus)
    for method in ("paper", "default"):
        found = api.extract_terms(corpus, corpus.languages, api.TermScoring(method))
        for part, entries in (("all", reference), ("attested", reachable)):
            report(f"kyoto\t{method}\t{part}", found, entries)


if __name__ == "__main__":
    main()
