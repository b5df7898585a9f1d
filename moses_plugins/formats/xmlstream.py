"""XML files as a stream of records."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.formats.lines import StrPath, open_bytes

MAX_RECORD_BYTES = 1 << 25
_BLOCK_BYTES = 1 << 16
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def xml_records(path: StrPath, *tags: str) -> Iterator[Any]:
    """The lxml elements with these names, in any namespace. Each is freed when the next is asked for.

    Nothing outside the file is loaded, and libxml2 bounds nesting, text size and entity expansion.
    """
    from lxml import etree

    parser = etree.XMLPullParser(tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False)
    unreleased = 0
    with open_bytes(path) as stream:
        try:
            while block := stream.read(_BLOCK_BYTES):
                parser.feed(block)
                unreleased += len(block)
                for _, element in parser.read_events():
                    yield element
                    unreleased = 0
                    element.clear()
                    while element.getprevious() is not None and element.getparent() is not None:
                        del element.getparent()[0]
                if unreleased > MAX_RECORD_BYTES:
                    raise UserError(
                        f"{path}: {MAX_RECORD_BYTES >> 20} MB without a whole <{tags[0]}>; check the format"
                    )
            parser.close()
        except etree.XMLSyntaxError as error:
            raise UserError(
                f"{path}, line {error.lineno}: the XML is cut short or damaged ({error.msg}); "
                "download or export it again"
            ) from None


def parallel_records(
    path: StrPath,
    languages: Languages,
    records: Sequence[str],
    sections: Sequence[str],
    texts: Callable[[Any], list[str]],
) -> Iterator[list[list[str]]]:
    """For each record, the `texts` of its sections in either language. `zh` takes `zh-CN` if there is no `zh`."""
    seen: set[str] = set()
    paired = False
    for record in xml_records(path, *records):
        by_code: dict[str, list[str]] = {}
        for section in record.iter(*(f"{{*}}{name}" for name in sections)):
            code = (section.get(_LANG) or section.get("lang", "")).lower().replace("_", "-")
            by_code.setdefault(code, []).extend(filter(None, (" ".join(text.split()) for text in texts(section))))
        seen.update(by_code)
        sides = [by_code.get(_code_for(language, by_code, path), []) for language in languages]
        paired = paired or all(sides)
        yield sides
    if not paired:
        raise UserError(
            f"{path}: nothing in it has both {languages[0]} and {languages[1]}; "
            f"its languages are: {', '.join(sorted(seen)[:20]) or 'none'}"
        )


def _code_for(language: str, codes: Collection[str], path: StrPath) -> str:
    wanted = language.lower().replace("_", "-")
    related = [code for code in codes if base_language(code) == base_language(wanted)]
    if wanted not in codes and len(related) > 1:
        raise UserError(f"{path} has {' and '.join(related)}; name one of them instead of '{language}'")
    return related[0] if len(related) == 1 else wanted
