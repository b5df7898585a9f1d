"""An interpolated Kneser-Ney language model, written in Thot's format.

Thot only knows Jelinek-Mercer smoothing, but it picks each history's weight from a table by that history's count.
So the table lists evenly spaced weights, and the count in the file is the position of the weight that we want.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from moses_plugins.formats.atomic import write_lines

type Gram = tuple[str, ...]

_ORDER = 4
_WEIGHT_STEPS = 200
# For n-grams seen once, twice, and more often.
_DISCOUNTS = (0.75, 1.1, 1.4)


def write_language_model(path: Path, sentences: Iterable[list[str]]) -> None:
    write_lines(path, _entries(_adjusted_counts(sentences)))
    weights = [str(step / _WEIGHT_STEPS) for step in range(_WEIGHT_STEPS)]
    write_lines(f"{path}.weights", [f"{_ORDER} {_WEIGHT_STEPS} 1 {' '.join(weights * _ORDER)}"])
    write_lines(f"{path}.wp", [])


def _adjusted_counts(sentences: Iterable[list[str]]) -> list[Counter[Gram]]:
    """By order. Below the highest, an n-gram counts the different words before it, unless it starts a sentence."""
    counts: list[Counter[Gram]] = [Counter() for _ in range(_ORDER)]
    for sentence in sentences:
        words = ("<s>", *sentence, "</s>")
        counts[-1].update(zip(*(words[start:] for start in range(_ORDER)), strict=False))
        for order in range(2, min(_ORDER, len(words) + 1)):
            counts[order - 1][words[:order]] += 1
    for shorter, longer in reversed(list(zip(counts, counts[1:], strict=False))):
        shorter.update(gram[1:] for gram in longer)
    counts[0].update([("<s>",), ("<unk>",)])
    return counts


def _entries(counts: list[Counter[Gram]]) -> Iterator[str]:
    for grams in counts:
        discounted = {gram: count - _DISCOUNTS[min(count, 3) - 1] for gram, count in grams.items()}
        totals: dict[Gram, tuple[int, float]] = {}
        for gram, count in grams.items():
            whole, kept = totals.get(gram[:-1], (0, 0))
            totals[gram[:-1]] = (whole + count, kept + discounted[gram])
        for gram, share in discounted.items():
            whole, kept = totals[gram[:-1]]
            position = kept / whole * _WEIGHT_STEPS
            yield f"{' '.join(gram)} {position:.6g} {position * share / kept:.6g}"
