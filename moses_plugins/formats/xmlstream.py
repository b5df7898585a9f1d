"""XML files as a stream of records."""

from collections.abc import Iterator
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, open_bytes


def xml_records(path: StrPath, *tags: str) -> Iterator[Any]:
    """The lxml elements with these names, in any namespace. Each is freed when the next is asked for.

    Nothing outside the file is loaded, and libxml2 bounds nesting, text size and entity expansion.
    """
    from lxml import etree

    with open_bytes(path) as stream:
        try:
            for _, element in etree.iterparse(stream, tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise UserError(
                f"{path}, line {error.lineno}: the XML is cut short or damaged ({error.msg}); "
                "download or export it again"
            ) from None
