"""tokenize, detokenize and bpe."""

from moses_plugins import settings
from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands
from moses_plugins.errors import UserError


def register(commands: Commands) -> None:
    tokenize = common.command(commands, "tokenize", _tokenize)
    detokenize = common.command(commands, "detokenize", _detokenize)
    for parser in (tokenize, detokenize):
        parser.add_argument("-l", "--language", required=True, metavar="LANG", help="such as ja, zh or en")
    tokenize.add_argument("--side", choices=settings.SIDES, help="for a system: variant spellings become one")
    tokenize.add_argument("--lowercase", action="store_true")
    tokenize.add_argument("--no-escape", action="store_true", help="leave Moses' reserved characters as they are")
    common.add_dictionary(tokenize)

    bpe = common.command(commands, "bpe", _bpe)
    bpe.add_argument("-model", "--model", required=True, help="the file of merges")
    bpe.add_argument("-train", "--train", action="store_true", help="learn the model from -corpus")
    bpe.add_argument("-corpus", "--corpus", metavar="FILE", help="tokenized text")
    bpe.add_argument("--merges", type=settings.positive, default=10_000, metavar="N", help="default: 10000")
    bpe.add_argument("--keep", metavar="FILE", help="terms to leave whole: one on a line, or a term list")
    for parser in (tokenize, detokenize, bpe):
        common.add_encoding(parser)
        common.add_jobs(parser)


def _tokenize(arguments: Arguments) -> None:
    """Segment and escape text so that detokenize can restore it, from stdin to stdout."""
    from moses_plugins.text.tokenize import tokenizer

    function = tokenizer(
        arguments.language,
        side=arguments.side,
        lowercase=arguments.lowercase,
        escaped=not arguments.no_escape,
        dictionary=arguments.dictionary,
    )
    common.filter_stdin(function, arguments.encoding, arguments.jobs)


def _detokenize(arguments: Arguments) -> None:
    """Turn tokens into finished text, from stdin to stdout."""
    from moses_plugins.text.detokenize import detokenizer

    common.filter_stdin(detokenizer(arguments.language), arguments.encoding, arguments.jobs)


def _bpe(arguments: Arguments) -> None:
    """Learn or apply subwords, as an EMS splitter."""
    from moses_plugins.formats.atomic import refuse_overwriting, write_text
    from moses_plugins.formats.glossary import read_phrases
    from moses_plugins.formats.lines import read_lines
    from moses_plugins.text.subwords import bpe_splitter, learn_bpe

    if not arguments.train:
        keep = read_phrases(arguments.keep) if arguments.keep else ()
        common.filter_stdin(bpe_splitter(arguments.model, keep), arguments.encoding, arguments.jobs)
    elif arguments.corpus:
        refuse_overwriting([arguments.model], [arguments.corpus])
        write_text(arguments.model, learn_bpe(read_lines(arguments.corpus, arguments.encoding), arguments.merges))
    else:
        raise UserError("-train needs text to learn from; add -corpus FILE")
