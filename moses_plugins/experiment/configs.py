"""The EMS config of each system. All start from the same text and differ only in their plugins."""

from pathlib import Path

from moses_plugins.ems import plugins, preprocessing
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.paths import plugin_command
from moses_plugins.ems.plugins import LexiconSteps, TermSteps
from moses_plugins.ems.templates import template_text
from moses_plugins.ems.toolchain import Toolchain
from moses_plugins.experiment.inputs import Inputs
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.formats.languages import base_language, has_case


def ems_folder(recipe: Recipe) -> Path:
    return recipe.work_dir / "ems"


def system_config(
    recipe: Recipe,
    inputs: Inputs,
    system: System,
    toolchain: Toolchain | None,
    threads: int,
    cluster: bool = False,
) -> EmsConfig:
    config = EmsConfig(template_text("config.baseline"), str(recipe.path))
    _set_paths(config, recipe, inputs, toolchain)
    config.set("GENERAL:threads", threads)
    config.set("GENERAL:distortion-limit", recipe.distortion_limit)
    config.set("GENERAL:pop-limit", recipe.pop_limit)
    config.set("GENERAL:max-sentence-length", recipe.max_sentence_length)
    config.set("TUNING:iterations", recipe.tuning_iterations)
    if recipe.tuning_runs == 0:
        config.set("TUNING:weight-config", "[TRAINING:config]", "No tuning: Moses' default weights.")
    _set_preprocessing(config, recipe)
    if (toolchain.choose_aligner(recipe.aligner) if toolchain else recipe.aligner) == "mgiza":
        preprocessing.use_mgiza(config)
    if cluster:
        config.set("GENERAL:generic-parallelizer", "$moses-script-dir/ems/support/generic-parallelizer.perl")
    for key, value in recipe.ems.items():
        config.set(key, value)
    if "TRAINING:binarize-all" not in config:  # with it, there is no filtered config to start from
        config.set("TUNING:start-seed", "$seed", "Start from varied weights that give the right length.")
    if len(recipe.systems) > 1:
        plugins.refuse_unsupported(config)

    if lexicon := system.lexicon:
        ranked = inputs.lexicons[system.name]
        plugins.add_lexicon_steps(config, LexiconSteps(ranked.path, ranked.cut.options(), lexicon.inject))
    if terms := system.terms:
        if system.name in inputs.glossaries:
            steps = TermSteps(terms.inject, glossary=inputs.glossaries[system.name])
        else:
            steps = TermSteps(terms.inject, inputs.scorings[system.name].options(), terms.selection.options())
        plugins.add_term_steps(config, steps)
    for key in config.settings():
        config.get(key)  # an unknown variable shows now, not after hours
    return config


def _set_paths(config: EmsConfig, recipe: Recipe, inputs: Inputs, toolchain: Toolchain | None) -> None:
    config.set("GENERAL:working-dir", ems_folder(recipe))
    config.set("GENERAL:data-dir", inputs.folder)
    config.set("GENERAL:moses-plugins", plugin_command())
    if toolchain:
        config.set("GENERAL:moses-src-dir", toolchain.home)
        config.set("GENERAL:external-bin-dir", toolchain.tools)
    for side, language in zip(preprocessing.SIDES, recipe.languages, strict=True):
        config.set(f"GENERAL:{side}-extension", language)
    stems = {part: f"$data-dir/{Path(corpus.stem).name}" for part, corpus in inputs.corpora.items()}
    config.set("CORPUS:train:raw-stem", stems["train"])
    sections = {"TUNING": "dev", "EVALUATION:test": "test"}
    if recipe.has_sweep:
        sections["EVALUATION:dev"] = "dev"
        config.set("EVALUATION:dev:multi-bleu-c-detok", config.raw("EVALUATION:test:multi-bleu-c-detok"))
    for section, part in sections.items():
        config.set(f"{section}:raw-input", f"{stems[part]}.$input-extension")
        config.set(f"{section}:raw-reference", f"{stems[part]}.$output-extension")


def _set_preprocessing(config: EmsConfig, recipe: Recipe) -> None:
    sides = dict(zip(preprocessing.SIDES, recipe.languages, strict=True))
    for side, language in sides.items():
        if base_language(language) == "ja" and recipe.dictionary != "ipadic":
            key = f"GENERAL:{side}-tokenizer"
            config.set(key, f"{config.raw(key)} --dictionary {recipe.dictionary}")
    cased = [side for side, language in sides.items() if has_case(language)]
    if recipe.casing == "lowercase":
        preprocessing.use_lowercaser(config, preprocessing.SIDES)
    elif recipe.casing == "recase":
        preprocessing.use_recaser(config, preprocessing.SIDES if "output" in cased else cased)
    else:
        preprocessing.use_truecaser(config, cased if recipe.casing == "truecase" else ())
    if recipe.bpe:
        preprocessing.use_bpe(config, recipe.bpe)
