"""Term extraction from end to end."""

from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from moses_plugins.alignment.aligner import Links, align
from moses_plugins.alignment.anchors import find_anchors
from moses_plugins.alignment.bitext import Side, read_sides
from moses_plugins.alignment.links import Link, parse_links
from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.settings import TermScoring, TermSelection
from moses_plugins.terms.cvalue import c_values, candidates
from moses_plugins.terms.evidence import aligned_pairs
from moses_plugins.terms.pairs import TermPair, select_terms
from moses_plugins.terms.paper import sampled_pairs
from moses_plugins.text.detokenize import detokenizer


def score_terms(
    corpus: Iterable[Pair],
    languages: Languages,
    scoring: TermScoring | None = None,
    *,
    tokenized: bool = False,
    alignment: StrPath | None = None,
    jobs: int | None = None,
) -> list[TermPair]:
    """Every candidate pair with its evidence. This is the costly part; `select_terms` can then be repeated."""
    return score_and_anchor(corpus, languages, scoring or TermScoring(), tokenized, alignment, jobs)[0]


def score_and_anchor(
    corpus: Iterable[Pair],
    languages: Languages,
    scoring: TermScoring,
    tokenized: bool = True,
    alignment: StrPath | None = None,
    jobs: int | None = None,
) -> tuple[list[TermPair], Iterable[list[Link]]]:
    """Also each line's anchors, which take a second pass over `corpus`. The paper's method has none."""
    if alignment and (scoring.method == "paper" or not tokenized):
        raise UserError("an alignment is used by the default method on the tokens that it links; add --tokenized")
    source, target = read_sides(corpus, languages, tokenized=tokenized, tagged=scoring.tagged, jobs=jobs)
    if not len(source.tokens) or not len(target.tokens):
        return [], []
    if scoring.method == "paper":
        return sampled_pairs(source, target, scoring.seed, scoring.samples, jobs), []
    links = _read_links(alignment, source, target) if alignment else align(source, target, jobs)
    return aligned_pairs(source, target, links, jobs), find_anchors(corpus, source, target, links)


def extract_terms(
    corpus: Iterable[Pair],
    languages: Languages,
    scoring: TermScoring | None = None,
    selection: TermSelection | None = None,
    *,
    tokenized: bool = False,
    alignment: StrPath | None = None,
    jobs: int | None = None,
) -> list[Entry]:
    """The bilingual terms of a parallel corpus, best first."""
    pairs = score_terms(corpus, languages, scoring, tokenized=tokenized, alignment=alignment, jobs=jobs)
    return select_terms(pairs, languages, selection)


def monolingual_terms(
    lines: Iterable[str],
    language: str,
    *,
    tokenized: bool = False,
    tagged: StrPath | None = None,
    jobs: int | None = None,
) -> list[tuple[str, float, int]]:
    """(term, C-value, frequency), best first. Candidates that only occur inside one longer term are left out."""
    (side,) = read_sides(([line] for line in lines), [language], tokenized=tokenized, tagged=[tagged], jobs=jobs)
    frequencies: Counter[tuple[int, ...]] = Counter()
    places = {}
    for run in candidates(side):
        for start, end, words in run:
            frequencies[words] += 1
            places[words] = (start, end)
    text = detokenizer(language)
    terms = [
        (text(side.text(*places[words])), value, frequencies[words])
        for words, value in c_values(frequencies).items()
        if value > 0
    ]
    return sorted(terms, key=lambda term: (-term[1], term[0]))


def _read_links(path: StrPath, source: Side, target: Side) -> tuple[Links, Links]:
    links = Links.none(source), Links.none(target)
    lines = len(source.starts) - 1
    for number, text in zip_longest(range(lines), read_lines(path)):
        if number is None or text is None:
            raise UserError(f"{path} has {sum(1 for _ in read_lines(path))} lines but the corpus has {lines}")
        starts = (source.starts[number], target.starts[number])
        lengths = (source.starts[number + 1] - starts[0], target.starts[number + 1] - starts[1])
        for link in parse_links(text, lengths, f"{path}, line {number + 1}"):
            for side in (0, 1):
                links[side].partner[starts[side] + link[side]] = link[1 - side]
                links[side].confidence[starts[side] + link[side]] = 1
    return links
