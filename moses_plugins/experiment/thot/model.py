"""Writing the translation model that Thot loads, and decoding with it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from thot import alignment, translation

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import Pair
from moses_plugins.terms.alignments import Link

# Word penalty, language model, target phrase length, jump, source phrase length, p(t|s), p(s|t), sentence length.
START_WEIGHTS = (-1.35, 0.7, 0.06, 0.3, 0.05, 0.62, 0.48, 1.5)

_MAX_PHRASE_WORDS = 5
_TRANSLATIONS_PER_PHRASE = 10
_ALIGNER_ROUNDS = 3
# Thot gives up on 200 words, and slows down well before.
WORDS_PER_PIECE = 100


def guarded(line: str) -> list[str]:
    """Thot gives some words a meaning, NULL for one, so every word gets a prefix."""
    return [f"_{word}" for word in line.split()]


def write_translation_model(prefix: Path, corpus: Sequence[Pair], alignments: Sequence[list[Link]]) -> None:
    """The phrase table from the given alignments, and word-level models of both directions to smooth it."""
    pairs = [(guarded(source), guarded(target)) for source, target in corpus]
    for name, step in (("invswm", 1), ("swm", -1)):
        words = alignment.FastAlignModel()
        for first, second in (pair[::step] for pair in pairs):
            words.add_sentence_pair(first, second)
        words.start_training()
        for _ in range(_ALIGNER_ROUNDS):
            words.train()
        words.end_training()
        _check(words.print(f"{prefix}_{name}"), prefix)

    giza_file = Path(f"{prefix}.A3.final")
    write_lines(giza_file, _in_giza_format(pairs, alignments))
    phrases, limits = translation.PhraseModel(), translation.PhraseExtractParameters()
    limits.max_target_phrase_length, limits.constrain_source_length = _MAX_PHRASE_WORDS, True
    _check(phrases.build(str(giza_file), limits, False), prefix)
    _check(phrases.print_phrase_table(f"{prefix}.ttable", _TRANSLATIONS_PER_PHRASE), prefix)
    giza_file.unlink()
    fixed = {"lambda": "0.7 0.7", "srcsegmlentable": "Uniform", "trgcutstable": "0.999", "trgsegmlentable": "Geometric"}
    for suffix, text in fixed.items():
        write_lines(f"{prefix}.{suffix}", [text])


def _in_giza_format(pairs: Sequence[tuple[list[str], list[str]]], alignments: Sequence[list[Link]]) -> Iterator[str]:
    """Thot stores the inverse model, so each target word lists its source positions."""
    for (source, target), links in zip(pairs, alignments, strict=True):
        linked = [""] * len(target)
        for i, j in links:
            linked[j] += f"{i + 1} "
        yield "# 1"
        yield " ".join(source)
        yield "NULL ({ }) " + " ".join(f"{word} ({{ {them}}})" for word, them in zip(target, linked, strict=True))


def _check(succeeded: bool, path: Path) -> None:
    if not succeeded:
        raise UserError(f"{path.parent}: Thot could not write or read its model; check the disk, and delete the folder")


class Decoder:
    """Monotone: reordering is five times slower on Thot, for next to no gain."""

    def __init__(self, language_model: Path, translation_model: Path) -> None:
        self._model = translation.SmtModel(alignment.AlignmentModelType.FAST_ALIGN)
        _check(self._model.load_translation_model(str(translation_model)), translation_model)
        _check(self._model.load_language_model(str(language_model)), language_model)
        self._model.non_monotonicity, self._model.heuristic = 0, 6
        self._model.w, self._model.a, self._model.e = _TRANSLATIONS_PER_PHRASE, _MAX_PHRASE_WORDS, _MAX_PHRASE_WORDS

    def _search(self, weights: Sequence[float]) -> Any:
        self._model.weights = list(weights)
        search = translation.SmtDecoder(self._model)
        search.s, search.i, search.is_breadth_first = 5, 1, True
        return search

    def translate(self, lines: Sequence[str], weights: Sequence[float]) -> list[str]:
        pieces = [
            (number, " ".join(words[start : start + WORDS_PER_PIECE]))
            for number, words in enumerate(map(guarded, lines))
            for start in range(0, len(words), WORDS_PER_PIECE)
        ]
        outputs: list[list[str]] = [[] for _ in lines]
        results = self._search(weights).translate_batch([piece for _, piece in pieces])
        for (number, _), result in zip(pieces, results, strict=True):
            outputs[number] += [word[1:] for word in result.target]
        return [" ".join(words) for words in outputs]

    def best_lists(self, lines: Sequence[str], weights: Sequence[float], size: int) -> list[dict[str, list[float]]]:
        """For each short, non-empty line, translations with their unweighted features."""
        lists = self._search(weights).translate_n_batch([" ".join(guarded(line)) for line in lines], size)
        scales = self._model.weights  # Thot keeps them away from zero
        return [
            {
                " ".join(word[1:] for word in it.target): [
                    a / b for a, b in zip(it.score_components, scales, strict=True)
                ]
                for it in reversed(candidates)
            }
            for candidates in lists
        ]
