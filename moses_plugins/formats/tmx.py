"""Translation memories in TMX."""

from collections.abc import Iterator
from typing import Any

from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath
from moses_plugins.formats.xmlstream import parallel_records

# These hold the formatting codes of the original document, not text.
_CODES = [f"{{*}}{name}" for name in ("bpt", "ept", "it", "ph", "ut")]


def read_tmx(path: StrPath, languages: Languages) -> Iterator[tuple[str, str]]:
    """A unit that lacks a language has an empty side, so that cleaning counts it."""
    for sources, targets in parallel_records(path, languages, ["tu"], ["tuv"], _segments):
        yield next(iter(sources), ""), next(iter(targets), "")


def _segments(variant: Any) -> list[str]:
    from lxml import etree

    etree.strip_elements(variant, *_CODES, with_tail=False)
    return ["".join(segment.itertext()) for segment in variant.iter("{*}seg")]
