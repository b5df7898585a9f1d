"""The commands that EMS steps call. Their messages quote no text, which could hold one of EMS's crash words."""

import argparse

from moses_plugins import settings
from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands, Parser
from moses_plugins.decoding.treatments import REORDER, TREATMENTS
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
    common.add_term_scoring(step("score-terms", _score_terms, "corpus", "output"))
    common.add_term_selection(step("select-terms", _select_terms, "scored", "output"))
    step("anchor", _anchor, "alignment", "scored", "output")
    masker = step("learn-masker", _learn_masker, "corpus", "output")
    masker.add_argument("--glossary", action="append", default=[])
    step("reorder-corpus", _reorder_corpus, "corpus", "pipeline", "output")
    step("restore-alignment", _restore_alignment, "alignment", "reordered", "output")
    mask = step("mask-corpus", _mask_corpus, "corpus", "alignment", "output", "output_alignment")
    for name in ("--masker", "--reordered"):
        mask.add_argument(name, nargs="?")
    step("mask-text", _mask_text, "text", "corpus", "masked", "output")
    learn = step("learn-pipeline", _learn_pipeline, "corpus", "output")
    for name in ("--masker", "--terms", "--lexicon", "--reorderer"):
        learn.add_argument(name, nargs="?")
    for parser in (masker, learn):
        common.add_list_encoding(parser)
        parser.add_argument("--treatments", required=True, type=_treatments)
    prepare, finish = common.command(group, "prepare", _prepare), common.command(group, "finish", _finish)
    for parser, paths in ((prepare, ("input", "pipeline", "output")), (finish, ("translation", "prepared", "output"))):
        for path in paths:
            parser.add_argument(path)
    prepare.add_argument("--original", nargs="?")
    start = common.command(group, "choose-start", _choose_start)
    start.add_argument("--seed", type=settings.whole_number, required=True)
    for name in ("config", "input", "reference", "output"):
        start.add_argument(name)
    start.add_argument("decoder", nargs=argparse.REMAINDER, help="its command")
    bleu = common.command(group, "bleu", _bleu)
    bleu.add_argument("-l", "--language", required=True)
    bleu.add_argument("reference")
    bleu.add_argument("--pieces-of", nargs=2, metavar=("SOURCE", "LANG"), help="that were translated, not its lines")
    # EMS appends a reference of its own, which in Moses 4.0 is the tokenized one.
    bleu.add_argument("appended", nargs="?", help=argparse.SUPPRESS)


def _treatments(text: str) -> list[str]:
    return [settings.one_of(*TREATMENTS, REORDER)(name) for name in text.split(",")]


def _lexicon_lines(arguments: Arguments) -> None:
    """Write a lexicon's cut as a raw corpus."""
    from moses_plugins.formats.corpus import write_corpus
    from moses_plugins.lexicon.inject import cut_lexicon

    entries = cut_lexicon(common.read_list(arguments.lexicon, arguments, quietly=True), common.cut(arguments))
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


def _score_terms(arguments: Arguments) -> None:
    """Find and score every candidate pair, once for all thresholds. OUTPUT.anchors gets the sure word links."""
    from moses_plugins.alignment.links import format_links
    from moses_plugins.formats.atomic import write_lines
    from moses_plugins.formats.corpus import Corpus
    from moses_plugins.terms.extract import score_and_anchor
    from moses_plugins.terms.pairs import write_pairs

    corpus = Corpus(arguments.corpus, common.languages(arguments))
    pairs, anchors = score_and_anchor(corpus, corpus.languages, common.term_scoring(arguments))
    write_lines(f"{arguments.output}.anchors", map(format_links, anchors))
    write_pairs(arguments.output, pairs)


def _select_terms(arguments: Arguments) -> None:
    """Apply the threshold and the filters."""
    from moses_plugins.formats.entries import write_entries
    from moses_plugins.terms.pairs import read_pairs, select_terms

    languages = common.languages(arguments)
    terms = select_terms(read_pairs(arguments.scored), languages, common.term_selection(arguments), single_words=False)
    write_entries(arguments.output, terms, languages)
    common.note(f"{len(terms)} terms")


def _anchor(arguments: Arguments) -> None:
    """Correct a word alignment with the anchors of `score-terms`."""
    from moses_plugins.alignment.links import anchored_lines
    from moses_plugins.formats.atomic import write_lines
    from moses_plugins.formats.lines import read_lines

    anchors = read_lines(f"{arguments.scored}.anchors")
    write_lines(arguments.output, anchored_lines(read_lines(arguments.alignment), anchors))


def _learn_masker(arguments: Arguments) -> None:
    """Learn the treatments that put symbols into the training corpus."""
    from moses_plugins.decoding.files import write_pipeline
    from moses_plugins.decoding.masking import Masker
    from moses_plugins.decoding.pipeline import Pipeline
    from moses_plugins.decoding.treatment import Material
    from moses_plugins.formats.corpus import Corpus

    languages = common.languages(arguments)
    glossaries = [common.read_list(path, arguments, quietly=True) for path in arguments.glossary]
    material = Material(Corpus(arguments.corpus, languages), languages, glossaries)
    write_pipeline(arguments.output, Pipeline(Masker.learn(material, arguments.treatments)))


def _reorder_corpus(arguments: Arguments) -> None:
    """Reorder the corpus for the aligner. OUTPUT.order says how."""
    from moses_plugins.decoding.files import read_pipeline, write_reordered_corpus
    from moses_plugins.formats.corpus import Corpus

    corpus = Corpus(arguments.corpus, common.languages(arguments))
    write_reordered_corpus(read_pipeline(arguments.pipeline), corpus, arguments.output)


def _restore_alignment(arguments: Arguments) -> None:
    """Carry the alignment of a reordered corpus back to the written order, in which spans are found."""
    from moses_plugins.decoding.files import restored_alignment
    from moses_plugins.formats.atomic import write_lines

    write_lines(arguments.output, restored_alignment(arguments.alignment, arguments.reordered))


def _mask_corpus(arguments: Arguments) -> None:
    """Give an aligned corpus the symbols and the order that the input will have."""
    from moses_plugins.decoding.files import read_orders, read_pipeline, write_masked_corpus
    from moses_plugins.decoding.masking import Masker
    from moses_plugins.formats.corpus import Corpus

    corpus = Corpus(arguments.corpus, common.languages(arguments))
    masker = read_pipeline(arguments.masker).masker if arguments.masker else Masker(corpus.languages)
    orders = read_orders(arguments.reordered) if arguments.reordered else ()
    write_masked_corpus(masker, corpus, arguments.alignment, orders, arguments.output, arguments.output_alignment)


def _mask_text(arguments: Arguments) -> None:
    """Put the same placeholders into the text of a language model."""
    from moses_plugins.decoding.target_text import mask_text
    from moses_plugins.formats.atomic import write_lines
    from moses_plugins.formats.corpus import Corpus
    from moses_plugins.formats.lines import read_lines

    corpus, masked = (Corpus(stem, common.languages(arguments)) for stem in (arguments.corpus, arguments.masked))
    write_lines(arguments.output, mask_text(read_lines(arguments.text), corpus, masked))


def _learn_pipeline(arguments: Arguments) -> None:
    """Learn the treatments that leave training alone, and store them with the masker and the word order."""
    from moses_plugins.decoding.files import read_pipeline, write_pipeline
    from moses_plugins.decoding.pipeline import Pipeline
    from moses_plugins.decoding.treatment import Material
    from moses_plugins.formats.corpus import Corpus

    languages = common.languages(arguments)
    material = Material(
        Corpus(arguments.corpus, languages),
        languages,
        terms=common.read_list(arguments.terms, arguments, quietly=True) if arguments.terms else (),
        lexicon=Corpus(arguments.lexicon, languages) if arguments.lexicon else (),
    )
    masker, reorderer = read_pipeline(arguments.masker).masker if arguments.masker else None, None
    if arguments.reorderer:
        from moses_plugins.reorder.model import read_reorderer

        reorderer = read_reorderer(arguments.reorderer)
    write_pipeline(arguments.output, Pipeline.learn(material, arguments.treatments, masker, reorderer))


def _prepare(arguments: Arguments) -> None:
    """Write the decoder's input, and beside it what `finish` needs."""
    from moses_plugins.decoding.files import read_pipeline, write_demands
    from moses_plugins.engines.moses.markup import moses_input
    from moses_plugins.formats.atomic import write_lines
    from moses_plugins.formats.lines import read_lines

    originals = read_lines(arguments.original) if arguments.original else ()
    prepared = list(read_pipeline(arguments.pipeline).prepare_all(read_lines(arguments.input), originals))
    write_demands(arguments.output, prepared)
    write_lines(arguments.output, map(moses_input, prepared))


def _finish(arguments: Arguments) -> None:
    """Write the terms and values of a detokenized translation as they were given."""
    from moses_plugins.decoding.files import finished_lines
    from moses_plugins.formats.atomic import write_lines

    write_lines(arguments.output, finished_lines(arguments.translation, arguments.prepared))


def _choose_start(arguments: Arguments) -> None:
    """Write a moses.ini for tuning to start from: varied by the seed, and with output of the right length."""
    from moses_plugins.ems.start import write_start

    write_start(
        arguments.config, arguments.input, arguments.reference, arguments.output, arguments.seed, arguments.decoder
    )


def _bleu(arguments: Arguments) -> None:
    """Score stdin against the raw reference, in the form that EMS's report reads."""
    from moses_plugins.formats.lines import read_lines
    from moses_plugins.report.metrics import bleu_metric
    from moses_plugins.text.pieces import lines_again

    reference = list(read_lines(arguments.reference))
    output = [line for batch in common.stdin_batches("utf-8") for line in batch]
    if arguments.pieces_of:
        source, language = arguments.pieces_of
        output = list(lines_again(read_lines(source), output, (language, arguments.language)))
    if len(output) != len(reference):
        raise UserError(f"the output has {len(output)} lines but {arguments.reference} has {len(reference)}")
    score = bleu_metric(arguments.language).corpus_score(output, [reference])
    common.emit([f"BLEU = {score.score:.2f}, ratio={score.ratio:.3f}, tokens={score.sys_len}"])
