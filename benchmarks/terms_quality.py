"""Precision and recall of term extraction against reference terms, ignoring spaces and case.

Recall is the share of the reference that was found. Precision is counted over the found pairs whose source
is in the reference. Settings were chosen on the odd rows of the LibreOffice and PostgreSQL references ("dev").
"""

from common import DATA

from moses_plugins import api
from moses_plugins.alignment import aligner
from moses_plugins.text.normalize import fold
from moses_plugins.text.plurals import number_forms


def report(name, found, reference, forms=lambda target: [target]):
    """`forms` gives the spellings of a reference's target that count as right."""
    wanted = {}
    for entry in reference:
        wanted.setdefault(fold(entry.source), set()).update(map(fold, forms(entry.target)))
    judged = [fold(it.target) in wanted[fold(it.source)] for it in found if fold(it.source) in wanted]
    size = len({(fold(it.source), fold(it.target)) for it in reference})
    print(name, len(found), size, f"{sum(judged) / len(judged):.3f}", f"{sum(judged) / size:.3f}", sep="\t")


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
        longer = [it for it in found if "each side" not in it.extra["reason"]]
        report(f"libreoffice\t{method}\tall, without single words", longer, reference)

    corpus = api.Corpus(DATA / "postgres" / "train", ("zh", "en"))
    reference = attested(api.read_entries(DATA / "postgres" / "glossary.tsv", corpus.languages), corpus)
    found = api.extract_terms(corpus, corpus.languages)
    for part, entries in (("held out", reference[1::2]), ("all", reference)):
        report(f"postgres\tdefault\t{part}", found, entries)
        report(f"postgres\tdefault\t{part}, in either number", found, entries, number_forms)

    corpus = api.Corpus(DATA / "kyoto" / "train", ("en", "ja"))
    reference = api.read_entries(DATA / "glossaries" / "kyoto_lexicon.csv", corpus.languages)
    reachable = attested(reference, corpus)
    for method in ("paper", "default"):
        found = api.extract_terms(corpus, corpus.languages, api.TermScoring(method))
        for part, entries in (("all", reference), ("attested", reachable)):
            report(f"kyoto\t{method}\t{part}", found, entries)
    aligner.BLOCK_CELLS //= 8  # as a corpus of eight times the size is aligned
    report("kyoto\tdefault\tattested, in blocks", api.extract_terms(corpus, corpus.languages), reachable)


if __name__ == "__main__":
    main()
