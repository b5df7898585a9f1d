"""XML files as a stream of records."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import Languages, base_language, is_traditional
from moses_plugins.formats.lines import StrPath, open_bytes, plain_suffix

MAX_RECORD_BYTES = 1 << 25
_BLOCK_BYTES = 1 << 16
_ROOTS = {"martif": "tbx", "tbx": "tbx", "mtf": "tbx", "tmx": "tmx", "xliff": "xliff"}
_SUFFIXES = {".tbx": "tbx", ".tmx": "tmx", ".xlf": "xliff", ".xliff": "xliff"}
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
                "download it again, or export it again as UTF-8 without control characters"
            ) from None


def xml_format(path: StrPath) -> str | None:
    """The name of the file's root element, if it is that of a term base or a memory; else what its suffix says."""
    from lxml import etree

    if os.path.isfile(path) and plain_suffix(path) != ".xlsx":  # a pipe can be read only once
        parser = etree.XMLPullParser(["start"], resolve_entities=False)
        with open_bytes(path) as stream, suppress(etree.XMLSyntaxError):
            parser.feed(stream.read(_BLOCK_BYTES))
        for _, root in islice(parser.read_events(), 1):
            if found := _ROOTS.get(root.tag.rpartition("}")[2].lower()):
                return found
    return _SUFFIXES.get(plain_suffix(path))


def language_of(element: Any) -> str:
    return str(element.get(_LANG) or element.get("lang", ""))


def sides_of[T](
    records: Iterable[Iterable[tuple[str, T]]], languages: Languages, path: StrPath
) -> Iterator[list[list[T]]]:
    """Of each record's items, which come with their language codes, those in either language.

    `en` takes any English, and `zh` any Chinese, but never both of its scripts.
    """
    seen: set[str] = set()
    paired = False
    for record in records:
        by_code: dict[str, list[T]] = {}
        for code, item in record:
            by_code.setdefault(code.lower().replace("_", "-"), []).append(item)
        if not seen.issuperset(by_code):
            seen.update(by_code)
            _refuse_mixed_chinese(seen, languages, path)
        sides = [_in_language(by_code, language.lower().replace("_", "-")) for language in languages]
        paired = paired or all(sides)
        yield sides
    if not paired:
        raise UserError(
            f"{path}: nothing in it has both {languages[0]} and {languages[1]}; "
            f"its languages are: {', '.join(sorted(seen)[:20]) or 'none'}"
        )


def _names_a_script(code: str) -> bool:
    return code.lower() != "zh" and base_language(code) == "zh"


def _in_language[T](by_code: Mapping[str, list[T]], wanted: str) -> list[T]:
    if wanted in by_code:
        return by_code[wanted]
    related = (code for code in by_code if base_language(code) == base_language(wanted))
    usable = (it for it in related if not _names_a_script(wanted) or is_traditional(it) == is_traditional(wanted))
    return by_code.get(next(usable, wanted), [])


def _refuse_mixed_chinese(codes: Collection[str], languages: Languages, path: StrPath) -> None:
    scripts = {is_traditional(code): code for code in sorted(codes) if _names_a_script(code)}
    if len(scripts) > 1 and "zh" in map(str.lower, languages) and "zh" not in codes:
        names = (re.sub("-..$", lambda region: region[0].upper(), code) for code in sorted(scripts.values()))
        raise UserError(f"{path} has {' and '.join(names)}; name one of them instead of 'zh'")
