"""A masked corpus on disk: both sides, their alignment, and what is needed to mask other text in the same way.

STEM.words has the names that stayed words. STEM.dates and STEM.people exist where those are masked.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import Corpus, Pair, read_parallel, write_corpus
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.parallel import map_items
from moses_plugins.terms.alignments import format_links, parse_links
from moses_plugins.terms.dates import DateRules
from moses_plugins.terms.people import People
from moses_plugins.terms.placeholders import Masker, learn_masker
from moses_plugins.text.xmlinput import tokens_of

_RULES: dict[str, type] = {"dates": DateRules, "people": People}


def write_masked_corpus(corpus: Corpus, alignment: StrPath, stem: StrPath, masked_alignment: StrPath) -> None:
    masker = learn_masker(corpus, corpus.languages)
    write_lines(f"{stem}.words", sorted(masker.words))
    for suffix in _RULES:
        if rules := getattr(masker, suffix):
            write_lines(f"{stem}.{suffix}", [json.dumps(asdict(rules), ensure_ascii=False)])

    def mask(numbered: tuple[int, tuple[str, ...]]) -> tuple[Pair, str]:
        number, (source, target, text) = numbered
        links = parse_links(text, (len(tokens_of(source)), len(tokens_of(target))), f"{alignment}, line {number}")
        pair, moved = masker.mask_pair((source, target), links)
        return pair, format_links(moved)

    alignments = []

    def pairs() -> Iterator[Pair]:
        for pair, links in map_items(mask, enumerate(read_parallel([*corpus.paths, alignment]), 1)):
            alignments.append(links)
            yield pair

    write_corpus(stem, corpus.languages, pairs(), corpus.paths)
    write_lines(masked_alignment, alignments)


def masker_of(masked: Corpus) -> Masker:
    paths = {suffix: Path(f"{masked.stem}.{suffix}") for suffix in _RULES}
    rules = {suffix: _RULES[suffix](**json.loads(path.read_bytes())) for suffix, path in paths.items() if path.exists()}
    return Masker(masked.languages, frozenset(read_lines(f"{masked.stem}.words")), **rules)


def mask_text(lines: Iterable[str], corpus: Corpus, masked: Corpus) -> Iterator[str]:
    """Target-language text. A line of the corpus keeps the names that its source lacks, as the phrase table does."""
    masker = masker_of(masked)
    # The masked corpus may go on with a lexicon's lines.
    known = {plain: hidden for (_, plain), (_, hidden) in zip(corpus, masked, strict=False)}
    return map_items(lambda line: known.get(line) or masker.mask_line(line), lines)
