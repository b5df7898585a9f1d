"""Scoring a recipe's trained systems, and saving the results."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from moses_plugins.engines.interface import Trained
from moses_plugins.experiment.held_out import whole_sources, whole_translations
from moses_plugins.experiment.inputs import Inputs
from moses_plugins.experiment.recipe import Recipe
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.corpus import Corpus, Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import content_hash, files_in, read_lines
from moses_plugins.formats.names import short_names, without_folders
from moses_plugins.report.compare import compare
from moses_plugins.report.html import html_page
from moses_plugins.report.results import Background, Comparison, Score, SystemOutput
from moses_plugins.text.coverage import coverage, unseen_words, vocabulary
from moses_plugins.text.lengths import reason_to_drop


def summarize(
    recipe: Recipe,
    inputs: Inputs,
    trained: Sequence[Trained],
    terms: Sequence[list[Entry]],
    engine: str,
    jobs: int,
) -> Comparison:
    source, target = recipe.languages
    sources, reference = (list(read_lines(path)) for path in inputs.corpora["test"].paths)
    used = count()
    known = vocabulary(line for line, _ in zip(trained[0].training_source, used, strict=False))
    outputs, known_terms = [], []
    test_source = whole_sources(trained[0].test_source, inputs.corpora["test"])
    on_dev = _dev_scores(recipe, inputs, trained, jobs)
    for system, job, result, found, dev in zip(recipe.systems, inputs.jobs, trained, terms, on_dev, strict=True):
        runs = [whole_translations(path, inputs.corpora["test"]) for path in result.test]
        for earlier in recipe.folder(system).glob(f"test.*.{target}"):
            earlier.unlink()  # there may have been more tuning runs, or another engine
        for number, lines in enumerate(runs, 1):
            write_lines(recipe.folder(system) / f"test.{number}.{target}", lines)
        background = Background(
            system.family,
            system.swept,
            len(found) or None,
            len(job.entries) or None,
            coverage(test_source, known, result.lexicon_source),
            dev.mean if dev else None,
            dev.difference if dev else None,
            job.plugins.treatments,
            system.ablates,
        )
        outputs.append(SystemOutput(system.name, runs, background))
        known_terms += [*job.entries, *found]
    comparison = compare(
        [reference],
        outputs,
        target,
        sources=sources,
        terms=known_terms,
        glossaries=_glossaries(recipe, inputs),
        source_language=source,
        unseen_words=unseen_words(test_source, known),
        dictionary=recipe.dictionary,
        lowercase=recipe.casing == "lowercase",
        jobs=jobs,
    )
    comparison.engine, comparison.warnings = engine, inputs.warnings
    comparison.settings["recipe"] = _without_paths(asdict(recipe))
    comparison.inputs = {name: content_hash(path) for path, name in short_names(map(str, _input_files(recipe))).items()}
    comparison.notes += cleaning_notes(trained[0].uncleaned, next(used), recipe.max_sentence_length)
    comparison.notes += [
        f"{system.name}: {note}." for system, it in zip(recipe.systems, trained, strict=True) for note in it.notes
    ]
    write_text(
        recipe.work_dir / "results.json",
        json.dumps(comparison.as_json(), ensure_ascii=False, indent=2) + "\n",
    )
    write_text(report_path(recipe), html_page(comparison))
    return comparison


def _glossaries(recipe: Recipe, inputs: Inputs) -> dict[str, list[list[Entry]]]:
    """Each stack of glossaries that a system has, under the names of its files. All systems are judged on each."""
    stacks: dict[tuple[Path, ...], str] = {}
    for system, job in zip(recipe.systems, inputs.jobs, strict=True):
        files, paths = system.glossaries, job.plugins.glossaries
        if not files and system.terms and system.terms.marked_list and job.plugins.marked_list:
            files, paths = (system.terms.marked_list,), (job.plugins.marked_list,)
        name = " + ".join(file.path.name for file in files)
        if paths and paths not in stacks:
            stacks[paths] = f"{name} of {system.name}" if name in stacks.values() else name
    return {name: [read_entries(path, recipe.languages) for path in paths] for paths, name in stacks.items()}


def cleaning_notes(uncleaned: Iterable[Pair], used: int, max_length: int) -> list[str]:
    reasons = Counter(reason_to_drop(*pair, max_length) for pair in uncleaned)
    reasons["too many subwords, or a word of over 1,000 characters"] = reasons.pop(None, 0) - used
    dropped = ", ".join(f"{count} with {reason}" for reason, count in reasons.items() if count > 0)
    return [f"Training uses {used} pairs; left out: {dropped}."] if dropped else []


def report_path(recipe: Recipe) -> Path:
    return recipe.work_dir / "report.html"


def _dev_scores(recipe: Recipe, inputs: Inputs, trained: Sequence[Trained], jobs: int) -> list[Score | None]:
    if not recipe.has_sweep:
        return [None] * len(trained)
    reference = [line for _, line in inputs.corpora["dev"]]
    outputs = [
        SystemOutput(system.name, [whole_translations(path, inputs.corpora["dev"]) for path in result.dev])
        for system, result in zip(recipe.systems, trained, strict=True)
    ]
    lowercase = recipe.casing == "lowercase"
    comparison = compare([reference], outputs, recipe.languages[1], metrics=(), lowercase=lowercase, jobs=jobs)
    return [result.scores["bleu"] for result in comparison.systems]


def _without_paths(value: Any) -> Any:
    """Results are sent to clients."""
    match value:
        case Path():
            return value.name
        case str():
            return without_folders(value)
        case dict():
            return {key: _without_paths(member) for key, member in value.items()}
        case list() | tuple():
            return [_without_paths(member) for member in value]
    return value


def _input_files(recipe: Recipe) -> list[Path]:
    paths: list[Path | None] = [recipe.path]
    for stem in recipe.corpora.values():
        paths += Corpus(stem, recipe.languages).paths
    for system in recipe.systems:
        paths += [*files_in(system.lexicon.files), system.lexicon.seeds] if system.lexicon else []
        paths += system.terms.scoring.tagged if system.terms else []
        paths += [file.path for file in (*system.glossaries, system.terms and system.terms.marked_list) if file]
    return list(dict.fromkeys(filter(None, paths)))
