"""What a reviewer should look at in a translation."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from moses_plugins.decoding.treatments.glossary import Glossary
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.entries import inert_row
from moses_plugins.formats.lines import StrPath, plain_suffix
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.terms import allot

UNKNOWN_WORD, TERM_MISSED, FORBIDDEN_TERM = "unknown word", "glossary term missed", "forbidden term"
VALUE_LOST, EMPTY_TAG, UNMATCHED_TAG = "value lost", "tag left empty", "tag without its partner"


class Finding(NamedTuple):
    problem: str
    detail: str


class Translation(NamedTuple):
    source: str
    text: str
    findings: Sequence[Finding] = ()


class Breach(NamedTuple):
    """The translation of `term` lacks all of `targets`; or, if it `is_forbidden`, has the one."""

    term: str
    targets: list[str]
    is_forbidden: bool

    @property
    def finding(self) -> Finding:
        return Finding(FORBIDDEN_TERM if self.is_forbidden else TERM_MISSED, f"{self.term} = {'; '.join(self.targets)}")


def breaches(glossary: Glossary, source: Sentence, translation: str, has_case: bool) -> Iterator[Breach]:
    """All forms compete for places, so a forbidden target inside an approved one does not count."""
    wanted = [
        Breach(hit.term, entry[kind], kind == "forbidden")
        for hit, entry in glossary.matches(source)
        for kind in ("approved", "forbidden")
        if kind in entry
    ]
    forms = [glossary.forms(it.targets) for it in wanted]
    found = allot(forms, Sentence.from_text(translation, has_case=has_case)) if wanted else {}
    for index, breach in enumerate(wanted):
        if breach.is_forbidden == (index in found):
            yield breach._replace(targets=[found[index].form]) if breach.is_forbidden else breach


def write_review(path: StrPath, flagged: Iterable[tuple[int, Translation]]) -> None:
    """A row for each finding, in TSV or, where the name ends in .xlsx, in a workbook."""
    rows = [["line", "problem", "detail", "source", "translation"]]
    rows += [inert_row([str(number), *it, line.source, line.text]) for number, line in flagged for it in line.findings]
    if plain_suffix(path) == ".xlsx":
        from moses_plugins.formats.workbooks import write_workbook

        write_workbook(path, iter(rows))
    else:
        write_lines(path, map("\t".join, rows))
