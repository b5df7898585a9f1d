"""Byte-pair encoding on subword-nmt."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr
from functools import lru_cache

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.text.matching import PhraseMatcher

_HEADER = "#version: 0.2"
_ENTITY = re.compile(r"&#?\w+;")


def learn_bpe(lines: Iterable[str], merges: int = 10_000) -> str:
    """The text of a subword-nmt codes file, learnt from tokenized lines."""
    from subword_nmt import learn_bpe as subword_nmt

    counts = Counter(word for line in lines for word in line.split() if len(word) > 1)
    if not counts:
        return f"{_HEADER}\n"
    codes = io.StringIO()
    with redirect_stderr(io.StringIO()):  # it draws a progress bar whatever stderr is
        subword_nmt.learn_bpe([f"{word} {count}" for word, count in counts.items()], codes, merges, is_dict=True)
    return codes.getvalue()


def bpe_splitter(model: StrPath, keep: Iterable[str] = ()) -> Callable[[str], str]:
    """A function that splits the words of a tokenized line, except Moses' escapes and the phrases in `keep`."""
    from subword_nmt.apply_bpe import BPE

    codes = [line for line in read_lines(model) if line]
    rules = codes[1:] if codes and codes[0].startswith("#version:") else codes
    if not codes or any(len(rule.split(" ")) != 2 for rule in rules):
        raise UserError(f"{model}: not a BPE model; learn one with: bpe -train -model MODEL -corpus TEXT")
    if not rules:  # a tiny corpus gives no merge, and subword-nmt cannot load an empty list
        return lambda line: " ".join(line.split())
    segment = BPE(io.StringIO("\n".join(codes))).segment_tokens
    matcher = PhraseMatcher(keep)

    @lru_cache(1 << 18)
    def pieces(word: str) -> str:
        return word if _ENTITY.search(word) else " ".join(segment([word]))

    def split(line: str) -> str:
        words = line.split()
        parts = list(map(pieces, words))
        for start, end, _ in matcher.find(words):
            parts[start:end] = words[start:end]
        return " ".join(parts)

    return split
