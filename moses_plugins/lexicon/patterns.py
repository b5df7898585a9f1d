"""The bipartite graph: which content words, the paper's patterns, each entry has."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.formats.scripts import HIRAGANA, LONG_VOWEL
from moses_plugins.parallel import map_batches
from moses_plugins.text.normalize import normalize
from moses_plugins.text.segmenters import segmenter

# From a title, its abstract and their language to one list of words for each view of the entry.
type Describe = Callable[[str, str, str], list[list[str]]]

VIEW_WEIGHTS = {"abstract": 1.0, "first sentence": 0.7, "definition": 0.5, "head": 0.5, "title": 0.3}

_BATCH = 5000
_LONGEST_QUALIFIER = 30
_SENTENCE_END = re.compile(r"。|(?<=[a-z)]{2})\. ")
_COPULA = re.compile(" (?:is|was|are|were|refers) ")
_STOP_WORDS = {
    "en": "a about after also an and any are as at be been before being between but by can during for from had has "
    "have he her his however in into is it its may more most no not of on one or other over s she so some such than "
    "that the their them then there these they this those through to under until up was were when where which while "
    "who whose with would",
    "zh": "的 是 在 和 与 或 及 了 为 有 也 于 以 之 其 而 被 由 中 等 该 这 一个 一种 又 并 从 对 所 将 到 就 都",
}
_WORD = re.compile(r"[^\W\d_]+")
# Japanese function words and endings are written in hiragana alone.
_CONTENT_LETTER = re.compile(rf"[^\W\d_{HIRAGANA}{LONG_VOWEL}]")


@cache
def content_words(language: str) -> Callable[[str], list[str]]:
    language = base_language(language)
    stop_words = frozenset(_STOP_WORDS.get(language, "").split())
    if language not in UNSPACED:
        return lambda text: [word for word in _WORD.findall(normalize(text).lower()) if word not in stop_words]
    segment, has_content = segmenter(language), _CONTENT_LETTER.match
    return lambda text: [
        w for w in segment(normalize(text).lower()).split() if has_content(w[0]) and w not in stop_words
    ]


def abstract_words(title: str, abstract: str, language: str) -> list[list[str]]:
    """As published, except that a title stands in for a missing abstract."""
    return [content_words(language)(abstract or title)]


def weighted_views(title: str, abstract: str, language: str) -> list[list[str]]:
    """The views that VIEW_WEIGHTS names. What kind of thing an entry is shows in its head and its definition."""
    words = content_words(language)
    end = _SENTENCE_END.search(abstract)
    sentence, rest = (abstract[: end.end()], abstract[end.end() :]) if end else (abstract, "")
    in_title, in_sentence = words(title), words(sentence)
    if base_language(language) in UNSPACED:
        head, definition = [title[-1:], title[-2:]], in_sentence[-3:]
    else:
        head, definition = in_title[-1:], words(_COPULA.split(sentence, 1)[-1][:80])[:4]
    # Prose repeats its title; a bare qualifier or a missing abstract does not.
    everything = in_sentence + words(rest) + (in_title if len(abstract) <= _LONGEST_QUALIFIER else [])
    return [everything, in_sentence, definition, head, in_title]


def pattern_matrices(entries: Sequence[Entry], languages: Languages, describe: Describe, jobs: int | None) -> list[Any]:
    """For each view, counts with a row for each entry and a column for each word: the paper's M, transposed."""
    views = len(describe("", "", languages[0]))
    content_words(languages[1])  # loaded before the workers fork

    def read_batch(first: int) -> tuple[list[str], list[Any]]:
        numbers: dict[str, int] = defaultdict(count().__next__)
        columns = [array("i") for _ in range(views)]
        ends = [[0] for _ in range(views)]
        for entry in entries[first : first + _BATCH]:
            sources = describe(entry.source, entry.source_abstract, languages[0])
            targets = describe(entry.target, entry.target_abstract, languages[1])
            for view in range(views):
                columns[view].extend(map(numbers.__getitem__, sources[view] + targets[view]))
                ends[view].append(len(columns[view]))
        matrices = [
            sparse.csr_matrix((np.ones(len(found), np.float32), found, rows), (len(rows) - 1, len(numbers) + 1))
            for found, rows in zip(columns, ends, strict=True)
        ]
        for matrix in matrices:
            matrix.sum_duplicates()
        return list(numbers), matrices

    numbers: dict[str, int] = defaultdict(count().__next__)
    parts: list[list[Any]] = [[] for _ in range(views)]
    for words, matrices in map_batches(read_batch, range(0, len(entries), _BATCH), jobs):
        renumbered = np.array([numbers[word] for word in words], np.int32)
        for view, matrix in zip(parts, matrices, strict=True):
            view.append((matrix.data, renumbered[matrix.indices], matrix.indptr))
    width = len(numbers) + 1
    return [
        sparse.vstack([sparse.csr_matrix(batch, (len(batch[2]) - 1, width)) for batch in parts.pop(0)], "csr")
        for _ in range(views)
    ]
