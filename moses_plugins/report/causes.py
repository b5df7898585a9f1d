"""Why a score moved: which terms came out right, and which sentences changed most."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product

from moses_plugins.formats.entries import Entry, usable
from moses_plugins.formats.languages import base_language
from moses_plugins.report.evidence import TERM_MISSED, Evidence, Text
from moses_plugins.report.results import Comparison, Example, SystemOutput, TermChange
from moses_plugins.text.matching import longest_first
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import Hit, TermMatcher

_SHOWN = 20


def _finder(terms: Iterable[str], language: str | None, has_case: bool) -> Callable[[str], list[Hit]]:
    matcher = TermMatcher(terms, inflect=base_language(language or "") == "en")
    return lambda line: matcher.find(Sentence.from_text(line, language or "", has_case))


def add_term_accuracy(
    comparison: Comparison,
    evidence: Evidence,
    systems: Sequence[SystemOutput],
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
    shown = cache(lambda index: evidence.new_term(*keys[index], "the reference"))

    def mark(text: Text, line: int, hits: list[Hit]) -> None:
        for index in expected[line]:
            for hit in (hit for hit in hits if hit.term == keys[index][1]):
                text.mark(line, hit.start, hit.end, shown(index))

    expected: list[list[int]] = []
    for line, (source, *wanted) in enumerate(zip(evidence.source.lines, *references, strict=True)):
        in_references, found = [in_target(text) for text in wanted], in_source(source)
        present = {hit.term for hits in in_references for hit in hits}
        options = {hit.term: [it for it in by_source[hit.term] if keys[it][1] in present] for hit in found}
        chosen = longest_first(hit for hit in found if options[hit.term])
        indices = [max(options[hit.term], key=lambda it: len(keys[it][1])) for hit in chosen]
        expected.append(sorted(set(indices)))
        mark(evidence.reference, line, in_references[0])
        for hit, index in zip(chosen, indices, strict=True):
            evidence.source.mark(line, hit.start, hit.end, shown(index))
    counts = Counter(index for terms in expected for index in terms)
    comparison.terms = [(*key, counts[index]) for index, key in enumerate(keys)]
    rows = [evidence.terms[shown(index)] for index in counts]

    in_output = cache(_finder((keys[index][1] for index in counts), language, not lowercase))
    for number, (system, result) in enumerate(zip(systems, comparison.systems, strict=True)):
        right: Counter[int] = Counter()
        for (order, run), (line, terms) in product(enumerate(system.runs), enumerate(expected)):
            hits = in_output(run[line]) if terms else []
            missed = [index for index in terms if all(hit.term != keys[index][1] for hit in hits)]
            right.update(index for index in terms if index not in missed)
            if order == 0:
                mark(evidence.outputs[number], line, hits)
                for index in missed:
                    evidence.outputs[number].blame(line, TERM_MISSED, " = ".join(keys[index]))
        for index, row in zip(counts, rows, strict=True):
            row.matches, row.right[number] = counts[index], right[index] / len(system.runs)
        result.term_accuracy = right.total() / len(system.runs) / counts.total() if counts else None
        changes = [TermChange(row.source, row.target, row.right[number] - row.right[0]) for row in rows]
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
