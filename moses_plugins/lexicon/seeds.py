"""Seeds: the entries that stand for the domain."""

import difflib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from moses_plugins.errors import UserError
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.lexicon.filters import split_qualifier
from moses_plugins.lexicon.patterns import content_words
from moses_plugins.parallel import map_items
from moses_plugins.text.hanzi import converter
from moses_plugins.text.matching import PhraseMatcher
from moses_plugins.text.normalize import fold
from moses_plugins.text.tokenize import tokenizer

type Notify = Callable[[str], None]

_MAX_SEEDS = 200
_SAMPLE_PAIRS = 20_000
_MIN_ASSOCIATION = 0.5
_NAMED_MISSES = 10


def find_seeds(entries: Sequence[Entry], seeds: Sequence[Entry], languages: Languages, notify: Notify) -> list[int]:
    """The positions of the given seeds, whatever their case, width, qualifier and Chinese script."""

    def key(entry: Entry) -> Pair:
        source, target = (
            fold(split_qualifier(converter("t2s")(side) if base_language(code) == "zh" else side)[0])
            for side, code in zip((entry.source, entry.target), languages, strict=True)
        )
        return source, target

    wanted = {key(seed): seed for seed in seeds}
    keys = [key(entry) for entry in entries]
    found = [index for index, candidate in enumerate(keys) if candidate in wanted]
    missing = sorted(wanted.keys() - {keys[index] for index in found})
    misses = [_miss(wanted[seed], seed, entries, keys) for seed in missing[:_NAMED_MISSES]]
    misses += [f"and {len(missing) - _NAMED_MISSES} more"] * (len(missing) > _NAMED_MISSES)
    if not found:
        raise UserError(f"no seed is in the lexicon: {'; '.join(misses) or 'the list is empty'}; or use --corpus")
    if misses:
        notify(f"warning: seeds that are not in the lexicon: {'; '.join(misses)}")
    return found


def _miss(seed: Entry, key: Pair, entries: Sequence[Entry], keys: list[Pair]) -> str:
    similar = {
        "\t".join(other): entry
        for other, entry in zip(keys, entries, strict=True)
        if other[0][:2] == key[0][:2] or other[1][:2] == key[1][:2]
    }
    near = [similar[match] for match in difflib.get_close_matches("\t".join(key), similar, 3, 0.5)]
    hint = f" (near: {', '.join(f'{entry.source} = {entry.target}' for entry in near)})" if near else ""
    return f"{seed.source} = {seed.target}{hint}"


def choose_seeds(
    entries: Sequence[Entry],
    corpus: Iterable[Pair],
    languages: Languages,
    notify: Notify,
    *,
    tokenized: bool = False,
    jobs: int | None = None,
) -> list[int]:
    """Entries that the corpus uses often, and nearly always as a pair: frequent but unambiguous."""
    sample = _even_sample(corpus)
    keys = [(fold(entry.source), fold(entry.target)) for entry in entries]
    matchers = [PhraseMatcher(key[side] for key in keys) for side in (0, 1)]
    tokenizers = [str if tokenized else tokenizer(language, side="source") for language in languages]

    def phrases(pair: Pair) -> list[set[str]]:
        return [{match[2] for match in matchers[side].find(tokenizers[side](pair[side]).split())} for side in (0, 1)]

    lines: list[dict[str, set[int]]] = [defaultdict(set), defaultdict(set)]
    for number, found in enumerate(map_items(phrases, sample, jobs)):
        for side in (0, 1):
            for phrase in found[side]:
                lines[side][phrase].add(number)
    merits = {}
    for index, (source, target) in enumerate(keys):
        if source in lines[0] and target in lines[1] and min(len(source), len(target)) > 1:
            together = len(lines[0][source] & lines[1][target])
            association = 2 * together / (len(lines[0][source]) + len(lines[1][target]))
            if association >= _MIN_ASSOCIATION:
                merits[index] = association * math.log1p(together)
    if not merits:
        notify("warning: the corpus has no entry of the lexicon, so seeds are chosen by their words alone")
        merits = _word_overlap(entries, sample, languages[0])
    # A large share of a small lexicon would be no domain at all.
    return sorted(merits, key=lambda index: -merits[index])[: min(_MAX_SEEDS, max(5, len(entries) // 20))]


def _even_sample(corpus: Iterable[Pair]) -> list[Pair]:
    """Every n-th pair, with n doubled as often as the corpus's size needs."""
    sample: list[Pair] = []
    step = 1
    for number, pair in enumerate(corpus):
        if number % step == 0:
            sample.append(pair)
            if len(sample) == 2 * _SAMPLE_PAIRS:
                sample, step = sample[::2], 2 * step
    return sample


def _word_overlap(entries: Sequence[Entry], sample: list[Pair], language: str) -> dict[int, float]:
    words = content_words(language)
    known = {word for source, _ in sample for word in words(source)}
    described = (words(f"{entry.source} {entry.source_abstract}") for entry in islice(entries, 100_000))
    shares = [sum(word in known for word in found) / (len(found) + 1) for found in described]
    return {index: share for index, share in enumerate(shares) if share} or {0: 0.0}
