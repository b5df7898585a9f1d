"""Names that translators copy: any Latin word in Chinese or Japanese, and elsewhere what looks like code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from moses_plugins.decoding.copies import copy, count_copies, mostly
from moses_plugins.decoding.treatment import Material, Span, Treatment
from moses_plugins.text.literals import has_digit, is_identifier, latin_runs
from moses_plugins.text.sentence import Sentence

# NaCl, setName, Fe(III) and trade marks are no words either.
_MIXED_CASE = re.compile(r"[a-z]\(?[A-Z]|[™®]")


@dataclass(frozen=True)
class Names(Treatment):
    """Training mostly translates the names in `translated`, and copies those in `copied`, though they are no code."""

    translated: set[str] = field(default_factory=set)
    copied: set[str] = field(default_factory=set)

    changes_training = hides = True

    @classmethod
    def learn(cls, material: Material) -> Self:
        copied, translated = count_copies(material, lambda sentence: ((it, it) for _, _, it in _candidates(sentence)))
        plain = {name for name in mostly(copied, translated) if not _looks_like_code(name)}
        return cls(material.languages, mostly(translated, copied), plain)

    def find(self, sentence: Sentence) -> Iterator[Span]:
        for start, end, name in _candidates(sentence):
            # In English, a word in capitals may be an acronym, but also FIG. or a heading.
            if name not in self.translated and (sentence.is_unspaced or name in self.copied or _looks_like_code(name)):
                yield copy(sentence, start, end)

    def find_in_target(self, sentence: Sentence) -> Iterator[Span]:
        return self.find(sentence)


def _candidates(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    for start, end in latin_runs(sentence):
        name = sentence.text[start:end]
        if not has_digit(name) and (sentence.is_unspaced or name[1:] != name[1:].lower() or _looks_like_code(name)):
            yield start, end, name


def _looks_like_code(name: str) -> bool:
    return is_identifier(name) or _MIXED_CASE.search(name) is not None
