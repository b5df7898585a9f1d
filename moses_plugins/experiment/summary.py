"""Scoring a recipe's trained systems, and saving the results."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import mean

from moses_plugins.engines.interface import Trained
from moses_plugins.errors import UserError
from moses_plugins.experiment.inputs import Inputs
from moses_plugins.experiment.recipe import Recipe
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.corpus import Corpus, Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import content_hash, files_in, read_lines
from moses_plugins.report.compare import compare
from moses_plugins.report.html import html_page
from moses_plugins.report.metrics import corpus_bleu
from moses_plugins.report.results import Background, Comparison, SystemOutput
from moses_plugins.text.coverage import coverage, vocabulary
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
    training = list(trained[0].training_source)
    known = vocabulary(training)
    outputs, known_terms = [], []
    for system, job, result, found in zip(recipe.systems, inputs.jobs, trained, terms, strict=True):
        runs = [_translations(path, len(reference)) for path in result.test]
        for earlier in recipe.folder(system).glob(f"test.*.{target}"):
            earlier.unlink()  # there may have been more tuning runs, or another engine
        for number, lines in enumerate(runs, 1):
            write_lines(recipe.folder(system) / f"test.{number}.{target}", lines)
        background = Background(
            system.family,
            system.swept,
            len(found) or None,
            len(job.entries) or None,
            coverage(result.test_source, known, result.lexicon_source),
            _dev_bleu(recipe, inputs, result.dev),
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
        dictionary=recipe.dictionary,
        lowercase=recipe.casing == "lowercase",
        jobs=jobs,
    )
    comparison.engine = engine
    comparison.settings["recipe"] = json.loads(json.dumps(asdict(recipe), default=str))
    comparison.inputs = {str(path): content_hash(path) for path in _input_files(recipe)}
    comparison.notes += cleaning_notes(trained[0].uncleaned, len(training), recipe.max_sentence_length)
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


def _translations(path: Path, expected: int) -> list[str]:
    lines = list(read_lines(path))
    if len(lines) != expected:
        raise UserError(
            f"{path} has {len(lines)} lines, not {expected}; the decoder's log is in the same working folder"
        )
    return lines


def _dev_bleu(recipe: Recipe, inputs: Inputs, paths: list[Path]) -> float | None:
    if not paths:
        return None
    reference, lowercase = [line for _, line in inputs.corpora["dev"]], recipe.casing == "lowercase"
    runs = (_translations(path, len(reference)) for path in paths)
    return float(mean(corpus_bleu(lines, reference, recipe.languages[1], lowercase).score for lines in runs))


def _input_files(recipe: Recipe) -> list[Path]:
    paths: list[Path | None] = [recipe.path]
    for stem in recipe.corpora.values():
        paths += Corpus(stem, recipe.languages).paths
    for system in recipe.systems:
        paths += [*files_in(system.lexicon.files), system.lexicon.seeds] if system.lexicon else []
        paths += system.terms.scoring.tagged if system.terms else []
        paths += [file.path for file in (*system.glossaries, system.terms and system.terms.marked_list) if file]
    return list(dict.fromkeys(filter(None, paths)))
