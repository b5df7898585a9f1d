"""TermBase eXchange: versions 2 and 3 in, version 2 out."""

from collections.abc import Iterator
from itertools import product
from xml.sax.saxutils import escape, quoteattr

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.formats.lines import StrPath
from moses_plugins.formats.xmlstream import xml_records

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def read_tbx(path: StrPath, languages: Languages) -> list[tuple[str, str]]:
    """Each source term of a concept with each of its target terms."""
    pairs: list[tuple[str, str]] = []
    seen: set[str] = set()
    for concept in xml_records(path, "termEntry", "conceptEntry"):
        terms: dict[str, list[str]] = {}
        for section in concept.iter("{*}langSet", "{*}langSec"):
            code = section.get(_LANG) or section.get("lang", "")
            seen.add(code)
            texts = [" ".join("".join(term.itertext()).split()) for term in section.iter("{*}term")]
            for name in {code.lower(), base_language(code)}:
                terms.setdefault(name, []).extend(filter(None, texts))
        sources, targets = (terms.get(code.lower()) or terms.get(base_language(code), []) for code in languages)
        pairs += product(sources, targets)
    if not pairs:
        raise UserError(
            f"{path}: no concept has both {languages[0]} and {languages[1]} terms; "
            f"its languages are: {', '.join(sorted(seen)) or 'none'}"
        )
    return pairs


def write_tbx(path: StrPath, rows: Iterator[list[str]], languages: Languages) -> None:
    """`rows` starts with a header. Columns after the first two become notes."""
    names = next(rows)[2:]

    def lines() -> Iterator[str]:
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield f'<martif type="TBX" xml:lang={quoteattr(languages[0])}>'
        yield "<martifHeader><fileDesc><sourceDesc><p>moses_plugins</p></sourceDesc></fileDesc></martifHeader>"
        yield "<text><body>"
        for number, row in enumerate(rows, 1):
            yield f'<termEntry id="entry{number}">'
            for name, value in zip(names, row[2:], strict=True):
                if value:
                    yield f"  <note>{escape(name)}: {escape(value)}</note>"
            for code, term in zip(languages, row, strict=False):
                yield f"  <langSet xml:lang={quoteattr(code)}><tig><term>{escape(term)}</term></tig></langSet>"
            yield "</termEntry>"
        yield "</body></text></martif>"

    write_lines(path, lines())
