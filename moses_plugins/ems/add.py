"""`ems add` as a function: check the plugins' inputs, then extend the config."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from moses_plugins.decoding.treatments import chosen_treatments
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.extend import Extended, config_languages, extend_config
from moses_plugins.ems.plugins import refuse_unsupported
from moses_plugins.errors import UserError
from moses_plugins.formats.glossary import Notify, read_glossary
from moses_plugins.formats.lines import StrPath
from moses_plugins.lexicon.inject import cut_lexicon
from moses_plugins.settings import (
    LEXICON_INJECTIONS,
    TERM_INJECTIONS,
    Cut,
    Plugins,
    TermScoring,
    TermSelection,
    encoding_name,
    one_of,
)
from moses_plugins.text.tagging import check_taggable
from moses_plugins.toolchain.paths import safe_path


def add_to_config(
    config: StrPath,
    output: StrPath,
    *,
    lexicon: StrPath | None = None,
    cut: Cut | None = None,
    inject: str = "xml",
    terms: bool = False,
    glossary: StrPath | Sequence[StrPath] | None = None,
    switches: Mapping[str, bool] | None = None,
    inject_terms: str | None = None,
    scoring: TermScoring | None = None,
    selection: TermSelection | None = None,
    tokenized: bool = False,
    encoding: str = "utf-8",
    stock_meta: StrPath | None = None,
    notify: Notify | None = None,
) -> Extended:
    """Write a copy of an EMS config with any of a `glossary` or several, extracted `terms` and a `lexicon`.

    `switches` turns the treatments that work by rule, and `reorder`, on or off.
    """
    glossaries = tuple(map(Path, [glossary] if isinstance(glossary, str | Path) else glossary or ()))
    if not (lexicon or terms or glossaries or any((switches or {}).values())):
        raise UserError("there is nothing to add; give --glossary FILE, --lexicon FILE, --terms or --reorder")
    original = EmsConfig.read(config)
    refuse_unsupported(original)
    languages = config_languages(original)
    cut, scoring = cut or Cut(), scoring or TermScoring()
    one_of(*LEXICON_INJECTIONS)(inject)
    markers = bool(terms or glossaries) and one_of(*TERM_INJECTIONS)(inject_terms or scoring.injection) == "markers"
    for path, used in ((lexicon, cut), *((path, Cut()) for path in glossaries)):
        entries = cut_lexicon(read_glossary(path, languages, encoding_name(encoding), notify), used) if path else []
        if path and not any(entry.source and entry.target for entry in entries):
            raise UserError(f"{path}: no entry is left to add; check the file and the cut")
    marked_list = None
    if markers and not terms:
        if len(glossaries) > 1:
            raise UserError("markers take one list; give --glossary once, or drop --inject-terms to enforce them all")
        marked_list, glossaries = glossaries[0], ()
    if terms:
        check_taggable(languages, scoring.tagged)
        source, target = (path and safe_path(path, "rename the tagged file") for path in scoring.tagged)
        scoring = replace(scoring, tagged_source=source, tagged_target=target)

    lists = {"glossary": glossaries, "terms": terms and not markers, "lexicon": lexicon and inject != "lines"}
    plugins = Plugins(
        treatments=chosen_treatments([name for name, used in lists.items() if used], switches or {}, languages),
        glossaries=glossaries,
        lexicon=Path(lexicon) if lexicon else None,
        cut=cut,
        lexicon_lines=bool(lexicon) and inject != "xml",
        scoring=scoring if terms else None,
        selection=selection or TermSelection(),
        markers=markers,
        marked_list=marked_list,
        encoding=encoding,
    )
    if not (plugins.treatments or lexicon or markers):
        raise UserError(f"there is nothing to add, since these treatments do not apply to {'-'.join(languages)}")
    return extend_config(config, output, plugins, tokenized=tokenized, stock_meta=stock_meta)
