"""TermBase eXchange: versions 2 and 3 in, version 2 out."""

from collections.abc import Iterator
from itertools import product
from xml.sax.saxutils import escape, quoteattr

from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath
from moses_plugins.formats.xmlstream import parallel_records


def read_tbx(path: StrPath, languages: Languages) -> list[tuple[str, str]]:
    """Each source term of a concept with each of its target terms."""
    concepts = parallel_records(
        path,
        languages,
        ("termEntry", "conceptEntry"),
        ("langSet", "langSec"),
        lambda section: ["".join(term.itertext()) for term in section.iter("{*}term")],
    )
    return [pair for sources, targets in concepts for pair in product(sources, targets)]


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
