"""Moses tokens back to finished text."""

import re
from collections.abc import Callable, Iterable, Iterator

from moses_plugins.formats.languages import base_language
from moses_plugins.parallel import map_items
from moses_plugins.text.normalize import MARKS, unescape
from moses_plugins.text.spacing import gaps_of, joined_by_rule
from moses_plugins.text.tokens import JOINING_HYPHEN, join_subwords, surface

_BEYOND_THE_RULES = re.compile(f"[{MARKS}\"']|{JOINING_HYPHEN}|&quot;|&apos;(?![a-z])")


def detokenizer(language: str) -> Callable[[str], str]:
    """A function from one line of tokens, with or without BPE and spacing marks, to finished text."""
    language = base_language(language)

    def detokenize_line(line: str) -> str:
        tokens = join_subwords(line).split()
        if not _BEYOND_THE_RULES.search(line := " ".join(tokens)):
            return joined_by_rule(unescape(line), language)
        gaps = gaps_of(tokens, language)
        return "".join(" " * gap + surface(token) for token, gap in zip(tokens, gaps, strict=True))

    return detokenize_line


def detokenize(lines: Iterable[str], language: str, *, jobs: int | None = None) -> Iterator[str]:
    """One finished line for each tokenized line."""
    return map_items(detokenizer(language), lines, jobs)
