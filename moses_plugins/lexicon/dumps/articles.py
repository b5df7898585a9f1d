"""The dumps that hold text: pages-articles XML, abstract.xml and the search index."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, open_bytes
from moses_plugins.formats.xmlstream import xml_records
from moses_plugins.lexicon.dumps.wikitext import MAX_LEAD_CHARACTERS


class Page(NamedTuple):
    """Dumps before 2012 give no namespace, and show it only in the title."""

    number: int
    is_article: bool
    title: str
    text: str


def read_pages(path: StrPath) -> Iterator[Page]:
    for page in xml_records(path, "page"):
        texts = page.findall("{*}revision/{*}text")
        yield Page(
            int(number) if (number := page.findtext("{*}id") or "").isdecimal() else 0,
            page.findtext("{*}ns", "0") == "0",
            page.findtext("{*}title") or "",
            texts[-1].text or "" if texts else "",
        )


def read_abstracts(path: StrPath) -> Iterator[tuple[str, str]]:
    """Titles and abstracts, without those that are only a piece of an infobox."""
    for document in xml_records(path, "doc"):
        abstract = (document.findtext("abstract") or "").strip()
        if abstract and abstract[0] not in "|{}[]=" and "|" not in abstract[:40]:
            yield (document.findtext("title") or "").partition(": ")[2], abstract


def read_search_index(path: StrPath) -> Iterator[tuple[str, str]]:
    """Titles and opening texts. Every document follows an index line."""
    with open_bytes(path) as stream:
        number = 0
        for number, line in enumerate(filter(bytes.strip, stream), 1):
            try:
                document = json.loads(line)
                if document.get("namespace") == 0 and document.get("opening_text"):
                    yield document["title"], document["opening_text"][:MAX_LEAD_CHARACTERS]
            except ValueError, KeyError, AttributeError, TypeError:
                raise UserError(f"{path}, line {number}: cut short or damaged JSON; download it again") from None
        if number % 2:
            raise UserError(f"{path}: the last document is missing; download it again")
