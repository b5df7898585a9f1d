"""Comparing systems with a baseline."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np

from moses_plugins.errors import UserError, did_you_mean
from moses_plugins.formats.entries import Entry
from moses_plugins.report import causes
from moses_plugins.report.metrics import make_metric, scoring_form, sentence_statistics
from moses_plugins.report.results import METRIC_NAMES, Comparison, Score, SystemOutput, SystemResult
from moses_plugins.report.significance import LEVEL, Resampled, difference, holm, resample

DEFAULT_METRICS = ("bleu", "chrf", "ribes")


def compare(
    references: Sequence[Sequence[str]],
    systems: Sequence[SystemOutput],
    language: str,
    *,
    metrics: Sequence[str] = DEFAULT_METRICS,
    sources: Sequence[str] | None = None,
    terms: Iterable[Entry] | None = None,
    normalize: bool = False,
    lowercase: bool = False,
    resamples: int = 1000,
    seed: int = 1,
    jobs: int | None = None,
) -> Comparison:
    """Score each system against the first. BLEU is always computed, and decides the verdicts."""
    names = list(dict.fromkeys(["bleu", *metrics]))
    _check(references, systems, sources, names, resamples)
    if terms is not None and sources is None:
        raise UserError("term accuracy needs the source text; add --source")
    measures = [make_metric(name, language, len(references), lowercase) for name in names]
    texts = [*references, *(run for system in systems for run in system.runs)]
    if normalize:
        texts = [[scoring_form(line, language) for line in text] for text in texts]
    statistics = sentence_statistics(measures, texts[: len(references)], texts[len(references) :], jobs)
    ends = list(accumulate(len(system.runs) for system in systems))
    runs_of = [slice(end - len(system.runs), end) for system, end in zip(systems, ends, strict=True)]

    lengths = statistics[0][:, :, :2].sum(axis=1)
    results = [
        SystemResult(system.name, {}, float(lengths[runs, 0].sum() / max(lengths[runs, 1].sum(), 1)), system.background)
        for system, runs in zip(systems, runs_of, strict=True)
    ]
    for name, metric, found in zip(names, measures, statistics, strict=True):
        scores = resample(found, metric.score, resamples, seed)
        samples = [Resampled(scores[runs, 0], scores[runs, 1:].mean(axis=0), len(references[0])) for runs in runs_of]
        for result, sample in zip(results, samples, strict=True):
            spread = float(np.std(sample.runs, ddof=1)) if len(sample.runs) > 1 else None
            change = None if sample is samples[0] else difference(samples[0], sample)
            result.scores[name] = Score(float(sample.runs.mean()), sample.runs.tolist(), spread, change)
    _judge(results)

    comparison = Comparison(
        results,
        {name: metric.signature for name, metric in zip(names, measures, strict=True)},
        {"language": language, "sentences": len(references[0]), "resamples": resamples, "seed": seed},
    )
    if normalize:
        comparison.notes.append("Outputs and references were normalized alike (NFKC and spacing) before scoring.")
    expected = causes.add_term_accuracy(comparison, systems, sources, references, terms) if sources and terms else None
    finest = names.index("chrf") if "chrf" in names else 0
    by_sentence = [[measures[finest].score(row) for row in statistics[finest][runs.start].tolist()] for runs in runs_of]
    causes.add_examples(comparison, systems, by_sentence, sources, references[0], expected)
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
    texts = [("a further reference", lines) for lines in references]
    texts += [(system.name, run) for system in systems for run in system.runs]
    for name, lines in texts + ([] if sources is None else [("the source", sources)]):
        if len(lines) != len(references[0]):
            raise UserError(f"{name} has {len(lines)} lines but the reference has {len(references[0])}")


def _judge(results: Sequence[SystemResult]) -> None:
    changes = [change for result in results if (change := result.scores["bleu"].difference)]
    for result, change, p_value in zip(results[1:], changes, holm([it.p_value for it in changes]), strict=True):
        result.p_value = p_value
        result.verdict = "no detectable difference" if p_value >= LEVEL else "better" if change.delta > 0 else "worse"
    on_dev = [result for result in results if result.background.swept and result.background.dev_bleu is not None]
    for family in {result.background.family for result in on_dev}:
        members = (result for result in on_dev if result.background.family == family)
        max(members, key=lambda result: result.background.dev_bleu or 0).best_of_sweep = True
