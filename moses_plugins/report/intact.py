"""The share of sentences whose numbers, formulas and reference numerals all arrive."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from moses_plugins.decoding.treatments.values import Values
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.report.evidence import VALUE_LOST, Evidence
from moses_plugins.report.results import Intact, SystemOutput
from moses_plugins.text.dates import MONTHS
from moses_plugins.text.literals import inside_literals
from moses_plugins.text.magnitudes import amounts, written
from moses_plugins.text.matching import longest_first
from moses_plugins.text.normalize import normalize, readable
from moses_plugins.text.sentence import BLANK, Sentence

_IN_WORDS = {
    str(number): [*names.split(), MONTHS[number - 1]]
    for number, names in enumerate(
        (
            "one first once 一,two second twice 二 两 兩,three third 三,four fourth 四,five fifth 五,six sixth 六,"
            "seven seventh 七,eight eighth 八,nine ninth 九,ten tenth 十,eleven eleventh 十一,twelve twelfth 十二"
        ).split(","),
        1,
    )
}
_BEFORE_A_UNIT = re.compile(r"(?<=[0-9])(?=[a-zμ]{2,}$|°[CF]$)")


def intact_values(languages: Languages, evidence: Evidence, systems: Sequence[SystemOutput]) -> list[Intact]:
    """For each system. A value that the reference changes too, such as the year of an era, is not asked for."""
    target = languages[1]
    wanted, reference = [], evidence.reference.lines
    for number, line in enumerate(evidence.source.lines):
        values = _values(line, languages)
        wanted.append(_present(values, reference[number], target, {}) if reference and values else values)

    def lost(run: Sequence[str]) -> dict[int, Counter[str]]:
        lines = ((number, values) for number, values in enumerate(wanted) if values)
        missing = {at: _missing(values, run[at], target) for at, values in lines}
        return {line: values for line, values in missing.items() if values}

    sentences, means = sum(map(bool, wanted)), []
    for system, output in zip(systems, evidence.outputs, strict=True):
        losses = list(map(lost, system.runs))
        means.append(sentences - sum(map(len, losses)) / len(losses))
        for number, missing in losses[0].items():
            output.blame(number, VALUE_LOST, ", ".join(missing))
    return [Intact(mean, sentences, mean / sentences if sentences else None) for mean in means]


def lost_values(source: str, translation: str, languages: Languages) -> list[str]:
    values = _values(source, languages)
    return list(_missing(values, translation, languages[1]).elements()) if values else []


def _values(line: str, languages: Languages) -> list[str]:
    spans = longest_first(Values(languages).find(Sentence.from_text(readable(line), languages[0])))
    return [normalize(span.translations[0]) for span in spans if span.is_binding]


def _missing(values: list[str], translation: str, language: str) -> Counter[str]:
    return Counter(values) - Counter(_present(values, translation, language, _IN_WORDS))


def _present(values: list[str], line: str, language: str, in_words: Mapping[str, list[str]]) -> list[str]:
    """Those that the line has, each in a place of its own. Spaces and case count, but not width."""
    text = normalize(line)
    for amount in reversed(list(amounts(text, base_language(language)))):  # 0.5 billion is 500 million
        text = f"{text[: amount.start]}{written(amount, language)}{text[amount.end :]}"
    inside, found = inside_literals(text), []
    for value in sorted(values, key=len, reverse=True):
        words = in_words.get(value, [])
        forms = (value, _BEFORE_A_UNIT.sub(" ", value), *words, *map(str.title, words))
        places = (match.span() for form in forms for match in re.finditer(re.escape(form), text))
        if place := next((place for place in places if inside.isdisjoint(place)), None):
            found.append(value)
            text = text[: place[0]] + BLANK * (place[1] - place[0]) + text[place[1] :]
    return found
