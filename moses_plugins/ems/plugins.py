"""The settings that switch our steps on in a config."""

import os
import re
from pathlib import Path

from moses_plugins import __version__
from moses_plugins.decoding.treatments import REORDER, masking, treatment_class
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.placeholder_lm import give_placeholders_to_language_models
from moses_plugins.errors import UserError
from moses_plugins.formats.lines import content_hash
from moses_plugins.settings import Plugins

_LEXICON_CORPUS = "CORPUS:plugin-lexicon"
_OUR_SWITCHES = ("LEXICON:file", "TRAINING:term-markers", "TRAINING:treatments", "TRAINING:term-xml")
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


def refuse_unsupported(config: EmsConfig) -> None:
    for key in config.settings():
        section, _, name = key.rpartition(":")
        reason = next((why for names, why in _UNSUPPORTED.items() if name in names.split()), None)
        given = section == "TRAINING" and name in _TRAINING_OUTPUTS.split()
        if given or key == "TUNING:config-with-reused-weights":
            reason = "it skips the training that the plugins change; remove it"
        if section == _LEXICON_CORPUS or key in _OUR_SWITCHES:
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


def stock_hooks_suffice(config: EmsConfig, plugins: Plugins) -> bool:
    """Whether all there is to add is one more CORPUS section, which changes nothing but the training lines."""
    trained_on_corpora = ("truecaser", "splitter")
    return not (
        plugins.treatments
        or plugins.markers
        or "TRAINING:corpus" in config
        or "GENERAL:generic-parallelizer" in config
        or any(key.endswith(trained_on_corpora) and not key.endswith("detruecaser") for key in config.settings())
    )


def add_lexicon_corpus(config: EmsConfig, plugins: Plugins) -> None:
    """Add the entries through stock hooks. The file stands where a stem would, so EMS sees it change."""
    section = _LEXICON_CORPUS
    corpus = corpus_section(config)
    config.set(f"{section}:raw-stem", plugins.lexicon, "The lexicon, as training lines.")
    config.set(f"{section}:pre-tok-clean", _selector(plugins))
    _copy_settings(config, corpus, section, [*_PREPROCESSORS, "cleaner", "max-sentence-length"])


def add_steps(config: EmsConfig, plugins: Plugins) -> None:
    """The settings for the steps of plugins.meta."""
    config.set("GENERAL:plugin-version", __version__)
    if plugins.lexicon:
        _add_lexicon(config, plugins)
    if plugins.scoring:
        config.set("TRAINING:term-scoring", plugins.scoring.options() + _fingerprint(*plugins.scoring.tagged))
        config.set("TRAINING:term-selection", plugins.selection.options())
    if plugins.markers:
        config.set("TRAINING:term-markers", "yes", "Join bilingual terms while words are aligned.")
    if plugins.marked_list:
        config.set("TRAINING:terms", plugins.marked_list)
        config.set("TRAINING:term-reading", f"--list-encoding {plugins.encoding}")
    if "terms" in plugins.treatments:
        config.set("TRAINING:term-anchors", "yes", "Correct the alignment where term extraction is sure.")
    if plugins.treatments:
        _add_pipeline(config, plugins)


def _add_lexicon(config: EmsConfig, plugins: Plugins) -> None:
    config.set("LEXICON:file", plugins.lexicon, "The lexicon. It is tokenized and cased like the corpus.")
    config.set("LEXICON:selector", _selector(plugins))
    _copy_settings(config, corpus_section(config), "LEXICON", [*_PREPROCESSORS, "max-sentence-length"])
    if not config.find("LEXICON:max-sentence-length"):
        config.set("LEXICON:max-sentence-length", 80)
    if plugins.lexicon_lines:
        config.set("TRAINING:lexicon-lines", "yes", "Add the entries of [LEXICON] to the training corpus.")


def _add_pipeline(config: EmsConfig, plugins: Plugins) -> None:
    config.set("TRAINING:treatments", ",".join(plugins.treatments), "What happens to a sentence before it is decoded.")
    if masks := masking(plugins.treatments):
        config.set("TRAINING:masks", ",".join(masks), "The treatments that also change the training corpus.")
    if REORDER in plugins.treatments:
        config.set("TRAINING:reorder", "yes", "Put the source into the target's word order before it is aligned.")
    names = [f"glossary-{number}" for number in range(1, len(plugins.glossaries) + 1)]
    for name, path in zip(names, plugins.glossaries, strict=True):
        config.set(f"TRAINING:{name}", path)
    if names:
        options = [f"--glossary ${{{name}}}" for name in names]
        config.set("TRAINING:glossaries", " ".join([*options, f"--list-encoding {plugins.encoding}"]))
    if hides := any(treatment_class(name).hides for name in masks):
        _refuse_what_loses_placeholders(config)
        give_placeholders_to_language_models(config)
    for section in ("TUNING", *config.sections("EVALUATION")):
        key = f"{section}:decoder-settings"
        if re.search(r"-(xml-input|xi)\b", config.get(key)):
            raise UserError(f"{config.name}: the decoder already reads XML input; inject lines or markers instead")
        settings = config.raw(key) if key in config else f"${{{config.find(key)}}}" if config.find(key) else ""
        config.set(f"{section}:treated", "yes", "Send the input through the treatments.")
        config.set(key, f"{settings} -xml-input inclusive{' -placeholder-factor 1' * hides}".strip())


def _refuse_what_loses_placeholders(config: EmsConfig) -> None:
    decoders = [f"{section}:decoder-settings" for section in ("TUNING", *config.sections("EVALUATION"))]
    for keys, pattern, reason in (
        (["TRAINING:include-word-alignment-in-rules"], "no", "are filled in through the phrases' word alignment"),
        (["TRAINING:score-settings"], "--NoWordAlignment", "are filled in through the phrases' word alignment"),
        (decoders, "--?(drop-unknown|du)", "make the decoder abort under this option"),
        (decoders, "--?(lminimum-bayes-risk|lmbr|consensus-decoding|con)", "are printed unfilled under this option"),
    ):
        for key in keys:
            if found := re.search(rf"(?<!\S){pattern}(?!\S)", config.get(key)):
                raise UserError(
                    f"{config.where(config.find(key) or key)}: {key.rpartition(':')[2]} has '{found[0]}', and "
                    f"placeholders {reason}; remove it, or switch off values, dates and names"
                )


def _selector(plugins: Plugins) -> str:
    options = f"{plugins.cut.options()} --list-encoding {plugins.encoding}{_fingerprint(plugins.lexicon)}"
    return f"$moses-plugins step lexicon-lines {options}"


def _fingerprint(*paths: Path | None) -> str:
    """EMS does not see the edit of a file that is only an argument."""
    files = [path for path in paths if path and os.path.isfile(path)]
    return f" --fingerprint {content_hash(*files)[:16]}" if files else ""


def _copy_settings(config: EmsConfig, origin: str, section: str, names: list[str]) -> None:
    for name in names:
        found = config.find(f"{origin}:{name}")
        if found and found != config.find(f"{section}:{name}"):
            config.set(f"{section}:{name}", config.get(found))
