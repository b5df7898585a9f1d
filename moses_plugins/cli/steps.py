"""The commands that EMS steps call. Their messages quote no text, which could hold one of EMS's crash words."""

import argparse

from moses_plugins import settings
from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands, Parser
from moses_plugins.errors import UserError


def register(commands: Commands) -> None:
    group = common.group(commands, "step", "What the EMS steps call; see ems_templates/plugins.meta.")

    def step(name: str, handler: common.Handler, *paths: str) -> Parser:
        parser = common.command(group, name, handler)
        common.add_languages(parser)
        for path in paths:
            parser.add_argument(path)
        parser.add_argument("--fingerprint", help="ignored; a new value makes EMS repeat the step")
        return parser

    # The argument order is that of EMS's pre-tok-clean hook.
    lines = common.command(group, "lexicon-lines", _lexicon_lines)
    for name in ("lexicon", "source", "target", "output"):
        lines.add_argument(name)
    lines.add_argument("retained", nargs="?", help=argparse.SUPPRESS)
    lines.add_argument("--fingerprint", help="ignored; a new value makes EMS repeat the step")
    common.add_cut(lines)
    common.add_list_encoding(lines)

    add = step("add-lines", _add_lines, "corpus", "lines", "output")
    add.add_argument("--max-length", type=settings.positive, required=True)
    step("annotate", _annotate, "input", "lines", "corpus", "output")
    common.add_term_scoring(step("score-terms", _score_terms, "corpus", "output"))
    common.add_term_selection(step("select-terms", _select_terms, "scored", "output"))
    bleu = common.command(group, "bleu", _bleu)
    bleu.add_argument("-l", "--language", required=True)
    bleu.add_argument("reference")
    # EMS appends a reference of its own, which in Moses 4.0 is the tokenized one.
    bleu.add_argument("appended", nargs="?", help=argparse.SUPPRESS)


def _lexicon_lines(arguments: Arguments) -> None:
    """Write a lexicon's cut as a raw corpus."""
    from moses_plugins.formats.corpus import write_corpus
    from moses_plugins.lexicon.inject import cut_lexicon

    entries = cut_lexicon(common.read_list(arguments.lexicon, arguments), common.cut(arguments))
    pairs = ((entry.source, entry.target) for entry in entries)
    write_corpus(arguments.output, common.languages(arguments), pairs, [arguments.lexicon])


def _add_lines(arguments: Arguments) -> None:
    """Append preprocessed entries to the training corpus."""
    from collections import Counter
    from itertools import chain

    from moses_plugins.formats.corpus import Corpus, write_corpus
    from moses_plugins.lexicon.inject import describe_counts, trainable

    languages = common.languages(arguments)
    corpus = Corpus(arguments.corpus, languages)
    counts: Counter[str] = Counter()
    lines = trainable(Corpus(arguments.lines, languages), arguments.max_length, counts)
    write_corpus(arguments.output, languages, chain(corpus, lines), corpus.paths)
    common.note(describe_counts(counts))


def _annotate(arguments: Arguments) -> None:
    """Add XML markup for the entries whose source is not in the training corpus."""
    from moses_plugins.formats.atomic import write_lines
    from moses_plugins.formats.corpus import Corpus
    from moses_plugins.formats.lines import read_lines
    from moses_plugins.lexicon.annotate import annotate

    languages = common.languages(arguments)
    training = (source for source, _ in Corpus(arguments.corpus, languages))
    lines = annotate(list(read_lines(arguments.input)), Corpus(arguments.lines, languages), training)
    write_lines(arguments.output, lines)


def _score_terms(arguments: Arguments) -> None:
    """Find and score every candidate pair, once for all thresholds."""
    from moses_plugins.formats.corpus import Corpus
    from moses_plugins.terms.extract import score_terms
    from moses_plugins.terms.pairs import write_pairs

    languages = common.languages(arguments)
    corpus = Corpus(arguments.corpus, languages)
    write_pairs(arguments.output, score_terms(corpus, languages, common.term_scoring(arguments), tokenized=True))


def _select_terms(arguments: Arguments) -> None:
    """Apply the threshold and the filters."""
    from moses_plugins.formats.entries import write_entries
    from moses_plugins.terms.pairs import read_pairs, select_terms

    languages = common.languages(arguments)
    terms = select_terms(read_pairs(arguments.scored), languages, common.term_selection(arguments))
    write_entries(arguments.output, terms, languages)
    common.note(f"{len(terms)} terms")


def _bleu(arguments: Arguments) -> None:
    """Score stdin, normalized like the reference, in the form that EMS's report reads."""
    from moses_plugins.formats.lines import read_lines
    from moses_plugins.report.metrics import bleu_metric, scoring_form

    reference = [scoring_form(line, arguments.language) for line in read_lines(arguments.reference)]
    output = [scoring_form(line, arguments.language) for batch in common.stdin_batches("utf-8") for line in batch]
    if len(output) != len(reference):
        raise UserError(f"the output has {len(output)} lines but {arguments.reference} has {len(reference)}")
    score = bleu_metric(arguments.language).corpus_score(output, [reference])
    common.emit([f"BLEU = {score.score:.2f}, ratio={score.ratio:.3f}, tokens={score.sys_len}"])
