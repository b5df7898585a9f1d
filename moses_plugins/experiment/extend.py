"""`ems add` as a function: check the plugins' inputs, then extend the config."""

from dataclasses import replace
from pathlib import Path

from moses_plugins.ems.add import Extended, config_languages, extend_config
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.paths import safe_path
from moses_plugins.ems.plugins import LexiconSteps, TermSteps, refuse_unsupported
from moses_plugins.errors import UserError
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import StrPath, content_hash
from moses_plugins.lexicon.inject import cut_lexicon
from moses_plugins.settings import (
    LEXICON_INJECTIONS,
    TERM_INJECTIONS,
    Cut,
    TermScoring,
    TermSelection,
    encoding_name,
    one_of,
)
from moses_plugins.text.tagging import check_taggable


def add_to_config(
    config: StrPath,
    output: StrPath,
    *,
    lexicon: StrPath | None = None,
    cut: Cut | None = None,
    inject: str = "xml",
    terms: bool = False,
    glossary: StrPath | None = None,
    inject_terms: str | None = None,
    scoring: TermScoring | None = None,
    selection: TermSelection | None = None,
    tokenized: bool = False,
    encoding: str = "utf-8",
    stock_meta: StrPath | None = None,
) -> Extended:
    """Write a copy of an EMS config with a `lexicon`, with extracted `terms` or a `glossary`, or both."""
    if not (lexicon or terms or glossary):
        raise UserError("there is nothing to add; give --lexicon FILE, --terms or both")
    original = EmsConfig.read(config)
    refuse_unsupported(original)
    languages = config_languages(original)
    cut, scoring = cut or Cut(), scoring or TermScoring()
    one_of(*LEXICON_INJECTIONS)(inject)
    inject_terms = one_of(*TERM_INJECTIONS)(inject_terms or scoring.injection)
    reading = f"--list-encoding {encoding_name(encoding)}"
    for path, used in ((lexicon, cut), (glossary, Cut())):
        if path and not any(
            it.source and it.target for it in cut_lexicon(read_entries(path, languages, encoding), used)
        ):
            raise UserError(f"{path}: no entry is left to add; check the file and the cut")

    lexicon_steps = term_steps = None
    if lexicon:
        options = f"{cut.options()} {reading} --fingerprint {content_hash(lexicon)[:16]}"
        lexicon_steps = LexiconSteps(Path(lexicon), options, inject)
    if glossary:
        term_steps = TermSteps(inject_terms, reading=reading, glossary=Path(glossary))
    elif terms:
        check_taggable(languages, scoring.tagged)
        source, target = (path and safe_path(path, "rename the tagged file") for path in scoring.tagged)
        options = replace(scoring, tagged_source=source, tagged_target=target).options()
        if tagged := [path for path in (source, target) if path]:
            options += f" --fingerprint {content_hash(*tagged)[:16]}"
        term_steps = TermSteps(inject_terms, options, (selection or TermSelection()).options())
    return extend_config(
        config, output, lexicon=lexicon_steps, terms=term_steps, tokenized=tokenized, stock_meta=stock_meta
    )
