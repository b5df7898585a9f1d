"""The `terms` commands."""

from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands

_RIVALS_SHOWN = 4


def register(commands: Commands) -> None:
    group = common.group(commands, "terms", "Extract bilingual terms, and mark them for alignment.")
    extract = common.command(group, "extract", _extract)
    common.add_languages(extract)
    common.add_corpus(extract)
    common.add_term_scoring(extract)
    common.add_term_selection(extract)
    extract.add_argument("--alignment", metavar="FILE", help="your own word alignment of the tokenized corpus")
    extract.add_argument(
        "--known", action="append", default=[], metavar="FILE", help="leave out what this list settles"
    )
    common.add_list_encoding(extract)
    extract.add_argument("-o", "--output", required=True, metavar="OUT.tsv", help="or OUT.tbx, or OUT.xlsx")

    check = common.command(group, "check", _check)
    check.add_argument("glossary", metavar="GLOSSARY")
    common.add_languages(check)
    common.add_corpus(check)
    common.add_list_encoding(check)
    check.add_argument("-o", "--output", metavar="OUT.tsv", help="or OUT.xlsx (default: stdout)")

    monolingual = common.command(group, "monolingual", _monolingual)
    monolingual.add_argument("-l", "--language", required=True, metavar="LANG")
    monolingual.add_argument("file", metavar="FILE")
    monolingual.add_argument("--tokenized", action="store_true", help="the text is tokenized already")
    monolingual.add_argument("--tagged", metavar="FILE", help="the same text with your own tags")
    common.add_encoding(monolingual)

    mark = common.command(group, "mark", _mark)
    mark.add_argument("terms", metavar="TERMS", help="a term list or a glossary")
    common.add_list_encoding(mark)
    project = common.command(group, "project", _project)
    project.add_argument("alignment", metavar="ALIGNMENT", help="of the marked corpus")
    for parser, output in ((mark, "STEM"), (project, "FILE")):
        common.add_languages(parser)
        common.add_corpus(parser, raw=False)
        parser.add_argument("-o", "--output", required=True, metavar=output)
    for parser in (extract, check, monolingual, mark):
        common.add_jobs(parser)
    common.add_encoding(common.command(group, "unmark", _unmark))


def _extract(arguments: Arguments) -> None:
    """Find the bilingual terms of a parallel corpus."""
    from moses_plugins.formats.atomic import refuse_overwriting
    from moses_plugins.formats.entries import write_entries
    from moses_plugins.formats.lines import plain_suffix
    from moses_plugins.terms.extract import extract_terms
    from moses_plugins.terms.pairs import for_review, unreviewed

    corpus = common.corpus(arguments)
    others = filter(None, [arguments.alignment, arguments.tagged_source, arguments.tagged_target, *arguments.known])
    refuse_overwriting([arguments.output], [*corpus.paths, *others])
    known = [entry for path in arguments.known for entry in common.read_list(path, arguments)]
    terms = extract_terms(
        corpus,
        corpus.languages,
        common.term_scoring(arguments),
        common.term_selection(arguments),
        tokenized=arguments.tokenized,
        alignment=arguments.alignment,
        jobs=arguments.jobs,
    )
    terms = unreviewed(terms, known)
    is_for_review = plain_suffix(arguments.output) in (".xlsx", ".tbx")
    write_entries(arguments.output, for_review(terms) if is_for_review else terms, corpus.languages)
    common.note(f"{len(terms)} terms")


def _check(arguments: Arguments) -> None:
    """Say how often a corpus follows each entry of a glossary, and what it writes instead."""
    from moses_plugins.formats.atomic import refuse_overwriting
    from moses_plugins.formats.entries import Entry, tsv_lines, write_entries
    from moses_plugins.report.conformity import check_glossary
    from moses_plugins.terms.pairs import counted

    corpus, entries = common.corpus(arguments), common.read_list(arguments.glossary, arguments)
    refuse_overwriting(filter(None, [arguments.output]), [*corpus.paths, arguments.glossary])
    rows = [
        Entry(
            it.source,
            "; ".join(it.targets),
            extra={
                **{name: str(getattr(it, name)) for name in ("matches", "followed")},
                "forbidden_uses": str(it.forbidden),
                "instead": counted(it.instead.most_common(_RIVALS_SHOWN)),
            },
        )
        for it in check_glossary(entries, corpus, corpus.languages, tokenized=arguments.tokenized, jobs=arguments.jobs)
    ]
    write_entries(arguments.output, rows, corpus.languages) if arguments.output else common.emit(tsv_lines(rows))


def _monolingual(arguments: Arguments) -> None:
    """List one language's multi-word terms by C-value."""
    from moses_plugins.formats.lines import read_lines
    from moses_plugins.terms.extract import monolingual_terms

    terms = monolingual_terms(
        read_lines(arguments.file, arguments.encoding),
        arguments.language,
        tokenized=arguments.tokenized,
        tagged=arguments.tagged,
        jobs=arguments.jobs,
    )
    common.emit(["term\tc_value\tcount", *(f"{term}\t{value:.4f}\t{count}" for term, value, count in terms)])


def _mark(arguments: Arguments) -> None:
    """Join each term of a tokenized corpus into one token, where its partner is in the other sentence."""
    from moses_plugins.formats.corpus import write_corpus
    from moses_plugins.terms.markers import mark_terms

    corpus = common.corpus(arguments)
    marked = mark_terms(corpus, common.read_list(arguments.terms, arguments, quietly=True), jobs=arguments.jobs)
    write_corpus(arguments.output, corpus.languages, marked, [*corpus.paths, arguments.terms])


def _project(arguments: Arguments) -> None:
    """Carry the word alignment of a marked corpus back to the original tokens."""
    from moses_plugins.formats.atomic import refuse_overwriting, write_lines
    from moses_plugins.terms.markers import project_alignment

    corpus = common.corpus(arguments)
    refuse_overwriting([arguments.output], [*corpus.paths, arguments.alignment])
    write_lines(arguments.output, project_alignment(corpus, arguments.alignment))


def _unmark(arguments: Arguments) -> None:
    """Undo `terms mark`, from stdin to stdout."""
    from moses_plugins.terms.markers import unmark

    common.filter_stdin(unmark, arguments.encoding, 1)
