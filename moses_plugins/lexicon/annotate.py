"""Injection at decoding time: Moses' XML input, for the spans that training never saw."""

from collections.abc import Iterable, Sequence

from moses_plugins.formats.corpus import Pair
from moses_plugins.parallel import map_items
from moses_plugins.text.matching import PhraseMatcher, longest_first, phrase_key
from moses_plugins.text.xmlinput import input_tokens, is_quotable, translated


def annotate(
    lines: Sequence[str], lexicon: Iterable[Pair], training: Iterable[str], jobs: int | None = None
) -> list[str]:
    """Force the first translation in `lexicon` on its source's spans. All text is tokenized alike."""
    translations: dict[str, str] = {}
    for source, target in lexicon:
        if is_quotable(target):
            translations.setdefault(phrase_key(source.split()), target)
    sentences = list(map(input_tokens, lines))
    matches = list(map(PhraseMatcher(translations).find, sentences))
    in_input = PhraseMatcher(match[2] for found in matches for match in found)
    seen = {
        match[2] for found in map_items(lambda line: in_input.find(line.split()), training, jobs) for match in found
    }
    for tokens, found in zip(sentences, matches, strict=True):
        for start, end, key in reversed(longest_first(match for match in found if match[2] not in seen)):
            tokens[start:end] = [translated(" ".join(tokens[start:end]), translations[key])]
    return [" ".join(tokens) for tokens in sentences]
