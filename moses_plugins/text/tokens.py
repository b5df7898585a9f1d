"""Tokens as Moses and BPE write them."""

import re
from functools import lru_cache

from moses_plugins.text.normalize import MARKS, unescape, unified

JOINER = "@@"
JOINING_HYPHEN = "@-@"

# Moses' tools split at ASCII whitespace only.
tokens_of = re.compile(r"\S+", re.ASCII).findall


def join_subwords(line: str) -> str:
    return line.replace(f"{JOINER} ", "").removesuffix(JOINER)


@lru_cache(1 << 18)
def surface(token: str) -> str:
    """A token's characters, without what tokenizing and BPE have added."""
    return "-" if token == JOINING_HYPHEN else unescape(token.removesuffix(JOINER).strip(MARKS))


@lru_cache(1 << 18)
def plain(token: str) -> str:
    return unified(surface(token))


def without_marks(line: str) -> str:
    """Tokens that any detokenizer can read."""
    return " ".join(token.strip(MARKS) for token in line.split())
