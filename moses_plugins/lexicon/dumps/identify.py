"""Which kind of dump a file is, and of which wiki."""

import re
from pathlib import Path
from typing import NamedTuple

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import base_language
from moses_plugins.formats.lines import StrPath, open_bytes, plain_suffix
from moses_plugins.formats.xmlstream import xml_format

TABLES = ("page", "langlinks", "redirect", "page_props")
CREATE_TABLE = re.compile(rb"CREATE TABLE (?:IF NOT EXISTS )?`?(\w+)`?(?: \((.*?)\n\))?", re.DOTALL)

_WIKI_IN_CONTENT = re.compile(
    rb'Database: (\w+?)wiki\b|<dbname>(\w+?)wiki<|<(?:base|url)>https?://([\w-]+)\.wikipedia|"wiki": ?"(\w+?)wiki"'
)


class Dump(NamedTuple):
    """`kind` is one of TABLES, or articles, abstracts or search."""

    path: StrPath
    kind: str
    wiki: str


def wiki_code(language: str) -> str:
    """Wikipedia's code for a language: zh for zh-CN, but zh-yue and zh-classical are wikis of their own."""
    code = language.lower().replace("_", "-")
    return code if re.fullmatch(r"\w+-(?!han[st]$)[a-z]{3,}(-\w+)?", code) else base_language(code)


def identify(path: StrPath) -> Dump | None:
    """None for a file that is no dump, such as a title list or a glossary."""
    if plain_suffix(path) in (".xlsx", ".csv", ".tsv") or xml_format(path):
        return None
    with open_bytes(path) as stream:
        head = stream.read(1 << 16)
    kind = _kind(path, head)
    if kind is None:
        return None
    if named := re.match(r"([a-z_]+?)wiki[-_.]", Path(path).name):
        return Dump(path, kind, named[1].replace("_", "-"))
    if stated := _WIKI_IN_CONTENT.search(head):
        return Dump(path, kind, next(filter(None, stated.groups())).decode().replace("_", "-"))
    raise UserError(f"{path}: cannot tell which Wikipedia it is from; begin its name as Wikimedia does, as in jawiki-")


def _kind(path: StrPath, head: bytes) -> str | None:
    if table := CREATE_TABLE.search(head):
        if table[1].decode() not in TABLES:
            raise UserError(f"{path}: the table {table[1].decode()} is not used; give {', '.join(TABLES)}")
        return table[1].decode()
    start = head.lstrip(b"\xef\xbb\xbf \r\n\t")[:500]
    if start.startswith(b"<") and (root := re.search(rb"<(mediawiki|feed)\b", start)):
        return "articles" if root[1] == b"mediawiki" else "abstracts"
    if re.match(rb'\{\s*"index"', start):
        return "search"
    if plain_suffix(path) in (".sql", ".xml", ".json"):
        raise UserError(f"{path}: neither a Wikipedia dump nor a term base or memory; check that its start is there")
    return None
