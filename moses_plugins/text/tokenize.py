"""Raw text to Moses tokens."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from moses_plugins.formats.corpus import Pair
from moses_plugins.parallel import map_items
from moses_plugins.text.normalize import escape, normalize
from moses_plugins.text.segmenters import segmenter


@cache
def tokenizer(
    language: str, *, lowercase: bool = False, escaped: bool = True, dictionary: str = "ipadic"
) -> Callable[[str], str]:
    """A function from one raw line to its tokens, separated by spaces."""
    segment = segmenter(language, dictionary)

    def tokenize_line(line: str) -> str:
        # NFKC can produce reserved characters, and a segmenter would split their escapes: the order matters.
        text = segment(normalize(line))
        if lowercase:
            text = text.lower()
        return escape(text) if escaped else text

    return tokenize_line


def tokenize(
    lines: Iterable[str],
    language: str,
    *,
    lowercase: bool = False,
    escaped: bool = True,
    dictionary: str = "ipadic",
    jobs: int | None = None,
) -> Iterator[str]:
    """One tokenized line for each raw line."""
    return map_items(tokenizer(language, lowercase=lowercase, escaped=escaped, dictionary=dictionary), lines, jobs)


def tokenize_pairs(
    pairs: Iterable[Pair],
    languages: tuple[str, str],
    *,
    lowercase: bool = False,
    dictionary: str = "ipadic",
    jobs: int | None = None,
) -> Iterator[Pair]:
    source, target = (tokenizer(code, lowercase=lowercase, dictionary=dictionary) for code in languages)
    return map_items(lambda pair: (source(pair[0]), target(pair[1])), pairs, jobs)
