"""What the treatments that copy have in common: placeholders, and learning what translators do not copy.

Most values and names are rare, so the models know nothing about their context. One placeholder for all of a kind is a
frequent word, which the decoder translates as itself.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from moses_plugins.decoding.treatment import Material, Span, Use
from moses_plugins.formats.corpus import Pair
from moses_plugins.parallel import map_items
from moses_plugins.progress import counted
from moses_plugins.text.matching import phrase_key
from moses_plugins.text.normalize import fold
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokens import tokens_of

NAME, NUMBER = "⟦name⟧", "⟦number⟧"
ENOUGH_TO_JUDGE = 3


def copy(sentence: Sentence, start: int, end: int) -> Span:
    text = sentence.text[start:end]
    return Span(start, end, Use.HIDE, [text], NUMBER if text.lstrip("-−+±.")[:1].isnumeric() else NAME)


def count_copies(
    material: Material, candidates: Callable[[Sentence], Iterable[tuple[str, str]]]
) -> tuple[Counter[str], Counter[str]]:
    """`candidates` gives keys with their texts. For each key: how often the translation has the text, and lacks it."""

    def judged(pair: Pair) -> list[tuple[str, bool]]:
        found = list(candidates(Sentence.from_tokens(pair[0], material.languages[0])))
        target = phrase_key(tokens_of(pair[1])) if found else ""
        return [(key, fold(text) in target) for key, text in found]

    copied, translated = Counter[str](), Counter[str]()
    for found in counted(map_items(judged, material.corpus, material.jobs), "learning what is copied", material.corpus):
        for key, is_copied in found:
            (copied if is_copied else translated)[key] += 1
    return copied, translated


def mostly(first: Counter[str], second: Counter[str]) -> set[str]:
    return {key for key, count in first.items() if count > second[key] and count + second[key] >= ENOUGH_TO_JUDGE}
