"""How far a corpus follows a glossary, and what it writes instead."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from moses_plugins.alignment.aligner import MIN_CONFIDENCE, align
from moses_plugins.alignment.bitext import untagged_side
from moses_plugins.decoding.treatments.glossary import Glossary
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.parallel import map_items
from moses_plugins.text.normalize import fold
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import allot
from moses_plugins.text.tokenize import tokenize_pairs
from moses_plugins.text.tokens import join_subwords

_LONGEST_RIVAL = 8


@dataclass
class Conformity:
    """Of a source's `matches`, in how many the translation has one of its `targets`, or one that is forbidden."""

    source: str
    targets: list[str]
    matches: int = 0
    followed: int = 0
    forbidden: int = 0
    instead: Counter[str] = field(default_factory=Counter)


def check_glossary(
    entries: Sequence[Entry],
    corpus: Iterable[Pair],
    languages: Languages,
    *,
    tokenized: bool = False,
    jobs: int | None = None,
) -> list[Conformity]:
    """A record for each source, those with most conflicts first. Our aligner says what stands instead."""
    tokens = corpus if tokenized else tokenize_pairs(corpus, languages, jobs=jobs)
    pairs = [(join_subwords(source), join_subwords(target)) for source, target in tokens]
    glossary = Glossary.from_entries([entries], languages)
    records = {
        source: Conformity(source, entry.get("approved") or entry.get("suggested", []))
        for layer in glossary.layers
        for source, entry in layer.items()
    }

    def judged(pair: Pair) -> list[tuple[str, bool, bool, list[int]]]:
        source = Sentence.from_tokens(pair[0], languages[0])
        if not (matches := list(glossary.matches(source))):
            return []
        wanted = [glossary.forms(records[hit.term].targets) for hit, _ in matches]
        banned = [glossary.forms(entry.get("forbidden", [])) for _, entry in matches]
        found = allot(wanted + banned, Sentence.from_tokens(pair[1], languages[1]))
        places = list(enumerate(zip(source.starts, source.ends, strict=True)))
        return [
            (
                hit.term,
                at in found,
                at + len(wanted) in found,
                [i for i, (a, b) in places if a < hit.end and hit.start < b],
            )
            for at, (hit, _) in enumerate(matches)
        ]

    conflicts = defaultdict(list)
    for line, found in enumerate(map_items(judged, pairs, jobs)):
        for term, is_followed, is_forbidden, positions in found:
            record = records[term]
            record.matches += 1
            record.followed += is_followed
            record.forbidden += is_forbidden
            if not is_followed:
                conflicts[line].append((record, positions))
    if conflicts:
        _add_rivals(conflicts, pairs, glossary)
    return sorted(records.values(), key=lambda record: (record.followed - record.matches, -record.matches))


def _add_rivals(
    conflicts: dict[int, list[tuple[Conformity, list[int]]]], pairs: list[Pair], glossary: Glossary
) -> None:
    sides = [untagged_side(pair[side] for pair in pairs) for side in (0, 1)]
    links, _ = align(sides[0], sides[1])
    for line, found in conflicts.items():
        start, end = sides[0].starts[line : line + 2]
        partners, is_sure = links.partner[start:end].tolist(), links.confidence[start:end] > MIN_CONFIDENCE
        target = Sentence.from_tokens(" ".join(pairs[line][1].split()), glossary.languages[1])
        for record, positions in found:
            linked = [partners[at] for at in positions if at < len(partners) and is_sure[at]]
            if linked and max(linked) - min(linked) < _LONGEST_RIVAL:
                start, end = target.place_of(min(linked), max(linked) + 1)
                text = target.text[start:end]
                if fold(text) not in map(fold, glossary.forms(record.targets)):  # written once for two matches
                    record.instead[text.lower() if text.istitle() else text] += 1
