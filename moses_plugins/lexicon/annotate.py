"""Injection at decoding time: Moses' XML input, for the spans that training never saw."""

import re
from collections.abc import Iterable, Sequence

from moses_plugins.formats.corpus import Pair
from moses_plugins.parallel import map_items
from moses_plugins.text.matching import PhraseMatcher, longest_first, token_key

# A tokenizer that does not escape leaves these, and Moses has no way to quote them in an attribute.
_UNQUOTABLE = re.compile('[<>"|]')


def annotate(
    lines: Sequence[str], lexicon: Iterable[Pair], training: Iterable[str], jobs: int | None = None
) -> list[str]:
    """Force the first translation in `lexicon` on its source's spans. All text is tokenized alike."""
    translations: dict[str, str] = {}
    for source, target in lexicon:
        if target.strip() and not _UNQUOTABLE.search(target):
            translations.setdefault("".join(map(token_key, source.split())), target)
    sentences = [line.split() for line in lines]
    matches = list(map(PhraseMatcher(translations).find, sentences))
    in_input = PhraseMatcher(match[2] for found in matches for match in found)
    seen = {
        match[2] for found in map_items(lambda line: in_input.find(line.split()), training, jobs) for match in found
    }
    for tokens, found in zip(sentences, matches, strict=True):
        for start, end, key in longest_first(match for match in found if match[2] not in seen):
            tokens[start] = f'<term translation="{translations[key]}"> {tokens[start]}'
            tokens[end - 1] += " </term>"
    return [" ".join(tokens) for tokens in sentences]
