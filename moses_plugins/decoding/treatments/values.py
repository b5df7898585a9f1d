"""Numbers, formulas, reference numerals, URLs and format fields, each of which arrives whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from moses_plugins.decoding.copies import NUMBER, copy, count_copies, mostly
from moses_plugins.decoding.treatment import Material, Span, Treatment, Use
from moses_plugins.formats.languages import UNSPACED, base_language
from moses_plugins.formats.scripts import HAN, HIRAGANA, KATAKANA
from moses_plugins.text.literals import fixed_forms, has_digit, latin_runs
from moses_plugins.text.magnitudes import amounts, written
from moses_plugins.text.sentence import Place, Sentence

_ORDINAL = re.compile(r"\b([0-9]+)(?:st|nd|rd|th)\b")
_CJK_LETTER = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}]")
_SMALL_NUMBER = re.compile("[0-9]{1,2}")


@dataclass(frozen=True)
class Values(Treatment):
    """`spelt_out` has what translators mostly write in words, such as 第1, 3月 and 2D. That is left to the decoder."""

    spelt_out: set[str] = field(default_factory=set)

    changes_training = hides = True

    @classmethod
    def learn(cls, material: Material) -> Self:
        def candidates(sentence: Sentence) -> Iterator[tuple[str, str]]:
            for start, end in _with_digits(sentence):
                if key := _key(sentence.text, start, end):
                    yield key, sentence.text[start:end]

        copied, translated = count_copies(material, candidates)
        return cls(material.languages, mostly(translated, copied))

    def find(self, sentence: Sentence) -> Iterator[Span]:
        target = self.languages[1]
        scaled = list(amounts(sentence.text, sentence.language))
        yield from (Span(it.start, it.end, Use.HIDE, [written(it, target)], NUMBER) for it in scaled)
        if sentence.language == "en" and base_language(target) in UNSPACED:
            yield from (Span(*it.span(), Use.OFFER, [f"第{it[1]}"]) for it in _ORDINAL.finditer(sentence.text))
        for span in self._copies(sentence.without(it[:2] for it in scaled)):
            if base_language(target) not in UNSPACED:
                span = span._replace(translations=[span.translations[0].replace("【", "[").replace("】", "]")])
            yield span

    def find_in_target(self, sentence: Sentence) -> Iterator[Span]:
        return self._copies(sentence)

    def _copies(self, sentence: Sentence) -> Iterator[Span]:
        fixed = fixed_forms(sentence.text)
        yield from (copy(sentence, *place) for place in fixed)
        for place in _with_digits(sentence.without(fixed)):
            if _key(sentence.text, *place) not in self.spelt_out:
                yield copy(sentence, *place)


def _with_digits(sentence: Sentence) -> Iterator[Place]:
    places = latin_runs(sentence) if has_digit(sentence.text) else ()
    return (place for place in places if has_digit(sentence.text, *place))


def _key(text: str, start: int, end: int) -> str:
    """A small number is judged as an ordinal or with its counter, so that 第1 and 1つ say nothing about any other 1."""
    value = text[start:end]
    if not _SMALL_NUMBER.fullmatch(value):
        return value.lower() if value.isalnum() and not value.isdigit() else ""
    if text[start - 1 : start] == "第":
        return f"第{value}"
    return text[start : end + 1] if _CJK_LETTER.match(text, end) else ""
