"""The `ems` commands."""

import argparse
from pathlib import Path

from moses_plugins import settings
from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands
from moses_plugins.decoding.treatments import RULES, SWITCHES


def register(commands: Commands) -> None:
    group = common.group(commands, "ems", "Put the plugins into EMS configs.")
    add = common.command(group, "add", _add)
    meta = common.command(group, "meta", _meta)
    for parser, output in ((add, "NEW"), (meta, "META")):
        parser.add_argument("config", metavar="CONFIG")
        parser.add_argument("--meta", metavar="FILE", help="your experiment.meta, if it is not Moses' own")
        parser.add_argument("-o", "--output", required=True, metavar=output)
    add.add_argument("--lexicon", type=Path, metavar="FILE", help="offer its entries where training lacks their words")
    add.add_argument(
        "--inject",
        choices=settings.LEXICON_INJECTIONS,
        default="xml",
        help="the lexicon: for decoding (default), training or both",
    )
    add.add_argument("--tokenized", action="store_true", help="the entries are tokenized like the corpus already")
    common.add_cut(add)
    add.add_argument("--terms", action="store_true", help="extract terms from the corpus and use them")
    add.add_argument(
        "--glossary", action="append", metavar="FILE", help="enforce these terms; of several, the first wins"
    )
    for name, summary in SWITCHES.items():
        help_text = f"{summary} (default: with --glossary or --terms)" if name in RULES else summary
        add.add_argument(f"--{name.replace('_', '-')}", action=argparse.BooleanOptionalAction, help=help_text)
    add.add_argument(
        "--inject-terms", choices=settings.TERM_INJECTIONS, help="default: xml, or markers for --method paper"
    )
    common.add_term_scoring(add)
    common.add_term_selection(add)
    add.add_argument("--encoding", default="utf-8", help="of the lexicon and the glossary (default: utf-8)")

    template = common.command(group, "template", _template)
    template.add_argument("name", help="baseline, lexicon, terms, both, bpe or recaser")


def _add(arguments: Arguments) -> None:
    """Write a copy of an EMS config with the plugins, and print the command that runs it."""
    from moses_plugins.ems.add import add_to_config

    extended = add_to_config(
        arguments.config,
        arguments.output,
        lexicon=arguments.lexicon,
        cut=common.cut(arguments),
        inject=arguments.inject,
        terms=arguments.terms,
        glossary=arguments.glossary,
        switches={name: is_on for name in SWITCHES if (is_on := getattr(arguments, name)) is not None},
        inject_terms=arguments.inject_terms,
        scoring=common.term_scoring(arguments),
        selection=common.term_selection(arguments),
        tokenized=arguments.tokenized,
        encoding=arguments.encoding,
        stock_meta=arguments.meta,
        notify=common.note,
    )
    if extended.missing_paths:
        common.note(f"warning: EMS will stop until these name something on disk: {', '.join(extended.missing_paths)}")
    common.emit([extended.command])


def _meta(arguments: Arguments) -> None:
    """Write the step list for a config that uses our steps, and print the command that runs it."""
    from moses_plugins.ems.config import EmsConfig
    from moses_plugins.ems.extend import ems_command, read_stock_meta
    from moses_plugins.formats.atomic import refuse_overwriting, write_text

    config = EmsConfig.read(arguments.config)
    stock = read_stock_meta(config, arguments.meta)
    refuse_overwriting([arguments.output], [arguments.config, stock.name])
    write_text(arguments.output, str(stock.with_plugins(config)))
    common.emit([ems_command(config, Path(arguments.config).absolute(), Path(arguments.output).absolute())])


def _template(arguments: Arguments) -> None:
    """Print a complete, commented config."""
    from moses_plugins.ems.templates import TEMPLATES, template_text

    common.emit(template_text(f"config.{settings.one_of(*TEMPLATES)(arguments.name)}").splitlines())
