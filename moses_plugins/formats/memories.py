"""Translation memories and bilingual documents: TMX, and XLIFF 1.2 and 2."""

from collections.abc import Iterator

from moses_plugins.formats.inline import segment_text
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath
from moses_plugins.formats.xmlstream import language_of, sides_of, xml_records

_UNTRANSLATED = ("new", "needs-translation")


def read_tmx(path: StrPath, languages: Languages) -> Iterator[tuple[str, str]]:
    """A unit that lacks a language has an empty side, so that cleaning counts it."""
    units = (
        [(language_of(variant), segment_text(it)) for variant in unit.iter("{*}tuv") for it in variant.iter("{*}seg")]
        for unit in xml_records(path, "tu")
    )
    return _first_of_each(sides_of(units, languages, path))


def read_xliff(path: StrPath, languages: Languages) -> Iterator[tuple[str, str]]:
    def units() -> Iterator[list[tuple[str, str]]]:
        for unit in xml_records(path, "trans-unit", "segment"):
            around = {name: value for parent in unit.iterancestors() for name, value in parent.attrib.items()}
            sides = []
            for name, short, default in zip(("source", "target"), ("srcLang", "trgLang"), languages, strict=True):
                if (side := unit.find(f"{{*}}{name}")) is not None and side.get("state") not in _UNTRANSLATED:
                    code = around.get(f"{name}-language") or around.get(short) or language_of(side) or default
                    sides.append((code, segment_text(side)))
            yield sides

    return _first_of_each(sides_of(units(), languages, path))


def _first_of_each(units: Iterator[list[list[str]]]) -> Iterator[tuple[str, str]]:
    return ((next(filter(None, sources), ""), next(filter(None, targets), "")) for sources, targets in units)


MEMORY_READERS = {"tmx": read_tmx, "xliff": read_xliff}
