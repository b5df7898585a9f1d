"""The `reorder` commands."""

from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands


def register(commands: Commands) -> None:
    group = common.group(commands, "reorder", "Put the source into the target's word order.")
    train = common.command(group, "train", _train)
    common.add_languages(train)
    common.add_corpus(train)
    train.add_argument("--alignment", metavar="FILE", help="your own word alignment of the tokenized corpus")
    train.add_argument("--keep", action="append", default=[], metavar="FILE", help="a list whose terms move whole")
    common.add_list_encoding(train)
    train.add_argument("-o", "--output", required=True, metavar="MODEL")
    apply = common.command(group, "apply", _apply)
    apply.add_argument("model", metavar="MODEL")
    common.add_encoding(apply)
    for parser in (train, apply):
        common.add_jobs(parser)


def _train(arguments: Arguments) -> None:
    """Learn the target's word order from a parallel corpus."""
    from moses_plugins.formats.atomic import refuse_overwriting
    from moses_plugins.reorder.training import learn_reorderer

    corpus = common.corpus(arguments)
    refuse_overwriting([arguments.output], [*corpus.paths, *filter(None, [arguments.alignment]), *arguments.keep])
    kept = [entry.source for path in arguments.keep for entry in common.read_list(path, arguments)]
    reorderer = learn_reorderer(
        corpus, corpus.languages, tokenized=arguments.tokenized, alignment=arguments.alignment, jobs=arguments.jobs
    )
    reorderer.keeping(kept).write(arguments.output)
    common.note(str(reorderer.agreement))


def _apply(arguments: Arguments) -> None:
    """Reorder tokenized lines, from stdin to stdout."""
    from moses_plugins.reorder.markup import reorder_line
    from moses_plugins.reorder.model import read_reorderer

    reorderer = read_reorderer(arguments.model)
    common.filter_stdin(lambda line: reorder_line(reorderer, line), arguments.encoding, arguments.jobs)
