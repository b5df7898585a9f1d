"""Joining terms into single tokens for the aligner, and undoing it in text and in alignments."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, product

from moses_plugins.alignment.links import Link, format_links, parse_links
from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Corpus, Pair, read_parallel
from moses_plugins.formats.entries import Entry, usable
from moses_plugins.formats.lines import StrPath
from moses_plugins.parallel import map_items
from moses_plugins.text.lengths import within_ratio
from moses_plugins.text.matching import Match, PhraseMatcher
from moses_plugins.text.normalize import fold
from moses_plugins.text.tokens import tokens_of

MARKER = "\u203f"
# Written before a marker or itself where the text already had one.
ESCAPE = "\u2040"

_MARKUP = re.compile(f"{ESCAPE}([{MARKER}{ESCAPE}])|{MARKER}")


def unmark(line: str) -> str:
    return _MARKUP.sub(lambda match: match[1] or " ", line)


class TermMarker:
    """Marks a term only where its partner stands in the other sentence."""

    def __init__(self, terms: Iterable[Entry]) -> None:
        self._partners: dict[str, set[str]] = defaultdict(set)
        for term in usable(terms):
            self._partners[fold(term.source)].add(fold(term.target))
        self._sources = PhraseMatcher(self._partners)
        self._targets = PhraseMatcher(target for targets in self._partners.values() for target in targets)

    def __call__(self, pair: Pair) -> Pair:
        # Splitting at single spaces keeps every other kind of gap, so that unmarking restores it.
        source, target = (line.split(" ") for line in pair)
        matches = self._matches(source, target)
        marked = (
            _join(source, [match for match, _ in matches]),
            _join(target, [match for _, match in matches]),
        )
        if matches and not within_ratio(*(len(tokens_of(line)) for line in marked)):
            return _join(source, []), _join(target, [])  # GIZA++ would cut the pair short
        return marked

    def _matches(self, source: list[str], target: list[str]) -> list[tuple[Match, Match]]:
        """Pairs that overlap on neither side. The longer pair wins, then the earlier."""
        in_source = self._sources.find(source)
        in_target = defaultdict(list)
        for match in self._targets.find(target) if in_source else ():
            in_target[match[2]].append(match)
        options = [(match, key) for match in in_source for key in self._partners[match[2]] if key in in_target]
        options.sort(key=lambda option: (-len(option[0][2]) - len(option[1]), option))
        taken: tuple[set[int], set[int]] = set(), set()
        chosen = []
        for match, key in options:
            if taken[0].isdisjoint(range(*match[:2])):
                partners = in_target[key]
                while partners and not taken[1].isdisjoint(range(*partners[0][:2])):
                    del partners[0]
                if partners:
                    taken[0].update(range(*match[:2]))
                    taken[1].update(range(*partners[0][:2]))
                    chosen.append((match, partners[0]))
        return chosen


def _join(tokens: list[str], matches: list[Match]) -> str:
    joined = {index for start, end, _ in matches for index in range(start + 1, end)}
    return "".join(
        (MARKER if index in joined else " ") + token.replace(ESCAPE, 2 * ESCAPE).replace(MARKER, ESCAPE + MARKER)
        for index, token in enumerate(tokens)
    )[1:]


def mark_terms(corpus: Iterable[Pair], terms: Iterable[Entry], *, jobs: int | None = None) -> Iterator[Pair]:
    """The tokenized corpus with each term as one token."""
    return map_items(TermMarker(terms), corpus, jobs)


def project(marked: Pair, links: Iterable[Link]) -> list[Link]:
    """Carry links between marked tokens over to the original ones: a link joins all words of its two ends."""
    source, target = ([0, *accumulate(map(_width, tokens_of(line)))] for line in marked)
    spans = ((range(source[i], source[i + 1]), range(target[j], target[j + 1])) for i, j in links)
    return [link for sources, targets in spans for link in product(sources, targets)]


def _width(token: str) -> int:
    return len(tokens_of(unmark(token))) if MARKER in token else 1


def project_links(marked: Pair, links: str, place: str = "alignment") -> str:
    """`project` for a line of a Moses alignment file."""
    source, target = (len(tokens_of(line)) for line in marked)
    return format_links(project(marked, parse_links(links, (source, target), place)))


def project_alignment(marked: Corpus, alignment: StrPath) -> Iterator[str]:
    if len(marked.paths) != 2:
        raise UserError(f"{marked.stem} is not a marked corpus; name the stem that 'terms mark' wrote")
    rows = enumerate(read_parallel([*marked.paths, alignment]), 1)
    return map_items(lambda row: project_links((row[1][0], row[1][1]), row[1][2], f"{alignment}, line {row[0]}"), rows)
