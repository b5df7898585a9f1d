"""The `terms` commands."""

from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands


def register(commands: Commands) -> None:
    group = common.group(commands, "terms", "Extract bilingual terms, and mark them for alignment.")
    extract = common.command(group, "extract", _extract)
    common.add_languages(extract)
    common.add_corpus(extract)
    common.add_term_scoring(extract)
    common.add_term_selection(extract)
    extract.add_argument("--alignment", metavar="FILE", help="your own word alignment of the tokenized corpus")
    extract.add_argument("-o", "--output", required=True, metavar="OUT.tsv", help="or OUT.tbx, or OUT.xlsx")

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
    for parser in (extract, monolingual, mark):
        common.add_jobs(parser)
    common.add_encoding(common.command(group, "unmark", _unmark))


def _extract(arguments: Arguments) -> None:
    """Find the bilingual multi-word terms of a parallel corpus."""
    from moses_plugins.formats.atomic import refuse_overwriting
    from moses_plugins.formats.entries import write_entries
    from moses_plugins.terms.extract import extract_terms

    corpus = common.corpus(arguments)
    others = filter(None, [arguments.alignment, arguments.tagged_source, arguments.tagged_target])
    refuse_overwriting([arguments.output], [*corpus.paths, *others])
    terms = extract_terms(
        corpus,
        corpus.languages,
        common.term_scoring(arguments),
        common.term_selection(arguments),
        tokenized=arguments.tokenized,
        alignment=arguments.alignment,
        jobs=arguments.jobs,
    )
    write_entries(arguments.output, terms, corpus.languages)
    common.note(f"{len(terms)} terms")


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
