"""The Python API: the functions behind the commands. Everything else in the package may change freely.

Each name is loaded on first use, since Numba, SciPy and sacrebleu together take a second to import.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_NAMES = {
    "ems.install": "install_toolchain",
    "errors": "UserError",
    "experiment.extend": "add_to_config",
    "experiment.recipe_file": "read_recipe",
    "experiment.run": "dry_run run_recipe translate",
    "formats.corpus": "Corpus write_corpus",
    "formats.entries": "Entry write_entries",
    "formats.glossary": "read_entries",
    "lexicon.annotate": "annotate",
    "lexicon.download": "DumpServer",
    "lexicon.extract": "extract_lexicon",
    "lexicon.inject": "cut_lexicon inject_lexicon",
    "lexicon.rank": "rank_lexicon",
    "report.compare": "compare",
    "report.html": "html_page",
    "report.results": "Comparison SystemOutput",
    "settings": "Cut TermScoring TermSelection",
    "terms.extract": "extract_terms monolingual_terms score_terms",
    "terms.hints": "hint",
    "terms.markers": "mark_terms project_links unmark",
    "terms.pairs": "select_terms",
    "terms.placeholders": "Masker learn_masker",
    "text.detokenize": "detokenize",
    "text.subwords": "bpe_splitter learn_bpe",
    "text.tokenize": "tokenize",
}

if TYPE_CHECKING:
    from moses_plugins.ems.install import install_toolchain as install_toolchain
    from moses_plugins.errors import UserError as UserError
    from moses_plugins.experiment.extend import add_to_config as add_to_config
    from moses_plugins.experiment.recipe_file import read_recipe as read_recipe
    from moses_plugins.experiment.run import dry_run as dry_run
    from moses_plugins.experiment.run import run_recipe as run_recipe
    from moses_plugins.experiment.run import translate as translate
    from moses_plugins.formats.corpus import Corpus as Corpus
    from moses_plugins.formats.corpus import write_corpus as write_corpus
    from moses_plugins.formats.entries import Entry as Entry
    from moses_plugins.formats.entries import write_entries as write_entries
    from moses_plugins.formats.glossary import read_entries as read_entries
    from moses_plugins.lexicon.annotate import annotate as annotate
    from moses_plugins.lexicon.download import DumpServer as DumpServer
    from moses_plugins.lexicon.extract import extract_lexicon as extract_lexicon
    from moses_plugins.lexicon.inject import cut_lexicon as cut_lexicon
    from moses_plugins.lexicon.inject import inject_lexicon as inject_lexicon
    from moses_plugins.lexicon.rank import rank_lexicon as rank_lexicon
    from moses_plugins.report.compare import compare as compare
    from moses_plugins.report.html import html_page as html_page
    from moses_plugins.report.results import Comparison as Comparison
    from moses_plugins.report.results import SystemOutput as SystemOutput
    from moses_plugins.settings import Cut as Cut
    from moses_plugins.settings import TermScoring as TermScoring
    from moses_plugins.settings import TermSelection as TermSelection
    from moses_plugins.terms.extract import extract_terms as extract_terms
    from moses_plugins.terms.extract import monolingual_terms as monolingual_terms
    from moses_plugins.terms.extract import score_terms as score_terms
    from moses_plugins.terms.hints import hint as hint
    from moses_plugins.terms.markers import mark_terms as mark_terms
    from moses_plugins.terms.markers import project_links as project_links
    from moses_plugins.terms.markers import unmark as unmark
    from moses_plugins.terms.pairs import select_terms as select_terms
    from moses_plugins.terms.placeholders import Masker as Masker
    from moses_plugins.terms.placeholders import learn_masker as learn_masker
    from moses_plugins.text.detokenize import detokenize as detokenize
    from moses_plugins.text.subwords import bpe_splitter as bpe_splitter
    from moses_plugins.text.subwords import learn_bpe as learn_bpe
    from moses_plugins.text.tokenize import tokenize as tokenize
else:
    _MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"moses_plugins.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
