"""The settings that switch our steps on in a config."""

import re
from dataclasses import dataclass
from pathlib import Path

from moses_plugins import __version__
from moses_plugins.ems.config import EmsConfig
from moses_plugins.errors import UserError

_LEXICON_CORPUS = "CORPUS:plugin-lexicon"
_PREPROCESSORS = [
    f"{side}-{tool}" for tool in ("tokenizer", "truecaser", "lowercaser", "splitter") for side in ("input", "output")
]
_UNSUPPORTED = {
    "input-factors output-factors": "factored models are not supported, since entries and terms have no factors",
    "input-parser output-parser source-labeller": "syntactic models are not supported: entries have no trees",
    "mml-before-wa mml-after-wa domain-features interpolated-operation-sequence-model": (
        "per-corpus domains and filtering would not match the augmented corpus"
    ),
    "use-berkeley use-hiero thot": "only Moses with GIZA++, MGIZA, fast_align or eflomal is supported",
}
_TRAINING_OUTPUTS = (
    "prepared-data giza-alignment giza-alignment-inverse word-alignment lexical-translation-table "
    "extracted-phrases reordering-table phrase-translation-table sigtest-filter-phrase-translation-table config"
)


@dataclass(frozen=True)
class LexiconSteps:
    """`options` are those of `step lexicon-lines`."""

    file: Path
    options: str
    inject: str


@dataclass(frozen=True)
class TermSteps:
    """The options of `step score-terms` and `step select-terms`, or a glossary and the options that read it."""

    inject: str
    scoring: str = ""
    selection: str = ""
    reading: str = ""
    glossary: Path | None = None


def refuse_unsupported(config: EmsConfig) -> None:
    for key in config.settings():
        section, _, name = key.rpartition(":")
        reason = next((why for names, why in _UNSUPPORTED.items() if name in names.split()), None)
        given = section == "TRAINING" and name in _TRAINING_OUTPUTS.split()
        if given or key == "TUNING:config-with-reused-weights":
            reason = "it skips the training that the plugins change; remove it"
        if section == _LEXICON_CORPUS or key in ("LEXICON:file", "TRAINING:term-markers", "TRAINING:term-xml"):
            reason = "this config already has our steps; start from the original"
        if reason and config.raw(key):
            raise UserError(f"{config.where(key)}: cannot extend a config with {name}: {reason}")
    for name in ("input-extension", "output-extension"):
        if not config.get(f"TRAINING:{name}"):
            raise UserError(f"{config.name}: {name} is not set; is this an EMS config?")
    if not config.sections("CORPUS") and "TRAINING:corpus" not in config:
        raise UserError(f"{config.name}: there is no training corpus; add a [CORPUS:name] section")


def corpus_section(config: EmsConfig) -> str:
    """The section whose preprocessing the entries follow."""
    sections = config.sections("CORPUS") or ["CORPUS"]
    return next((name for name in sections if config.find(f"{name}:raw-stem")), sections[0])


def stock_hooks_suffice(config: EmsConfig, lexicon: LexiconSteps) -> bool:
    """Whether entries can be one more CORPUS section without changing anything but the training lines."""
    trained_on_corpora = ("truecaser", "splitter")
    return not (
        lexicon.inject != "lines"
        or "TRAINING:corpus" in config
        or "GENERAL:generic-parallelizer" in config
        or any(key.endswith(trained_on_corpora) and not key.endswith("detruecaser") for key in config.settings())
    )


def add_lexicon_corpus(config: EmsConfig, lexicon: LexiconSteps) -> None:
    """Add the entries through stock hooks. The file stands where a stem would, so EMS sees it change."""
    section = _LEXICON_CORPUS
    corpus = corpus_section(config)
    config.set(f"{section}:raw-stem", lexicon.file, "The lexicon, as training lines.")
    config.set(f"{section}:pre-tok-clean", _selector(lexicon))
    _copy_settings(config, corpus, section, [*_PREPROCESSORS, "cleaner", "max-sentence-length"])


def add_lexicon_steps(config: EmsConfig, lexicon: LexiconSteps) -> None:
    config.set("GENERAL:plugin-version", __version__)
    config.set("LEXICON:file", lexicon.file, "The lexicon. It is tokenized and cased like the corpus.")
    config.set("LEXICON:selector", _selector(lexicon))
    _copy_settings(config, corpus_section(config), "LEXICON", [*_PREPROCESSORS, "max-sentence-length"])
    if not config.find("LEXICON:max-sentence-length"):
        config.set("LEXICON:max-sentence-length", 80)
    if lexicon.inject != "xml":
        config.set("TRAINING:lexicon-lines", "yes", "Add the entries of [LEXICON] to the training corpus.")
    if lexicon.inject != "lines":
        _mark_up_input(config, "lexicon-xml", "Force entries where training never saw their words.", "exclusive")


def add_term_steps(config: EmsConfig, terms: TermSteps) -> None:
    config.set("GENERAL:plugin-version", __version__)
    if terms.inject == "markers":
        config.set("TRAINING:term-markers", "yes", "Join bilingual terms while words are aligned.")
    else:
        for section in ("TRAINING", *config.sections("LM")):
            config.set(f"{section}:term-xml", "yes", "Train with placeholders for dates and names.")
        if not terms.glossary:
            config.set("TRAINING:term-anchors", "yes", "Correct the alignment where term extraction is sure.")
        note = "Offer terms to the decoder, mask dates and names, and respell unknown words."
        _mark_up_input(config, "term-xml", note, "inclusive -placeholder-factor 1")
    for name in ("scoring", "selection", "reading"):
        if options := getattr(terms, name):
            config.set(f"TRAINING:term-{name}", options)
    if terms.glossary:
        config.set("TRAINING:terms", terms.glossary)


def _mark_up_input(config: EmsConfig, switch: str, note: str, policy: str) -> None:
    """The decoder has one XML policy, so that of the terms replaces that of the lexicon."""
    for section in ("TUNING", *config.sections("EVALUATION")):
        key = f"{section}:decoder-settings"
        settings = config.raw(key) if key in config else f"${{{config.find(key)}}}" if config.find(key) else ""
        if f"{section}:lexicon-xml" in config:
            settings = settings.rpartition("-xml-input")[0].strip()
        elif re.search(r"-(xml-input|xi)\b", config.get(key)):
            raise UserError(f"{config.name}: the decoder already reads XML input; inject lines or markers instead")
        config.set(f"{section}:{switch}", "yes", note)
        config.set(key, f"{settings} -xml-input {policy}".strip())


def _selector(lexicon: LexiconSteps) -> str:
    return f"$moses-plugins step lexicon-lines {lexicon.options}".strip()


def _copy_settings(config: EmsConfig, origin: str, section: str, names: list[str]) -> None:
    for name in names:
        found = config.find(f"{origin}:{name}")
        if found and found != config.find(f"{section}:{name}"):
            config.set(f"{section}:{name}", config.get(found))
