"""Comparing systems with a baseline."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

import numpy as np

from moses_plugins.errors import UserError, did_you_mean
from moses_plugins.formats.entries import Entry
from moses_plugins.report import causes
from moses_plugins.report.evidence import Evidence, Text
from moses_plugins.report.intact import intact_values
from moses_plugins.report.metrics import check_language, make_metric, sentence_statistics
from moses_plugins.report.obedience import obedience
from moses_plugins.report.results import METRIC_NAMES, Comparison, Score, SystemOutput, SystemResult
from moses_plugins.report.significance import LEVEL, Resampled, difference, holm, resample
from moses_plugins.text.normalize import unified

DEFAULT_METRICS = ("bleu", "chrf", "ribes")


def compare(
    references: Sequence[Sequence[str]],
    systems: Sequence[SystemOutput],
    language: str,
    *,
    metrics: Sequence[str] = DEFAULT_METRICS,
    sources: Sequence[str] | None = None,
    terms: Iterable[Entry] | None = None,
    glossaries: Mapping[str, Sequence[Sequence[Entry]]] | None = None,
    source_language: str | None = None,
    unseen_words: Sequence[Sequence[str]] = (),
    dictionary: str = "ipadic",
    normalize: bool = False,
    lowercase: bool = False,
    resamples: int = 1000,
    seed: int = 1,
    jobs: int | None = None,
) -> Comparison:
    """Score each system against the first. BLEU is always computed, and decides the verdicts.

    `glossaries` has, by a name, the layers of each glossary that gets an obeyed rate. That needs no `references`.
    `unseen_words` has, for each source line, the words that training lacks.
    """
    names = list(dict.fromkeys(["bleu", *metrics]))
    if terms is not None and sources is None:
        raise UserError("term accuracy needs the source text; add --source")
    if glossaries and (sources is None or source_language is None):
        raise UserError("a glossary is looked for in the source; add --source FILE and -s LANG")
    _check(references or ([sources] if glossaries and sources else []), systems, sources, names, resamples)
    check_language(references[0] if references else systems[0].runs[0], language)
    settings = {"language": language, "source_language": source_language, "sentences": len(systems[0].runs[0])}
    results = [SystemResult(system.name, {}, None, system.background) for system in systems]
    first_runs = [Text(system.runs[0]) for system in systems]
    evidence = Evidence(Text(sources or ()), Text(references[0] if references else ()), first_runs)
    comparison = Comparison(results, {}, {**settings, "resamples": resamples, "seed": seed}, evidence=evidence)
    for name, layers in (glossaries or {}).items():
        languages = (source_language or "", language)
        rates = obedience(name, layers, languages, evidence, systems, lowercase=lowercase, dictionary=dictionary)
        for result, rate in zip(results, rates, strict=True):
            result.obedience.append(rate)
    if sources and source_language:
        counts = intact_values((source_language, language), evidence, systems)
        for result, intact in zip(results, counts, strict=True):
            result.values = intact if intact.sentences else None
    if not references:
        return comparison

    measures = [make_metric(name, language, len(references), lowercase) for name in names]
    texts = [*references, *(run for system in systems for run in system.runs)]
    if normalize:
        texts = [list(map(unified, text)) for text in texts]
    statistics = sentence_statistics(measures, texts[: len(references)], texts[len(references) :], jobs)
    ends = list(accumulate(len(system.runs) for system in systems))
    runs_of = [slice(end - len(system.runs), end) for system, end in zip(systems, ends, strict=True)]

    lengths = statistics[0][:, :, :2].sum(axis=1)
    for result, runs in zip(results, runs_of, strict=True):
        result.length_ratio = float(lengths[runs, 0].sum() / max(lengths[runs, 1].sum(), 1))
    for name, metric, found in zip(names, measures, statistics, strict=True):
        scores = resample(found, metric.score, resamples, seed)
        samples = [Resampled(scores[runs, 0], scores[runs, 1:].mean(axis=0), len(references[0])) for runs in runs_of]
        for result, sample in zip(results, samples, strict=True):
            spread = float(np.std(sample.runs, ddof=1)) if len(sample.runs) > 1 else None
            change = None if sample is samples[0] else difference(samples[0], sample)
            result.scores[name] = Score(float(sample.runs.mean()), sample.runs.tolist(), spread, change)
        if name == "bleu":
            _add_worth(results, samples)
    _judge(results)

    comparison.signatures = {name: metric.signature for name, metric in zip(names, measures, strict=True)}
    if normalize:
        comparison.notes.append("Outputs and references were brought to one width before scoring.")
    expected = None
    if sources and terms:
        expected = causes.add_term_accuracy(comparison, evidence, systems, references, terms, lowercase)
    finest = names.index("chrf") if "chrf" in names else 0
    by_sentence = [[measures[finest].score(row) for row in statistics[finest][runs.start].tolist()] for runs in runs_of]
    causes.add_examples(comparison, systems, by_sentence, sources, references[0], expected)
    evidence.metric = METRIC_NAMES[names[finest]]
    for output, sentence_scores in zip(first_runs, by_sentence, strict=True):
        output.scores = [round(score, 1) for score in sentence_scores]
    evidence.blame_unknown_words(unseen_words, language)
    return comparison


def _check(
    references: Sequence[Sequence[str]],
    systems: Sequence[SystemOutput],
    sources: Sequence[str] | None,
    metrics: Sequence[str],
    resamples: int,
) -> None:
    for name in metrics:
        if name not in METRIC_NAMES:
            raise UserError(f"unknown metric '{name}'; {did_you_mean(name, METRIC_NAMES)}")
    if resamples < 100:
        raise UserError(f"{resamples} resamples are too few for an interval; use 100 or more")
    if not references or not references[0] or not systems or not all(system.runs for system in systems):
        raise UserError("there is nothing to score; give a reference with at least one line, and an output")
    for name, count in Counter(system.name for system in systems).items():
        if count > 1:
            raise UserError(f"{count} systems are named '{name}'; name them apart, as in NAME=FILE")
    texts = [("a further reference", lines) for lines in references]
    texts += [(system.name, run) for system in systems for run in system.runs]
    for name, lines in texts + ([] if sources is None else [("the source", sources)]):
        if len(lines) != len(references[0]):
            raise UserError(f"{name} has {len(lines)} lines but the reference has {len(references[0])}")


def _add_worth(results: Sequence[SystemResult], samples: Sequence[Resampled]) -> None:
    by_name = {result.name: sample for result, sample in zip(results, samples, strict=True)}
    for result, sample in zip(results, samples, strict=True):
        if result.background.ablates:
            result.worth = difference(sample, by_name[result.background.ablates[0]])


def _judge(results: Sequence[SystemResult]) -> None:
    # Ablations are a family of their own, so that asking for them changes no other verdict.
    for are_ablations in (False, True):
        _give_verdicts([it for it in results[1:] if bool(it.background.ablates) == are_ablations])
    on_dev = [result for result in results if result.background.swept and result.background.dev_bleu is not None]
    for family in {result.background.family for result in on_dev}:
        members = (result for result in on_dev if result.background.family == family)
        max(members, key=lambda result: result.background.dev_bleu or 0).best_of_sweep = True


def _give_verdicts(results: Sequence[SystemResult]) -> None:
    changes = [change for result in results if (change := result.scores["bleu"].difference)]
    for result, change, p_value in zip(results, changes, holm([it.p_value for it in changes]), strict=True):
        result.p_value = p_value
        result.verdict = "no detectable difference" if p_value >= LEVEL else "better" if change.delta > 0 else "worse"
