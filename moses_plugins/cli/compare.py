"""The `compare` command, and how any comparison is printed."""

import os
from typing import TYPE_CHECKING

from moses_plugins import settings
from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands, Parser

if TYPE_CHECKING:
    from moses_plugins.report.results import Background, Comparison


def register(commands: Commands) -> None:
    parser = common.command(commands, "compare", _compare)
    parser.add_argument("-l", "--language", required=True, metavar="LANG", help="of the outputs")
    parser.add_argument("-r", "--reference", action="append", default=[], metavar="REF", help="may be repeated")
    parser.add_argument(
        "systems",
        nargs="+",
        metavar="SYSTEM",
        help="the baseline first; each is FILE, or [NAME=]RUN1,RUN2,...",
    )
    parser.add_argument("--metrics", default="bleu,chrf,ribes", help="of bleu, chrf, ribes and ter, with commas")
    parser.add_argument("--ter", action="store_true", help="add TER")
    parser.add_argument("--normalize", action="store_true", help="ignore the width of characters")
    parser.add_argument("--lowercase", action="store_true")
    parser.add_argument("--resamples", type=settings.positive, default=1000, metavar="N")
    parser.add_argument("--seed", type=settings.whole_number, default=1)
    causes = parser.add_argument_group("to explain the scores")
    causes.add_argument("--source", metavar="FILE", help="the text that was translated")
    causes.add_argument("-s", "--source-language", metavar="LANG")
    causes.add_argument(
        "--glossary", action="append", default=[], metavar="FILE", help="for the obeyed rate, which needs no reference"
    )
    causes.add_argument("--terms", action="append", default=[], metavar="FILE", help="known terms, for term accuracy")
    causes.add_argument("--train", metavar="FILE", help="the raw source side of training, for unknown words")
    causes.add_argument("--lexicon", metavar="FILE", help="the entries that the other systems had, for coverage")
    add_formats(parser)
    parser.add_argument("--html", metavar="FILE", help="also write a page that needs no network")
    common.add_encoding(parser, "all files")
    common.add_jobs(parser)


def add_formats(parser: Parser) -> None:
    formats = parser.add_mutually_exclusive_group()
    for name in ("json", "markdown", "latex"):
        formats.add_argument(f"--{name}", action="store_const", const=name, dest="format", help="instead of the table")


def print_comparison(comparison: Comparison, form: str | None) -> None:
    import json

    from moses_plugins.report import tables

    if form == "json":
        common.emit([json.dumps(comparison.as_json(), ensure_ascii=False, indent=2)])
    else:
        writers = {
            None: tables.terminal_table,
            "markdown": tables.markdown_table,
            "latex": tables.latex_table,
        }
        common.emit(writers[form](comparison))


def _named_runs(argument: str) -> tuple[str, list[str]]:
    if os.path.exists(argument):
        return "", [argument]
    name, _, files = argument.rpartition("=") if not os.path.exists(argument.split(",")[0]) else ("", "", argument)
    return name, files.split(",")


def _compare(arguments: Arguments) -> None:
    """Say whether systems differ from a baseline, and why."""
    import hashlib

    from moses_plugins.errors import UserError
    from moses_plugins.formats.atomic import refuse_overwriting, write_text
    from moses_plugins.formats.corpus import read_parallel
    from moses_plugins.formats.glossary import read_glossary
    from moses_plugins.formats.names import short_names
    from moses_plugins.report.compare import compare
    from moses_plugins.report.results import SystemOutput

    if not arguments.reference and (arguments.html or not arguments.glossary):
        raise UserError(
            "scores and the page need a reference; add -r REF, or ask only for the obeyed rate of --glossary"
        )
    lists = [*arguments.glossary, *arguments.terms, *filter(None, [arguments.lexicon])]
    if (lists or arguments.train) and not (arguments.source and arguments.source_language):
        raise UserError("terms and unknown words are looked for in the source; add --source FILE and -s LANG")
    systems = [_named_runs(argument) for argument in arguments.systems]
    paths = [
        *arguments.reference,
        *(path for _, runs in systems for path in runs),
        *filter(None, [arguments.source]),
    ]
    paths = list(dict.fromkeys(paths))
    names = short_names(paths)
    refuse_overwriting(filter(None, [arguments.html]), [*paths, *lists, *filter(None, [arguments.train])])
    rows = list(read_parallel(paths, arguments.encoding))
    texts = {path: [row[index] for row in rows] for index, path in enumerate(paths)}
    known = {
        path: read_glossary(path, (arguments.source_language, arguments.language), arguments.encoding, common.note)
        for path in lists
    }
    plain, augmented, unseen = _backgrounds(
        arguments, texts.get(arguments.source, []), [it.source for it in known.get(arguments.lexicon, [])]
    )
    layers = arguments.glossary
    comparison = compare(
        [texts[path] for path in arguments.reference],
        [
            SystemOutput(name or names[runs[0]], [texts[path] for path in runs], augmented if index else plain)
            for index, (name, runs) in enumerate(systems)
        ],
        arguments.language,
        metrics=arguments.metrics.lower().split(",") + ["ter"] * arguments.ter,
        sources=texts.get(arguments.source),
        terms=[entry for entries in known.values() for entry in entries] or None,
        glossaries={" + ".join(map(os.path.basename, layers)): [known[path] for path in layers]} if layers else None,
        source_language=arguments.source_language,
        unseen_words=unseen,
        normalize=arguments.normalize,
        lowercase=arguments.lowercase,
        resamples=arguments.resamples,
        seed=arguments.seed,
        jobs=arguments.jobs,
    )
    # Of the lines as read, since a file may be a pipe. For a plain UTF-8 file this is sha256sum's figure.
    comparison.inputs = {
        names[path]: hashlib.sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest()
        for path, lines in texts.items()
    }
    if arguments.html:
        from moses_plugins.report.html import html_page

        write_text(arguments.html, html_page(comparison))
    print_comparison(comparison, arguments.format)


def _backgrounds(
    arguments: Arguments, sources: list[str], lexicon: list[str]
) -> tuple[Background, Background, list[list[str]]]:
    """Of the baseline and of the other systems, and each line's unseen words."""
    from moses_plugins.formats.lines import read_lines
    from moses_plugins.report.results import Background
    from moses_plugins.text.coverage import coverage, unseen_words, vocabulary
    from moses_plugins.text.tokenize import tokenize

    if not arguments.train:
        return Background(), Background(), []
    test, training, entries = (
        tokenize(lines, arguments.source_language, side="source", lowercase=True, jobs=arguments.jobs)
        for lines in (sources, read_lines(arguments.train, arguments.encoding), lexicon)
    )
    known, lines = vocabulary(training), list(test)
    augmented = Background(entries=len(lexicon) or None, coverage=coverage(lines, known, entries))
    return Background(coverage=coverage(lines, known)), augmented, unseen_words(lines, known)
