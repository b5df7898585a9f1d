"""Tokens and markup as the Moses decoder reads them."""

import re

# Moses' tools split at ASCII whitespace only.
tokens_of = re.compile(r"\S+", re.ASCII).findall
# A tokenizer that does not escape leaves these, and Moses has no way to quote them in an attribute.
_UNQUOTABLE = re.compile('[<>"|]')
TRANSLATED_SPAN = re.compile("(<term .*?</term>)")


def input_tokens(line: str) -> list[str]:
    """The decoder would take a bare angle bracket for the start of a tag, and lose the text after it."""
    return tokens_of(line.replace("<", "&lt;").replace(">", "&gt;"))


def is_quotable(text: str) -> bool:
    return bool(text.strip()) and not _UNQUOTABLE.search(text)


def translated(source: str, target: str) -> str:
    return f'<term translation="{target}"> {source} </term>'


def translation_in(markup: str) -> str:
    return markup.partition('"')[2].partition('"')[0]


def masked(placeholder: str, original: str) -> str:
    return f'<ne entity="{original}"> {placeholder} </ne>'
