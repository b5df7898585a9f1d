"""Decoding prepared sentences with Thot, which reads no markup: their options join its phrase table."""

import tempfile
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import Any

from thot import alignment, translation

from moses_plugins.decoding.masking import is_symbol
from moses_plugins.decoding.pipeline import Prepared
from moses_plugins.decoding.treatment import Use
from moses_plugins.engines.thot.model import TRANSLATIONS_PER_PHRASE, check, guarded
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.lines import read_lines

# Word penalty, language model, target phrase length, jump, source phrase length, p(t|s), p(s|t), sentence length.
START_WEIGHTS = (-1.35, 0.7, 0.06, 0.3, 0.05, 0.62, 0.48, 1.5)
# Thot gives up on 200 words, and slows down well before.
WORDS_PER_PIECE = 100

_LONGEST_OFFER = 10
_SEPARATOR = " ||| "


def source_words(sentence: Prepared) -> list[str]:
    return [word for unit in sentence.units for word in guarded(unit.source)]


class Decoder:
    """Monotone: reordering is five times slower on Thot, for next to no gain. It can translate `sentences` only."""

    def __init__(self, language_model: Path, translation_model: Path, sentences: Sequence[Prepared]) -> None:
        self._model = translation.SmtModel(alignment.AlignmentModelType.FAST_ALIGN)
        with tempfile.TemporaryDirectory(prefix="thot-") as folder:
            prefix, table = Path(folder, translation_model.name), Path(f"{translation_model}.ttable")
            for path in set(translation_model.parent.absolute().iterdir()) - {table.absolute()}:
                Path(folder, path.name).symlink_to(path)
            write_lines(f"{prefix}.ttable", _phrase_table(read_lines(table), sentences))
            check(self._model.load_translation_model(str(prefix)), translation_model)
        check(self._model.load_language_model(str(language_model)), language_model)
        self._model.non_monotonicity, self._model.heuristic = 0, 6
        self._model.w, self._model.a, self._model.e = TRANSLATIONS_PER_PHRASE, _LONGEST_OFFER, _LONGEST_OFFER

    def _search(self, weights: Sequence[float]) -> Any:
        self._model.weights = list(weights)
        search = translation.SmtDecoder(self._model)
        search.s, search.i, search.is_breadth_first = 5, 1, True
        return search

    def translate(self, sentences: Sequence[Prepared], weights: Sequence[float]) -> list[str]:
        pieces = [
            (number, " ".join(words))
            for number, sentence in enumerate(sentences)
            for words in batched(source_words(sentence), WORDS_PER_PIECE, strict=False)
        ]
        outputs: list[list[str]] = [[] for _ in sentences]
        results = self._search(weights).translate_batch([piece for _, piece in pieces])
        for (number, _), result in zip(pieces, results, strict=True):
            outputs[number] += result.target
        return list(map(_filled, sentences, outputs, strict=True))

    def best_lists(
        self, sentences: Sequence[Prepared], weights: Sequence[float], size: int
    ) -> list[dict[str, list[float]]]:
        """For each short, non-empty sentence, translations with their unweighted features."""
        lists = self._search(weights).translate_n_batch([" ".join(source_words(it)) for it in sentences], size)
        scales = self._model.weights  # Thot keeps them away from zero
        return [
            {
                _filled(sentence, it.target): [a / b for a, b in zip(it.score_components, scales, strict=True)]
                for it in reversed(candidates)
            }
            for sentence, candidates in zip(sentences, lists, strict=True)
        ]


def _phrase_table(lines: Iterable[str], sentences: Sequence[Prepared]) -> Iterator[str]:
    """A line has the target, the source, the target's count and the pair's."""
    options: dict[str, set[str]] = defaultdict(set)
    for unit in (unit for sentence in sentences for unit in sentence.units):
        for option in [unit.source] if unit.use is Use.HIDE else unit.options:
            options[" ".join(guarded(option))].add(" ".join(guarded(unit.source)))
    counts = {}
    for line in lines:
        target, source, numbers = line.split(_SEPARATOR)
        # Thot does not tell which word gave which, so two placeholders of a kind could change places unseen.
        symbols = [word for word in target.split() if is_symbol(word[1:])] if "⟦" in target else []
        if len(symbols) == len(set(symbols)):
            yield line
            if target in options:
                options[target].discard(source)
                counts[target] = numbers.split()[0]
    for target, sources in options.items():
        yield from (_SEPARATOR.join([target, source, f"{counts.get(target, 1)} 1"]) for source in sorted(sources))


def _filled(sentence: Prepared, words: Iterable[str]) -> str:
    """Phrases stay in order, so the placeholders of one kind do too."""
    hidden: dict[str, deque[str]] = defaultdict(deque)
    for unit in sentence.units:
        if unit.use is Use.HIDE:
            hidden[unit.source].append(unit.options[0])
    return " ".join(hidden[word[1:]].popleft() if hidden.get(word[1:]) else word[1:] for word in words)
