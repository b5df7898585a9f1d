"""The default method: pairs from word alignment, confirmed by co-occurrence and by their boundaries."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from heapq import nsmallest

import numpy as np

from moses_plugins.alignment.aligner import Links
from moses_plugins.alignment.bitext import Side
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import base_language, script_pattern
from moses_plugins.parallel import map_items
from moses_plugins.progress import counted
from moses_plugins.terms.candidates import candidates
from moses_plugins.terms.pairs import TermPair, example_cost
from moses_plugins.terms.spans import linked_spans
from moses_plugins.terms.usefulness import by_usefulness
from moses_plugins.text import tags
from moses_plugins.text.hanzi import same_characters
from moses_plugins.text.plurals import number_forms

type Key = tuple[str, str]
type Span = tuple[int, int, int]

_EXAMPLES = 3
_ENOUGH_OCCURRENCES = 200

_NOUN_PHRASE = re.compile(f"([{tags.NOUN}{tags.ADJECTIVE}].*)?[{tags.NOUN}{tags.SUFFIX}]")
_CONNECTORS = ("_", "/", "-", "'")


class _Reader:
    """A side's spans as spellings, tags and neighbours. A span is (line, start, end)."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self._singulars = _singulars(side)
        self.spellings = [self._singulars.get(word, word).replace("-", "") or word for word in side.spellings]
        self._tags = str(side.tags.data, "ascii")

    def spans(self, starts: np.ndarray, lengths: np.ndarray) -> list[Span]:
        starts = starts.astype(np.int64)
        lines = self.side.starts.searchsorted(starts, "right") - 1
        return list(zip(lines.tolist(), starts.tolist(), (starts + lengths).tolist(), strict=True))

    def key(self, span: Span) -> str:
        return "".join([self.spellings[word] for word in self.side.words_at(slice(*span[1:])).tolist()])

    def tags(self, span: Span) -> str:
        return self._tags[span[1] : span[2]]

    def are_nouns(self, spans: list[Span]) -> bool:
        return 2 * sum(_NOUN_PHRASE.fullmatch(self.tags(span)) is not None for span in spans) > len(spans)

    def dictionary_form(self, spans: list[Span]) -> str:
        """The commonest spelling, in the singular. A sentence's first word may be capitalized for that reason alone."""
        inside = [span for span in spans if span[1] != self.side.starts[span[0]]] or spans
        *words, last = Counter(self.side.text(*span[1:]) for span in inside).most_common(1)[0][0].split(" ")
        if singular := self._singulars.get(last.lower()):
            last = next((it for it in number_forms(last) if it.lower() == singular), singular)
        return " ".join([*words, last])

    def stands_alone(self, spans: list[Span]) -> bool:
        """False for a fragment: what always has the same word attached before it, or after it."""
        before = {self._attached(line, start - 1, tags.NOMINAL) for line, start, _ in spans}
        after = {self._attached(line, end, tags.NOUN + tags.SUFFIX) for line, _, end in spans}
        begins_well = any(self._tags[start] != tags.SUFFIX for _, start, _ in spans)
        return begins_well and all(len(words) > 1 or words == {""} for words in (before, after))

    def _attached(self, line: int, position: int, nominal: str) -> str:
        if not self.side.starts[line] <= position < self.side.starts[line + 1]:
            return ""
        word = self.side.spellings[self.side.word_of[self.side.tokens[position]]]
        return word if self._tags[position] in nominal or word in _CONNECTORS else ""


def _singulars(side: Side) -> dict[str, str]:
    """English plurals count as their singular, where the corpus has that."""
    known = set(side.spellings) if base_language(side.language) == "en" else set()
    return {
        word: form for word in known for form in number_forms(word)[:0:-1] if form in known and len(form) < len(word)
    }


def aligned_pairs(source: Side, target: Side, links: tuple[Links, Links], jobs: int | None) -> list[TermPair]:
    """For each source term its best translation, if the corpus confirms it."""
    first, second = _Reader(source), _Reader(target)
    found = candidates(
        linked_spans(source, target, links, jobs), (source, target), (first.spellings, second.spellings), jobs
    )

    def judged(index: int) -> tuple[TermPair, bool] | None:
        candidate = found[index]
        rows, together, is_one_word = _sampled(candidate.rows), candidate.together, candidate.is_one_word
        sources, targets = first.spans(rows["source"], rows["source_length"]), _targets(rows, second)
        key, sides = (first.key(sources[0]), second.key(targets[0])), ((first, sources), (second, targets))
        if (together < 2 and not same_characters(*key)) or not _is_term(key, sides):
            return None
        # Chinese tags are the least sure, since so many of its words are both noun and verb.
        is_noun = all(it.are_nouns(spans) for it, spans in sides if base_language(it.side.language) != "zh")
        if is_one_word and not (is_noun or any(it.are_nouns(spans) for it, spans in sides)):
            return None
        forward, backward = candidate.forward, candidate.backward
        pair = TermPair(
            first.dictionary_form(sources),
            second.dictionary_form(targets),
            *(forward, backward, together, "word alignment", forward * backward * math.log2(1 + together)),
            examples=_examples(sources, source, target),
            rivals=[(second.dictionary_form(_targets(_sampled(it), second)), len(it)) for it in candidate.rivals],
        )
        return pair, is_noun

    numbers = range(len(found))
    kept = list(filter(None, counted(map_items(judged, numbers, jobs), "judging terms", like=numbers)))
    return by_usefulness([it[0] for it in kept], [it[1] for it in kept], (source.language, target.language))


def _sampled(rows: np.ndarray) -> np.ndarray:
    return rows[:: -(-len(rows) // _ENOUGH_OCCURRENCES)]


def _targets(rows: np.ndarray, reader: _Reader) -> list[Span]:
    return reader.spans(rows["target"], rows["target_length"])


def _is_term(key: Key, sides: Sequence[tuple[_Reader, list[Span]]]) -> bool:
    return (
        (key[0] != key[1] or not key[0].isascii())  # code and names that were copied, not translated
        and all(script_pattern(reader.side.language).search(text) for (reader, _), text in zip(sides, key, strict=True))
        and any(_NOUN_PHRASE.fullmatch(reader.tags(span)) for reader, spans in sides for span in spans)
        and all(reader.stands_alone(spans) for reader, spans in sides)
    )


def _examples(spans: list[Span], source: Side, target: Side) -> list[Pair]:
    lines = dict.fromkeys(line for line, _, _ in spans)
    best = nsmallest(
        _EXAMPLES, lines, key=lambda line: int(example_cost(source.starts[line + 1] - source.starts[line]))
    )
    return list(dict.fromkeys((source.line(line), target.line(line)) for line in best))
