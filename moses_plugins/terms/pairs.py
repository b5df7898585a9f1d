"""Scored candidate pairs, and the stages that choose among them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.formats.status import Status
from moses_plugins.settings import TermSelection
from moses_plugins.text import tags
from moses_plugins.text.detokenize import detokenizer
from moses_plugins.text.hanzi import same_characters
from moses_plugins.text.matching import phrase_key
from moses_plugins.text.normalize import fold
from moses_plugins.text.tagging import tagger
from moses_plugins.text.tokens import plain

SAMPLED = "sampling"
CANDIDATE = "candidate"
THRESHOLDS = {"paper": 0.6, "default": 0.15}
PAPER_MAX_RATIO = 2.0

_LATIN = re.compile("[a-z]")


class TermPair(NamedTuple):
    """All text is tokenized. `evidence` says what found the pair. `rivals` are other targets, with their counts."""

    source: str
    target: str
    forward: float
    backward: float
    sentences: int
    evidence: str
    score: float
    examples: Sequence[Pair] = ()
    rivals: Sequence[tuple[str, int]] = ()


def example_cost(tokens: Any) -> Any:
    """A good example is a short sentence, but more than a heading. Takes a length or an array of them."""
    return abs(tokens - 12)


def write_pairs(path: StrPath, pairs: Iterable[TermPair]) -> None:
    write_lines(path, (json.dumps(pair, ensure_ascii=False) for pair in [TermPair._fields, *pairs]))


def read_pairs(path: StrPath) -> Iterator[TermPair]:
    lines = read_lines(path)
    next(lines)
    return (TermPair(*json.loads(line)) for line in lines)


def select_terms(
    pairs: Iterable[TermPair],
    languages: Languages,
    selection: TermSelection | None = None,
    *,
    single_words: bool = True,
) -> list[Entry]:
    """The pairs that pass the chosen stages, best first, as plain text with their evidence.

    Pairs of `single_words` are of use to a translator, but not to a system, whose phrase table has them.
    """
    source_text, target_text = map(detokenizer, languages)

    def entry(pair: TermPair, reason: str) -> Entry:
        extra = {
            "count": str(pair.sentences),
            "rivals": counted((target_text(rival), count) for rival, count in pair.rivals),
            "p_target_given_source": f"{pair.forward:.4f}",
            "p_source_given_target": f"{pair.backward:.4f}",
            "reason": reason,
        }
        for suffix, (source, target) in zip(("", "_2", "_3"), pair.examples, strict=False):
            extra |= {f"source_example{suffix}": source_text(source), f"target_example{suffix}": target_text(target)}
        return Entry(source_text(pair.source), target_text(pair.target), pair.score, extra=extra)

    entries = [
        entry(pair, reason)
        for pair in pairs
        if (single_words or " " in pair.source + pair.target)
        and (reason := reason_to_keep(pair, languages, selection or TermSelection()))
    ]
    return sorted(entries, key=lambda entry: (-(entry.score or 0), entry.source, entry.target))


def counted(texts: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{text} ({count})" for text, count in texts)


def unreviewed(terms: Iterable[Entry], known: Iterable[Entry]) -> list[Entry]:
    """Without the sources that a glossary has settled, and the pairs that it rejects."""
    settled, rejected = set(), set()
    for entry in known:
        if entry.status is Status.FORBIDDEN:
            rejected.add((fold(entry.source), fold(entry.target)))
        elif entry.extra.get("status") != CANDIDATE:
            settled.add(fold(entry.source))
    return [it for it in terms if fold(it.source) not in settled and (fold(it.source), fold(it.target)) not in rejected]


def for_review(terms: Iterable[Entry]) -> list[Entry]:
    """With a status that is not enforced until someone has changed it."""
    return [replace(term, extra={"status": CANDIDATE, **term.extra}) for term in terms]


def reason_to_keep(pair: TermPair, languages: Languages, selection: TermSelection) -> str | None:
    shorter, longer = sorted(len(term.split()) for term in (pair.source, pair.target))
    if longer < 2 and pair.evidence == SAMPLED:
        return None
    if "c" in selection.stages and same_characters(*(phrase_key(term.split()) for term in pair[:2])):
        return "same characters"
    sampled = pair.evidence == SAMPLED
    threshold = THRESHOLDS["paper" if sampled else "default"] if selection.threshold is None else selection.threshold
    if "a" in selection.stages and min(pair.forward, pair.backward) < threshold:
        return None
    if shorter == 1 and "d" not in selection.stages:
        return None
    if "b" in selection.stages or shorter == 1:
        # Word counts depend on the segmenter, so only the published method limits their ratio unasked.
        max_ratio = selection.max_ratio or (PAPER_MAX_RATIO if sampled else longer)
        if longer > max_ratio * shorter or (sampled and not _components_fit(pair, languages)):
            return None
    return pair.evidence if shorter > 1 else f"{pair.evidence}, one word on {'one side' if longer > 1 else 'each side'}"


def _components_fit(pair: TermPair, languages: Languages) -> bool:
    terms = {
        base_language(code): " ".join(map(plain, term.split())) for code, term in zip(languages, pair[:2], strict=True)
    }
    if any(tags.spelling_class(word) for term in terms.values() for word in term.split()):
        return False
    if "zh" in terms and len(terms["zh"]) == 1:
        return False
    if "ja" in terms and tags.FUNCTION in tagger("ja")(terms["ja"].split()):
        return False
    latin = {_LATIN.search(term.lower()) is not None for term in terms.values()}
    return len(latin) == 1 or not set(terms) <= set(UNSPACED)
