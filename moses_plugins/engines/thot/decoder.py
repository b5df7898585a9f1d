"""Decoding prepared sentences with Thot, which reads no markup.

A unit that the phrase table cannot translate goes in as an unknown word, and is exchanged for its translation.
"""

import re
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from itertools import batched, pairwise
from pathlib import Path
from typing import Any

from thot import alignment, translation

from moses_plugins.decoding.pipeline import Prepared
from moses_plugins.decoding.treatment import Use
from moses_plugins.engines.interface import Decoded
from moses_plugins.engines.thot.model import TRANSLATIONS_PER_PHRASE, check, guarded

# Word penalty, language model, target phrase length, jump, source phrase length, p(t|s), p(s|t), sentence length.
START_WEIGHTS = (-1.35, 0.7, 0.06, 0.3, 0.05, 0.62, 0.48, 1.5)
# Thot gives up on 200 words, and slows down well before.
WORDS_PER_PIECE = 100

_LONGEST_PHRASE = 10
_ALTERNATIVES = 100
_STAND_IN = "_⟦given⟧"
_SOURCE_OF_A_PHRASE = re.compile(rb" \|\|\| (.+) \|\|\| ")


class _Input:
    """A sentence's `words` for Thot, with the prepared tokens that each stands for."""

    def __init__(self, sentence: Prepared, known: set[bytes]) -> None:
        self._known = known
        self.words: list[str] = []
        self.tokens: list[range] = []
        self.given: dict[str, list[str]] = defaultdict(list)
        for unit in sentence.units:
            words, first = guarded(unit.source), self.tokens[-1].stop if self.tokens else 0
            if unit.use is Use.HIDE or (unit.options and " ".join(words).encode() not in known):
                self.words.append(words[0] if unit.use is Use.HIDE else _STAND_IN)
                self.tokens.append(range(first, first + len(words)))
                self.given[self.words[-1]].append(unit.options[0])
            else:
                self.words += words
                self.tokens += [range(at, at + 1) for at in range(first, first + len(words))]

    def decoded(self, results: Iterable[Any], likelihood: Callable[[str, str], float] = lambda *_: 0) -> Decoded:
        """`results` are those of the pieces. Phrases stay in order, so the placeholders of one kind do too.

        Thot tells only the phrases, so a word is linked to that word of its phrase with the greatest `likelihood`.
        """
        given = {symbol: deque(texts) for symbol, texts in self.given.items()}
        found = Decoded([], [], [])
        for piece, result in enumerate(results):
            target, offset = result.target, piece * WORDS_PER_PIECE
            cuts = pairwise([0, *result.target_segment_cuts])
            for (first, last), (start, end) in zip(result.source_segmentation, cuts, strict=True):
                sources = range(offset + first - 1, offset + last)
                for word in target[start:end]:
                    origin = max(sources, key=lambda it: (self.words[it] == word, likelihood(self.words[it], word)))
                    found.links.extend((token, len(found.words)) for token in self.tokens[origin])
                    found.words.append(given[word].popleft() if given.get(word) else word[1:])
                    if word == self.words[origin] and word not in given and word.encode() not in self._known:
                        found.unknown.append(word[1:])
        return found


class ThotDecoder:
    """Monotone: reordering is five times slower on Thot, for next to no gain."""

    def __init__(self, language_model: Path, translation_model: Path, weights: Sequence[float] = START_WEIGHTS) -> None:
        self._model = translation.SmtModel(alignment.AlignmentModelType.FAST_ALIGN)
        self._weights, self._lock = weights, threading.Lock()
        self._known = set(_SOURCE_OF_A_PHRASE.findall(Path(f"{translation_model}.ttable").read_bytes()))
        check(self._model.load_translation_model(str(translation_model)), translation_model)
        check(self._model.load_language_model(str(language_model)), language_model)
        self._model.non_monotonicity, self._model.heuristic = 0, 6
        self._model.w, self._model.a, self._model.e = TRANSLATIONS_PER_PHRASE, _LONGEST_PHRASE, _LONGEST_PHRASE

    def _input(self, sentence: Prepared) -> _Input:
        return _Input(sentence, self._known)

    def _likelihood(self, source: str, target: str) -> float:
        words = self._model.direct_word_alignment_model
        return float(words.translation_prob(words.get_src_word_index(source), words.get_trg_word_index(target)))

    def _search(self, weights: Sequence[float]) -> Any:
        self._model.weights = list(weights)
        search = translation.SmtDecoder(self._model)
        search.s, search.i, search.is_breadth_first = 5, 1, True
        return search

    def decode(self, sentences: Sequence[Prepared], weights: Sequence[float]) -> list[Decoded]:
        inputs = list(map(self._input, sentences))
        pieces = [list(map(" ".join, batched(it.words, WORDS_PER_PIECE, strict=False))) for it in inputs]
        with self._lock:
            results = iter(self._search(weights).translate_batch([piece for its in pieces for piece in its]))
        return [
            it.decoded([next(results) for _ in its], self._likelihood) for it, its in zip(inputs, pieces, strict=True)
        ]

    def translate(self, sentences: Sequence[Prepared], weights: Sequence[float]) -> list[str]:
        return [" ".join(decoded.words) for decoded in self.decode(sentences, weights)]

    def best_lists(
        self, sentences: Sequence[Prepared], weights: Sequence[float], size: int
    ) -> list[dict[str, list[float]]]:
        """For each short, non-empty sentence, translations with their unweighted features."""
        inputs = list(map(self._input, sentences))
        lists = self._search(weights).translate_n_batch([" ".join(it.words) for it in inputs], size)
        scales = self._model.weights  # Thot keeps them away from zero
        return [
            {
                " ".join(given.decoded([it]).words): [a / b for a, b in zip(it.score_components, scales, strict=True)]
                for it in reversed(candidates)
            }
            for given, candidates in zip(inputs, lists, strict=True)
        ]

    def submit(self, sentences: Sequence[Prepared]) -> list[Future[Decoded]]:
        futures = [Future[Decoded]() for _ in sentences]
        for future, decoded in zip(futures, self.decode(sentences, self._weights), strict=True):
            future.set_result(decoded)
        return futures

    def alternatives(self, sentence: Prepared) -> list[Decoded]:
        given = self._input(sentence)
        with self._lock:
            (results,) = self._search(self._weights).translate_n_batch([" ".join(given.words)], _ALTERNATIVES)
        return [given.decoded([result]) for result in results]

    def close(self) -> None:
        """The model goes with this object."""
