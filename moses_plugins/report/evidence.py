"""Every test sentence with what the scorers found in it, for the page. Outputs are those of the first tuning run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from moses_plugins.formats.languages import UNSPACED, base_language
from moses_plugins.formats.scripts import HAN, HIRAGANA, KATAKANA, LONG_VOWEL

# Start and end in characters, and the term's index.
type Mark = tuple[int, int, int]

TERM_MISSED, FORBIDDEN_TERM, VALUE_LOST, UNKNOWN_WORD = "term missed", "forbidden term", "value lost", "unknown word"
_CJK_WORD = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}{LONG_VOWEL}]+")


@dataclass
class Text:
    """`marks` and `faults` are by line. A fault is its kind and the words at fault."""

    lines: Sequence[str]
    scores: Sequence[float] = ()
    marks: dict[int, list[Mark]] = field(default_factory=dict)
    faults: dict[int, list[tuple[str, str]]] = field(default_factory=dict)

    def mark(self, line: int, start: int, end: int, term: int) -> None:
        self.marks.setdefault(line, []).append((start, end, term))

    def blame(self, line: int, kind: str, words: str) -> None:
        if (kind, words) not in (faults := self.faults.setdefault(line, [])):
            faults.append((kind, words))


@dataclass
class Term:
    """`origin` says who asks for it. For each system, `right` counts the `matches` that its output has."""

    source: str
    target: str
    origin: str
    matches: int
    right: list[float]


@dataclass
class Evidence:
    """`metric` names what the outputs' scores are."""

    source: Text
    reference: Text
    outputs: list[Text]
    terms: list[Term] = field(default_factory=list)
    metric: str = ""

    def new_term(self, source: str, target: str, origin: str) -> int:
        self.terms.append(Term(source, target, origin, 0, [0] * len(self.outputs)))
        return len(self.terms) - 1

    def blame_unknown_words(self, unseen: Sequence[Sequence[str]], language: str) -> None:
        """Words that training lacks, or in a script that the language lacks, unless the reference has them too."""
        is_foreign = base_language(language) not in (*UNSPACED, "ko")
        for output in self.outputs:
            for line, (text, reference) in enumerate(zip(output.lines, self.reference.lines, strict=True)):
                words = _CJK_WORD.findall(text) if is_foreign else unseen[line] if unseen else ()
                for word in words:
                    if word in text and word not in reference and any(map(str.isalpha, word)):
                        output.blame(line, UNKNOWN_WORD, word)
