"""The Python API: the functions behind the commands. Everything else in the package may change freely."""

from moses_plugins.ems.install import install_toolchain
from moses_plugins.errors import UserError
from moses_plugins.experiment.extend import add_to_config
from moses_plugins.experiment.recipe import read_recipe
from moses_plugins.experiment.run import dry_run, run_recipe, translate
from moses_plugins.formats.corpus import Corpus, write_corpus
from moses_plugins.formats.entries import Entry, write_entries
from moses_plugins.formats.glossary import read_entries
from moses_plugins.lexicon.annotate import annotate
from moses_plugins.lexicon.download import DumpServer
from moses_plugins.lexicon.extract import extract_lexicon
from moses_plugins.lexicon.inject import cut_lexicon, inject_lexicon
from moses_plugins.lexicon.rank import rank_lexicon
from moses_plugins.report.compare import compare
from moses_plugins.report.html import html_page
from moses_plugins.report.results import Comparison, SystemOutput
from moses_plugins.settings import Cut, TermScoring, TermSelection
from moses_plugins.terms.extract import extract_terms, monolingual_terms, score_terms
from moses_plugins.terms.hints import hint
from moses_plugins.terms.markers import mark_terms, project_links, unmark
from moses_plugins.terms.pairs import select_terms
from moses_plugins.terms.placeholders import Masker, learn_masker
from moses_plugins.text.detokenize import detokenize
from moses_plugins.text.subwords import bpe_splitter, learn_bpe
from moses_plugins.text.tokenize import tokenize

__all__ = [
    "Comparison",
    "Corpus",
    "Cut",
    "DumpServer",
    "Entry",
    "Masker",
    "SystemOutput",
    "TermScoring",
    "TermSelection",
    "UserError",
    "add_to_config",
    "annotate",
    "bpe_splitter",
    "compare",
    "cut_lexicon",
    "detokenize",
    "dry_run",
    "extract_lexicon",
    "extract_terms",
    "hint",
    "html_page",
    "inject_lexicon",
    "install_toolchain",
    "learn_bpe",
    "learn_masker",
    "mark_terms",
    "monolingual_terms",
    "project_links",
    "rank_lexicon",
    "read_entries",
    "read_recipe",
    "run_recipe",
    "score_terms",
    "select_terms",
    "tokenize",
    "translate",
    "unmark",
    "write_corpus",
    "write_entries",
]
