"""How often an output has what the glossary demands for its source. No reference is needed."""

from collections.abc import Sequence
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from moses_plugins.decoding.treatments.glossary import Glossary
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.report.evidence import FORBIDDEN_TERM, TERM_MISSED, Evidence, Text
from moses_plugins.report.results import Obedience, SystemOutput
from moses_plugins.text.offsets import carrier
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import allot
from moses_plugins.text.tokenize import tokenizer


class _Check(NamedTuple):
    """`term` is the index in the evidence, and None for forbidden `forms`."""

    forms: list[str]
    term: int | None


def obedience(
    name: str,
    layers: Sequence[Sequence[Entry]],
    languages: Languages,
    evidence: Evidence,
    systems: Sequence[SystemOutput],
    *,
    lowercase: bool = False,
    dictionary: str = "ipadic",
) -> list[Obedience]:
    """For each system. Matches are those that the decoder is given, and each needs a place of its own in the output."""
    glossary = Glossary.from_entries(layers, languages)
    tokenize = tokenizer(languages[0], side="source", dictionary=dictionary)
    shown = cache(lambda source, target: evidence.new_term(source, target, name))
    checks: list[list[_Check]] = []
    for line, raw in enumerate(evidence.source.lines):
        sentence = Sentence.from_tokens(tokenize(raw), languages[0], raw)
        checks.append([])
        in_raw = cache(partial(carrier, sentence.text, raw))
        for hit, entry in glossary.matches(sentence):
            if "approved" in entry:
                term = shown(hit.term, "; ".join(entry["approved"]))
                evidence.terms[term].matches += 1
                evidence.source.mark(line, *in_raw()(hit[:2]), term)
                checks[-1].append(_Check(glossary.forms(entry["approved"]), term))
            if "forbidden" in entry:
                checks[-1].append(_Check(glossary.forms(entry["forbidden"]), None))

    def counts(number: int, run: Sequence[str], is_shown: bool, runs: int) -> tuple[int, int]:
        """All forms compete for places, so a forbidden target inside an approved one does not count."""
        obeyed = forbidden = 0
        output = evidence.outputs[number] if is_shown else Text(run)
        for line, (wanted, text) in enumerate(zip(checks, run, strict=True)):
            found = (
                allot([it.forms for it in wanted], Sentence.from_text(text, has_case=not lowercase)) if wanted else {}
            )
            for index, (_, term) in enumerate(wanted):
                if (hit := found.get(index)) and term is None:
                    forbidden += 1
                    output.blame(line, FORBIDDEN_TERM, hit.form)
                elif hit and term is not None:
                    obeyed += 1
                    evidence.terms[term].right[number] += 1 / runs
                    output.mark(line, hit.start, hit.end, term)
                elif term is not None:
                    output.blame(line, TERM_MISSED, f"{evidence.terms[term].source} = {evidence.terms[term].target}")
        return obeyed, forbidden

    matches = sum(check.term is not None for found in checks for check in found)
    results = []
    for number, system in enumerate(systems):
        by_run = [counts(number, run, order == 0, len(system.runs)) for order, run in enumerate(system.runs)]
        obeyed, forbidden = map(fmean, zip(*by_run, strict=True))
        rate = obeyed / matches if matches else None
        results.append(Obedience(name, obeyed, matches, rate, forbidden if glossary.has_bans else None))
    return results
