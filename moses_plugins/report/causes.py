"""Why a score moved: which terms came out right, and which sentences changed most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from moses_plugins.formats.entries import Entry, usable
from moses_plugins.formats.languages import base_language
from moses_plugins.report.results import Comparison, Example, SystemOutput, TermChange
from moses_plugins.text.matching import longest_first
from moses_plugins.text.normalize import normalize
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import Hit, TermMatcher

_SHOWN = 20


def _finder(terms: Iterable[str], language: str | None, has_case: bool) -> Callable[[str], list[Hit]]:
    matcher = TermMatcher(terms, inflect=base_language(language or "") == "en")
    return lambda line: matcher.find(Sentence.from_text(normalize(line), language or "", has_case))


def add_term_accuracy(
    comparison: Comparison,
    systems: Sequence[SystemOutput],
    sources: Sequence[str],
    references: Sequence[Sequence[str]],
    known: Iterable[Entry],
    lowercase: bool,
) -> list[list[int]]:
    """A term counts where its source is in the sentence and its target in a reference.

    Returns each sentence's terms, as indices into `comparison.terms`.
    """
    entries = {(entry.source, entry.target): entry for entry in usable(known) if entry.source and entry.target}
    keys = list(entries)
    by_source = defaultdict(list)
    for index, (source, _) in enumerate(keys):
        by_source[source].append(index)
    language = comparison.settings["language"]
    in_source = _finder(by_source, comparison.settings["source_language"], True)
    in_target = _finder((target for _, target in keys), language, not lowercase)
    expected = []
    for source, *wanted in zip(sources, *references, strict=True):
        present = {hit.term for line in wanted for hit in in_target(line)}
        found = in_source(source)
        options = {hit.term: [it for it in by_source[hit.term] if keys[it][1] in present] for hit in found}
        chosen = longest_first(hit for hit in found if options[hit.term])
        expected.append(sorted({max(options[hit.term], key=lambda it: len(keys[it][1])) for hit in chosen}))
    counts = Counter(index for terms in expected for index in terms)
    comparison.terms = [(entry.source, entry.target, counts[index]) for index, entry in enumerate(entries.values())]

    in_output = _finder((keys[index][1] for index in counts), language, not lowercase)
    targets_of: dict[str, set[str]] = {}
    for system, result in zip(systems, comparison.systems, strict=True):
        hits: Counter[int] = Counter()
        for run in system.runs:
            for line, terms in zip(run, expected, strict=True):
                if terms and line not in targets_of:
                    targets_of[line] = {hit.term for hit in in_output(line)}
                hits.update(index for index in terms if keys[index][1] in targets_of[line])
        result.term_hits = {index: count / len(system.runs) for index, count in hits.items()}
        result.term_accuracy = hits.total() / len(system.runs) / counts.total() if counts else None
        before = comparison.systems[0].term_hits
        changes = [
            TermChange(*comparison.terms[index][:2], result.term_hits.get(index, 0) - before.get(index, 0))
            for index in counts
        ]
        changes.sort(key=lambda term: -abs(term.change))
        result.fixed = [term for term in changes if term.change > 0][:_SHOWN]
        result.broken = [term for term in changes if term.change < 0][:_SHOWN]
    return expected


def add_examples(
    comparison: Comparison,
    systems: Sequence[SystemOutput],
    sentence_scores: Sequence[Sequence[float]],
    sources: Sequence[str] | None,
    reference: Sequence[str],
    expected: Sequence[list[int]] | None,
) -> None:
    """`sentence_scores` are those of each system's first run, whose lines are shown."""
    for system, result, scores in zip(systems, comparison.systems, sentence_scores, strict=True):
        gains = [after - before for after, before in zip(scores, sentence_scores[0], strict=True)]
        # By score alone, one-word headings would fill both lists.
        order = sorted(range(len(gains)), key=lambda line: -abs(gains[line]) * min(len(reference[line]), 40))
        for sign, examples in ((1, result.gained), (-1, result.lost)):
            for line in [line for line in order if sign * gains[line] > 0][:_SHOWN]:
                texts = (
                    sources[line] if sources else "",
                    reference[line],
                    systems[0].runs[0][line],
                    system.runs[0][line],
                )
                terms = [comparison.terms[index][:2] for index in expected[line]] if expected else []
                examples.append(Example(line + 1, gains[line], *texts, terms))
