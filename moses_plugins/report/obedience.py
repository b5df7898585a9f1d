"""How often an output has what the glossary demands for its source. No reference is needed."""

from collections.abc import Sequence
from statistics import fmean

from moses_plugins.decoding.treatments.glossary import Glossary
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.report.results import Obedience, SystemOutput
from moses_plugins.text.normalize import unified
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import allot
from moses_plugins.text.tokenize import tokenizer


def obedience(
    name: str,
    layers: Sequence[Sequence[Entry]],
    languages: Languages,
    sources: Sequence[str],
    systems: Sequence[SystemOutput],
    *,
    lowercase: bool = False,
    dictionary: str = "ipadic",
) -> list[Obedience]:
    """For each system. Matches are those that the decoder is given, and each needs a place of its own in the output."""
    glossary = Glossary.from_entries(layers, languages)
    tokenize = tokenizer(languages[0], side="source", dictionary=dictionary)
    sentences = (Sentence.from_tokens(tokenize(line), languages[0], line) for line in sources)
    entries = [[entry for _, entry in glossary.matches(sentence)] for sentence in sentences]
    demands, bans = (
        [[glossary.forms(entry[kind]) for entry in found if kind in entry] for found in entries]
        for kind in ("approved", "forbidden")
    )

    def counts(run: Sequence[str]) -> tuple[int, int]:
        """A forbidden target inside an approved one does not count, nor the other way round."""
        obeyed = forbidden = 0
        for wanted, banned, line in zip(demands, bans, run, strict=True):
            if wanted or banned:
                found = allot(wanted + banned, Sentence.from_text(unified(line), has_case=not lowercase))
                obeyed += sum(index < len(wanted) for index in found)
                forbidden += sum(index >= len(wanted) for index in found)
        return obeyed, forbidden

    matches = sum(map(len, demands))
    has_bans = any("forbidden" in entry for layer in glossary.layers for entry in layer.values())
    results = []
    for system in systems:
        obeyed, forbidden = map(fmean, zip(*map(counts, system.runs), strict=True))
        results.append(
            Obedience(name, obeyed, matches, obeyed / matches if matches else None, forbidden if has_bans else None)
        )
    return results
