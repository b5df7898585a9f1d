"""Training and translating on Thot. Each model and output is named after its content, so it is made once."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_limits

from moses_plugins import __version__
from moses_plugins.alignment.links import format_links, parse_links
from moses_plugins.decoding.files import pipeline_json, write_pipeline
from moses_plugins.decoding.masking import Row
from moses_plugins.decoding.pipeline import Pipeline, Prepared
from moses_plugins.engines.interface import Job, Progress, Setup, Trained
from moses_plugins.engines.thot.decoder import ThotDecoder
from moses_plugins.engines.thot.language_model import write_language_model
from moses_plugins.engines.thot.links import word_links
from moses_plugins.engines.thot.model import guarded, write_translation_model
from moses_plugins.engines.thot.tuning import tune
from moses_plugins.engines.workbench import Workbench
from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import require_room_to_grow, write_lines, write_text
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.lines import name_for, read_lines
from moses_plugins.lexicon.inject import describe_counts
from moses_plugins.reorder.orders import moved_links
from moses_plugins.text.detokenize import detokenize

_VERSIONS = (__version__, version("sil-thot"))


def describe(setup: Setup) -> str:
    """The engine's name, if it can do what is asked."""
    needs_moses = {"bpe": setup.bpe, "ems": setup.ems, "casing: recase": setup.casing == "recase"}
    if unsupported := [key for key, used in needs_moses.items() if used]:
        raise UserError(f"{setup.path}: '{unsupported[0]}' needs Moses; remove it, or run: moses-plugins doctor")
    return f"Thot {_VERSIONS[1]} (a preview; its scores are not those of Moses)"


def _made(folder: Path, kind: str, key: Sequence[Sequence[str]], make: Callable[[Path], None]) -> Path:
    """A path in a subfolder that appears, whole, the first time that `key` is seen."""
    final, partial = folder / f"{kind}-{name_for([_VERSIONS, *key])}", folder / "partial"
    if not final.exists():
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        make(partial / kind)
        for path in partial.iterdir():
            require_room_to_grow(path)
        partial.rename(final)
    return final / kind


@dataclass
class _Models:
    """A trained system, which is loaded only if there is something new to decode."""

    folder: Path
    language: Path
    translation: Path

    @cached_property
    def _decoder(self) -> ThotDecoder:
        return ThotDecoder(self.language, self.translation)

    def _key(self, *settings: object) -> list[str]:
        return [self.language.parent.name, self.translation.parent.name, *map(str, settings)]

    def tuned(self, dev: list[tuple[Prepared, str]], rounds: int, seed: int) -> list[float]:
        def make(path: Path) -> None:
            write_text(path, json.dumps(tune(self._decoder, dev, rounds, seed)))

        return list(json.loads(_made(self.folder, "weights", [self._key(rounds, seed, dev)], make).read_text()))

    def translated(self, sentences: list[Prepared], weights: list[float], language: str) -> Path:
        def make(path: Path) -> None:
            write_lines(path, _finished(self._decoder, sentences, weights, language))

        return _made(self.folder, "output", [self._key(weights, language, sentences)], make)


@dataclass
class ThotEngine:
    workbench: Workbench
    progress: Progress

    def __post_init__(self) -> None:
        self._conditions, self._setup = self.workbench.conditions, self.workbench.conditions.setup
        self._folder = self._setup.work_dir / "thot"

    def terms(self, job: Job) -> list[Entry]:
        return self.workbench.terms(job)

    def train(self, job: Job, terms: list[Entry]) -> Trained:
        with threadpool_limits(self._conditions.cores, "openmp"):
            return self._train(job, terms)

    def _train(self, job: Job, terms: list[Entry]) -> Trained:
        setup, bench, target = self._setup, self.workbench, self._setup.languages[1]
        counts: Counter[str] = Counter()
        self.progress(f"{job.name}: training", 1, 2)
        pipeline = bench.pipeline(job, terms)
        stored = _made(self._folder, "pipeline", [[pipeline_json(pipeline)]], lambda it: write_pipeline(it, pipeline))
        tuning, test = (bench.prepared(pipeline, part) for part in ("tuning", "test pieces"))
        dev = bench.prepared(pipeline, "dev pieces") if self._conditions.translates_dev else []
        marked = terms if job.plugins.markers else []
        models = _Models(self._folder, *self._trained(pipeline, bench.lexicon_lines(job, counts), marked))

        self.progress(f"{job.name}: tuning and translating", 2, 2)
        references = [line for _, line in bench.tokenized(self._conditions.corpora["tuning"])]
        rounds = setup.tuning_iterations if setup.tuning_runs else 0
        runs = [models.tuned(list(zip(tuning, references, strict=True)), rounds, seed) for seed in setup.tuning_seeds]
        files = {"language_model": models.language, "translation_model": models.translation, "pipeline": stored}
        files["corpus"] = Path(self._conditions.corpora["train"].stem)
        return Trained(
            {
                **{name: str(path.relative_to(setup.work_dir)) for name, path in files.items()},
                "weights": runs[0],
                "languages": setup.languages,
                "tokenizer": bench.tokenizer_options,
            },
            [models.translated(test, weights, target) for weights in runs],
            [models.translated(dev, weights, target) for weights in runs if self._conditions.translates_dev],
            bench.uncleaned,
            _sources(bench.corpus),
            _sources(bench.tokenized(self._conditions.corpora["test pieces"])),
            _sources(bench.lexicon(job)),
            [
                str(it)
                for it in (counts and describe_counts(counts), pipeline.reorderer and pipeline.reorderer.agreement)
                if it
            ],
        )

    def _trained(self, pipeline: Pipeline, lexicon_lines: list[Pair], marked: list[Entry]) -> tuple[Path, Path]:
        """The language model and the translation model. As on Moses, words are aligned before they are masked."""
        corpus, masker = self.workbench.corpus + lexicon_lines, pipeline.masker
        cores = self._conditions.cores
        aligned, orders = self.workbench.reordered(pipeline, corpus)
        key = [*aligned, ["terms"], *((term.source, term.target) for term in marked)]
        links = _made(
            self._folder,
            "links",
            key,
            lambda it: write_lines(it, map(format_links, word_links(aligned, marked, cores))),
        )

        @cache
        def rows() -> list[Row]:
            found = map(parse_links, read_lines(links))
            restored = map(moved_links, found, orders, strict=True) if orders else found
            return list(masker.mask_corpus(zip(corpus, restored, strict=True), cores, orders))

        def write_lm(path: Path) -> None:
            write_language_model(path, (guarded(target) for (_, target), _ in rows()[: len(self.workbench.corpus)]))

        key = [[links.parent.name, pipeline_json(Pipeline(masker))]]
        return (
            _made(self._folder, "lm", key if masker.treatments else self.workbench.corpus, write_lm),
            _made(self._folder, "tm", key, lambda path: write_translation_model(path, rows())),
        )


def _sources(pairs: list[Pair]) -> list[str]:
    return [source for source, _ in pairs]


def _finished(decoder: ThotDecoder, sentences: list[Prepared], weights: list[float], language: str) -> list[str]:
    outputs = detokenize(decoder.translate(sentences, weights), language)
    return [sentence.finish(output) for sentence, output in zip(sentences, outputs, strict=True)]
