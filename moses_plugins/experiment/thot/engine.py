"""A recipe's systems on Thot. Each model and output is named after its content, so it is made once."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from moses_plugins import __version__
from moses_plugins.errors import UserError
from moses_plugins.experiment.augment import Augmenter
from moses_plugins.experiment.inputs import name_for
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.experiment.thot.language_model import write_language_model
from moses_plugins.experiment.thot.links import word_links
from moses_plugins.experiment.thot.model import Decoder, guarded, write_translation_model
from moses_plugins.experiment.thot.tuning import tune
from moses_plugins.experiment.trained import Progress, Trained, tuning_seeds
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.lexicon.inject import describe_counts
from moses_plugins.text.detokenize import detokenize
from moses_plugins.text.tokenize import tokenize

_VERSIONS = (__version__, version("sil-thot"))


def describe(recipe: Recipe) -> str:
    """The engine's name, if it can do what the recipe asks."""
    forces = any(
        it and it.inject in ("xml", "both") for system in recipe.systems for it in (system.lexicon, system.terms)
    )
    needs_moses = {"bpe": recipe.bpe, "ems": recipe.ems, "casing: recase": recipe.casing == "recase", "inject": forces}
    if unsupported := [key for key, used in needs_moses.items() if used]:
        raise UserError(f"{recipe.path}: '{unsupported[0]}' needs Moses; remove it, or run: moses-plugins doctor")
    return f"Thot {_VERSIONS[1]} (a preview; its scores are not those of Moses)"


def _made(folder: Path, kind: str, key: Sequence[Sequence[str]], make: Callable[[Path], None]) -> Path:
    """A path in a subfolder that appears, whole, the first time that `key` is seen."""
    final, partial = folder / f"{kind}-{name_for([_VERSIONS, *key])}", folder / "partial"
    if not final.exists():
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        make(partial / kind)
        if shutil.disk_usage(partial).free < 1 << 20:  # Thot does not notice a failed write
            raise UserError(f"{partial}: the disk is full; make room, and run again")
        partial.rename(final)
    return final / kind


@dataclass
class _Models:
    """A trained system, which is loaded only if there is something new to decode."""

    folder: Path
    language: Path
    translation: Path

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self.language, self.translation)

    def _key(self, *settings: object) -> list[str]:
        return [self.language.parent.name, self.translation.parent.name, *map(str, settings)]

    def tuned(self, dev: list[Pair], rounds: int, seed: int) -> list[float]:
        def make(path: Path) -> None:
            write_text(path, json.dumps(tune(self._decoder, dev, rounds, seed)))

        return list(json.loads(_made(self.folder, "weights", [self._key(rounds, seed), *dev], make).read_text()))

    def translated(self, lines: list[str], weights: list[float], language: str) -> Path:
        def make(path: Path) -> None:
            write_lines(path, detokenize(self._decoder.translate(lines, weights), language))

        return _made(self.folder, "output", [self._key(weights, language), lines], make)


@dataclass
class ThotEngine:
    recipe: Recipe
    augmenter: Augmenter
    progress: Progress

    def terms(self, system: System) -> list[Entry]:
        return self.augmenter.terms(system)

    def train(self, system: System, terms: list[Entry]) -> Trained:
        recipe, target = self.recipe, self.recipe.languages[1]
        counts: Counter[str] = Counter()
        corpus, lines = self.augmenter.corpus, self.augmenter.lexicon_lines(system, counts)
        self.progress(f"{system.name}: training", 1, 2)
        models = self._models(corpus, corpus + lines, terms)

        self.progress(f"{system.name}: tuning and translating", 2, 2)
        dev, test = (self.augmenter.tokenized(self.augmenter.inputs.corpora[part]) for part in ("dev", "test"))
        rounds = recipe.tuning_iterations if recipe.tuning_runs else 0
        runs = [models.tuned(dev, rounds, seed) for seed in tuning_seeds(recipe)]
        return Trained(
            {
                "language_model": str(models.language.relative_to(recipe.work_dir)),
                "translation_model": str(models.translation.relative_to(recipe.work_dir)),
                "weights": runs[0],
                "languages": recipe.languages,
                "tokenizer": self.augmenter.tokenizer_options,
            },
            [models.translated(_sources(test), weights, target) for weights in runs],
            [models.translated(_sources(dev), weights, target) for weights in runs if recipe.has_sweep],
            self.augmenter.uncleaned,
            _sources(corpus),
            _sources(test),
            _sources(lines),
            [describe_counts(counts)] if counts else [],
        )

    def _models(self, corpus: list[Pair], augmented: list[Pair], terms: list[Entry]) -> _Models:
        folder, targets = self.recipe.work_dir / "thot", [target for _, target in corpus]
        language = _made(folder, "lm", [targets], lambda path: write_language_model(path, map(guarded, targets)))
        key = [*augmented, ["terms"], *((term.source, term.target) for term in terms)]
        translation = _made(
            folder, "tm", key, lambda path: write_translation_model(path, augmented, word_links(augmented, terms))
        )
        return _Models(folder, language, translation)


def _sources(pairs: list[Pair]) -> list[str]:
    return [source for source, _ in pairs]


def translate(recipe: Recipe, model: dict[str, Any], lines: Sequence[str]) -> list[str]:
    source, target = model["languages"]
    decoder = Decoder(recipe.work_dir / model["language_model"], recipe.work_dir / model["translation_model"])
    tokens = list(tokenize(lines, source, **model["tokenizer"]))
    return list(detokenize(decoder.translate(tokens, model["weights"]), target))
