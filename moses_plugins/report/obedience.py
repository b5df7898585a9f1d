"""How often an output has what the glossary demands for its source. No reference is needed."""

from collections.abc import Sequence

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
    glossary, tokenize = (
        Glossary.from_entries(layers, languages),
        tokenizer(languages[0], side="source", dictionary=dictionary),
    )
    sentences = (Sentence.from_tokens(tokenize(line), languages[0], line) for line in sources)
    demands = [[span.translations for span in glossary.find(it) if span.is_binding] for it in sentences]

    def obeyed(run: Sequence[str]) -> int:
        lines = ((wanted, line) for wanted, line in zip(demands, run, strict=True) if wanted)
        return sum(
            len(allot(wanted, Sentence.from_text(unified(line), has_case=not lowercase))) for wanted, line in lines
        )

    matches = sum(map(len, demands))
    means = [sum(map(obeyed, system.runs)) / len(system.runs) for system in systems]
    return [Obedience(name, mean, matches, mean / matches if matches else None) for mean in means]
