"""The `lexicon` commands."""

from pathlib import Path

from moses_plugins import settings
from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands, Parser
from moses_plugins.errors import UserError


def register(commands: Commands) -> None:
    group = common.group(commands, "lexicon", "Build, rank and inject a Wikipedia lexicon.")

    def command(name: str, handler: common.Handler) -> Parser:
        parser = common.command(group, name, handler)
        common.add_languages(parser)
        return parser

    download = command("download", _download)
    download.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    download.add_argument("--one-wiki", metavar="LANG", help="the small download: only this wiki's tables")
    download.add_argument("--abstracts", choices=("none", "articles", "search"), default="none", help="tens of GB")
    download.add_argument("--date", metavar="YYYYMMDD", help="default: the newest complete run")
    download.add_argument("--mirror", metavar="URL", help="a server with the layout of dumps.wikimedia.org")
    download.add_argument("--contact", default="", help="your address, which Wikimedia asks for")
    download.add_argument("--dry-run", action="store_true", help="only list the files and their size")

    extract = command("extract", _extract)
    extract.add_argument("files", nargs="+", metavar="FILE", help="dumps, title lists, glossaries, or a folder of them")
    extract.add_argument(
        "--kind", choices=settings.LIST_KINDS, default="auto", help="of lists: only titles are filtered"
    )
    extract.add_argument("--chinese-script", choices=("simplified", "traditional", "keep"))
    extract.add_argument("--all-redirects", action="store_true", help="not only those that give a title a rival sense")
    extract.add_argument("--rejects", metavar="FILE", help="write what was left out, with the reasons")
    common.add_encoding(extract, "lists")

    rank, inject, annotate, cover = (
        command(name, handler)
        for name, handler in (
            ("rank", _rank),
            ("inject", _inject),
            ("annotate", _annotate),
            ("coverage", _coverage),
        )
    )
    for parser in (rank, inject, annotate, cover):
        parser.add_argument("lexicon", metavar="LEXICON")
    domain = rank.add_mutually_exclusive_group(required=True)
    domain.add_argument("--seeds", metavar="FILE", help="entries that are typical of the domain")
    domain.add_argument("--corpus", metavar="STEM", help="choose seeds from this training corpus")
    rank.add_argument("--tokenized", action="store_true", help="the corpus is tokenized already")
    common.add_encoding(rank, "the seeds or the corpus")
    common.add_method(rank)
    rank.add_argument("--beta", type=settings.number, help="the paper's diffusion factor (default: 0.01)")
    common.add_jobs(rank)
    for parser in (extract, rank):
        parser.add_argument("-o", "--output", required=True, metavar="OUT.tsv")

    for parser in (inject, annotate, cover):
        common.add_corpus(parser)
        parser.add_argument("--lowercase", action="store_true", help="the corpus is lowercased")
        common.add_dictionary(parser)
    for parser in (rank, inject, annotate, cover):
        common.add_list_encoding(parser)
    common.add_cut(inject)
    common.add_cut(annotate)
    inject.add_argument("--max-length", type=settings.positive, default=settings.MAX_SENTENCE_LENGTH, metavar="TOKENS")
    inject.add_argument("-o", "--output", required=True, metavar="STEM")
    cover.add_argument("--test", required=True, metavar="FILE", help="source text, raw or tokenized like the corpus")
    cover.add_argument("--top", nargs="+", type=settings.share_or_count, default=["10%", "50%", "75%", "100%"])


def _download(arguments: Arguments) -> None:
    """Fetch the Wikipedia dumps for a language pair."""
    from tqdm import tqdm

    from moses_plugins.lexicon.download import WIKIMEDIA, DumpServer

    languages = common.languages(arguments)
    if arguments.one_wiki not in (None, *languages):
        raise UserError(f"--one-wiki {arguments.one_wiki} is not of this pair; name {' or '.join(languages)}")
    server = DumpServer(arguments.mirror or WIKIMEDIA, arguments.contact, notify=common.note)
    files = server.plan(languages, one_wiki=arguments.one_wiki, abstracts=arguments.abstracts, date=arguments.date)
    sizes = [(file.size, file.name) for file in files] + [(sum(file.size for file in files), "in all")]
    common.emit(f"{tqdm.format_sizeof(size, 'B'):>8}  {name}" for size, name in sizes)
    for file in () if arguments.dry_run else files:
        with tqdm(desc=file.name, total=file.size, unit="B", unit_scale=True, disable=None) as bar:
            server.fetch(file, arguments.output, lambda done: bar.update(done - bar.n))


def _extract(arguments: Arguments) -> None:
    """Make a filtered lexicon from dumps, title lists or glossaries."""
    from moses_plugins.formats.atomic import refuse_overwriting
    from moses_plugins.formats.entries import write_entries
    from moses_plugins.formats.lines import files_in
    from moses_plugins.lexicon.extract import extract_lexicon

    languages, files = common.languages(arguments), files_in(arguments.files)
    refuse_overwriting(filter(None, [arguments.output, arguments.rejects]), files)
    found = extract_lexicon(
        files,
        languages,
        kind=arguments.kind,
        encoding=arguments.encoding,
        chinese_script=arguments.chinese_script,
        every_redirect=arguments.all_redirects,
        keep_rejects=bool(arguments.rejects),
    )
    if arguments.rejects:
        write_entries(arguments.rejects, found.rejects.entries or [], languages)
    write_entries(arguments.output, found.entries, languages)
    common.note(found.summary())


def _rank(arguments: Arguments) -> None:
    """Order a lexicon by closeness to a domain."""
    from moses_plugins.formats.atomic import refuse_overwriting
    from moses_plugins.formats.entries import write_entries
    from moses_plugins.formats.glossary import read_entries
    from moses_plugins.lexicon.rank import rank_lexicon

    languages = common.languages(arguments)
    corpus = common.corpus(arguments) if arguments.corpus else None
    refuse_overwriting([arguments.output], [arguments.lexicon, *(corpus.paths if corpus else [arguments.seeds])])
    ranked = rank_lexicon(
        common.read_list(arguments.lexicon, arguments),
        languages,
        seeds=None if corpus else read_entries(arguments.seeds, languages, arguments.encoding),
        corpus=corpus,
        tokenized=arguments.tokenized,
        method=arguments.method,
        beta=arguments.beta,
        notify=common.note,
        jobs=arguments.jobs,
    )
    write_entries(arguments.output, ranked, languages)


def _inject(arguments: Arguments) -> None:
    """Add a lexicon's best entries to a corpus as training lines."""
    from moses_plugins.lexicon.inject import cut_lexicon, describe_counts, inject_lexicon

    entries = common.read_list(arguments.lexicon, arguments)
    chosen = cut_lexicon(entries, common.cut(arguments))
    counts = inject_lexicon(
        chosen,
        common.corpus(arguments),
        arguments.output,
        tokenized=arguments.tokenized,
        lowercase=arguments.lowercase,
        dictionary=arguments.dictionary,
        max_length=arguments.max_length,
        protected=[arguments.lexicon],
    )
    common.note(f"{len(chosen)} of {len(entries)} entries pass the cut; {describe_counts(counts)}")


def _tokenizers(
    arguments: Arguments,
) -> tuple[common.LineFunction, common.LineFunction, common.LineFunction]:
    """For the source of entries, for their target, and for the corpus's source side."""
    from moses_plugins.text.tokenize import pair_tokenizers

    source, target = pair_tokenizers(common.languages(arguments), arguments.lowercase, arguments.dictionary)
    return source, target, str if arguments.tokenized else source


def _annotate(arguments: Arguments) -> None:
    """Force entries where training never saw their span: text in, input for `moses -xml-input exclusive` out."""
    from moses_plugins.decoding.pipeline import Pipeline
    from moses_plugins.engines.moses.markup import lexicon_pipeline, moses_input
    from moses_plugins.formats.remembered import remembered
    from moses_plugins.lexicon.inject import cut_lexicon
    from moses_plugins.parallel import map_items

    (source, target, text), corpus = _tokenizers(arguments), common.corpus(arguments)

    def learn() -> Pipeline:
        entries = cut_lexicon(common.read_list(arguments.lexicon, arguments), common.cut(arguments))
        pairs = ((entry.source, entry.target) for entry in entries)
        lexicon = list(map_items(lambda pair: (source(pair[0]), target(pair[1])), pairs))
        return lexicon_pipeline(lexicon, map_items(text, (line for line, _ in corpus)))

    options = {name: value for name, value in vars(arguments).items() if name != "handler"}
    pipeline = remembered(learn, [arguments.lexicon, *corpus.paths], options)
    common.filter_stdin(lambda line: moses_input(pipeline.prepare(text(line))), arguments.encoding, None)


def _coverage(arguments: Arguments) -> None:
    """Count, for each cut, the test set's unknown words that a lexicon supplies."""
    from functools import cache

    from moses_plugins.formats.lines import read_lines
    from moses_plugins.lexicon.inject import cut_lexicon
    from moses_plugins.parallel import map_items
    from moses_plugins.text.coverage import coverage, vocabulary

    source, _, text = _tokenizers(arguments)
    source = cache(source)
    entries = common.read_list(arguments.lexicon, arguments)
    test = [text(line) for line in read_lines(arguments.test, arguments.encoding)]
    known = vocabulary(map_items(text, (line for line, _ in common.corpus(arguments))))
    common.emit(["cut\tentries\tunknown_words\tcovered_words\tcoverage"])
    for top in arguments.top:
        chosen = cut_lexicon(entries, settings.Cut(top))
        found = coverage(test, known, (source(entry.source) for entry in chosen))
        share = found.covered_types / max(found.unknown_types, 1)
        common.emit([f"{top}\t{len(chosen)}\t{found.unknown_types}\t{found.covered_types}\t{share:.1%}"])
