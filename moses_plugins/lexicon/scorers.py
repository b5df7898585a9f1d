"""Both ranking methods, each as a function from a seed vector to the entries' scores."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.lexicon.laplacian import Kernel, Vector
from moses_plugins.lexicon.patterns import VIEW_WEIGHTS, abstract_words, pattern_matrices, weighted_views

type Scorer = Callable[[Vector], Vector]

PAPER_BETA = 0.01

# Chosen on half of the Kyoto categories; see benchmarks/ranking_quality.py.
_IDF_POWER = 1.4
_TOPICS = 40
_TOPIC_WEIGHT = 1.2
_FEEDBACK_ENTRIES = 600
_TOPIC_SAMPLE = 30_000


def paper_scorer(
    entries: Sequence[Entry], languages: Languages, beta: float = PAPER_BETA, jobs: int | None = None
) -> Scorer:
    (counts,) = pattern_matrices(entries, languages, abstract_words, jobs)
    kernel = Kernel(counts.astype(np.float64))
    return lambda seeds: kernel.apply(seeds, beta)


def default_scorer(entries: Sequence[Entry], languages: Languages, jobs: int | None = None) -> Scorer:
    """Closeness to the seeds on a tf-idf graph and in its leading eigenvectors, with the best hits fed back."""
    views = pattern_matrices(entries, languages, weighted_views, jobs)
    for view, weight in zip(views, VIEW_WEIGHTS.values(), strict=True):
        _weigh(view, weight)
    graph = sparse.hstack(views, "csr")
    del views, view
    _scale_rows(graph, 1)
    kernel = Kernel(graph)
    topics = _topic_vectors(graph, kernel.scale)

    def closeness(seeds: Vector) -> Vector:
        by_topic = topics @ (topics.T @ seeds.astype(np.float32))
        return _standardized(kernel.spread(seeds)) + _TOPIC_WEIGHT * _standardized(by_topic)

    def score(seeds: Vector) -> Vector:
        best = np.argsort(-closeness(seeds), kind="stable")[: min(_FEEDBACK_ENTRIES, len(seeds) // 20)]
        widened = seeds / seeds.sum()
        widened[best] += 1 / max(len(best), 1)
        scores = closeness(widened)
        # From 0 to 1, and above that for the seeds, as with the paper's method.
        return np.asarray((scores - scores.min()) / (np.ptp(scores) or 1) + 2 * (seeds > 0))

    return score


def _weigh(counts: Any, length: float) -> None:
    """Turn counts into tf-idf rows of the given length, in place. A word of one entry links nothing."""
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log((counts.shape[0] + 1) / np.maximum(spread, 1)) ** _IDF_POWER * (spread > 1)
    counts.data = (1 + np.log(counts.data)) * idf.astype(np.float32)[counts.indices]
    counts.eliminate_zeros()
    _scale_rows(counts, length)


def _scale_rows(matrix: Any, length: float) -> None:
    squares = sparse.csr_matrix((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    norms = np.sqrt(squares @ np.ones(matrix.shape[1], np.float32))
    matrix.data *= np.repeat(length / np.maximum(norms, 1e-12), np.diff(matrix.indptr))


def _topic_vectors(graph: Any, scale: Vector) -> Any:
    """Each entry's direction among the graph's main themes, which links entries that share no word."""
    step = graph.shape[0] // _TOPIC_SAMPLE + 1
    sample = sparse.diags(scale[::step].astype(np.float32)) @ graph[::step]
    used = np.unique(sample.indices)
    if min(sample.shape[0], len(used)) < 10 * _TOPICS:
        return np.zeros((graph.shape[0], 1), np.float32)  # too few entries to show themes
    axes = np.zeros((graph.shape[1], _TOPICS), np.float32)
    axes[used] = svds(sample[:, used], _TOPICS, tol=1e-3, random_state=0)[2].T
    vectors = graph @ axes
    vectors *= scale[:, None]
    vectors[scale > 0] -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12
    return vectors


def _standardized(scores: Vector) -> Vector:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))
