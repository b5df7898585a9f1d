"""Tokens as Moses and BPE write them."""

import re
from functools import lru_cache

from moses_plugins.text.normalize import normalize, unescape

JOINER = "@@"
JOINING_HYPHEN = "@-@"

# Moses' tools split at ASCII whitespace only.
tokens_of = re.compile(r"\S+", re.ASCII).findall


def join_subwords(line: str) -> str:
    return line.replace(f"{JOINER} ", "").removesuffix(JOINER)


@lru_cache(1 << 18)
def plain(token: str) -> str:
    """A token's characters, without what Moses' tokenizer and BPE have added."""
    return "-" if token == JOINING_HYPHEN else normalize(unescape(token.removesuffix(JOINER)))
