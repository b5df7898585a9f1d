"""The EMS config of each system. All start from the same text and differ only in their plugins."""

from pathlib import Path

from moses_plugins.ems import preprocessing
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.plugins import add_steps, refuse_unsupported
from moses_plugins.ems.templates import template_text
from moses_plugins.engines.interface import Conditions, Job, Setup
from moses_plugins.formats.languages import base_language, has_case
from moses_plugins.settings import Plugins
from moses_plugins.toolchain.finding import Toolchain
from moses_plugins.toolchain.paths import plugin_command

THREADS = "`printenv PYTHON_CPU_COUNT || getconf _NPROCESSORS_ONLN`"


def ems_folder(setup: Setup) -> Path:
    return setup.work_dir / "ems"


def system_config(conditions: Conditions, job: Job, toolchain: Toolchain | None, cluster: bool = False) -> EmsConfig:
    setup, plugins = conditions.setup, job.plugins
    config = EmsConfig(template_text("config.baseline"), str(setup.path))
    _set_paths(config, conditions, toolchain)
    config.set("GENERAL:threads", THREADS, "Asked for as each step runs, so that another number repeats no step.")
    config.set(
        "GENERAL:distortion-limit", setup.distortion_limit if job.distortion_limit is None else job.distortion_limit
    )
    config.set("GENERAL:pop-limit", setup.pop_limit)
    config.set("GENERAL:max-sentence-length", setup.max_sentence_length)
    config.set("TUNING:iterations", setup.tuning_iterations)
    if setup.tuning_runs == 0:
        config.set("TUNING:weight-config", "[TRAINING:config]", "No tuning: Moses' default weights.")
    _set_preprocessing(config, setup)
    if (toolchain.choose_aligner(setup.aligner) if toolchain else setup.aligner) == "mgiza":
        preprocessing.use_mgiza(config)
    if cluster:
        config.set("GENERAL:generic-parallelizer", "$moses-script-dir/ems/support/generic-parallelizer.perl")
        for module in ("TUNING", "EVALUATION"):
            config.set(f"{module}:jobs", 1, "With any other value, EMS keeps this step on the submit host.")
    for key, value in setup.ems.items():
        config.set(key, value)
    if "TRAINING:binarize-all" not in config:  # with it, there is no filtered config to start from
        config.set("TUNING:start-seed", "$seed", "Start from varied weights that give the right length.")
    if plugins != Plugins():
        refuse_unsupported(config)
        add_steps(config, plugins)
    for key in config.settings():
        config.get(key)  # an unknown variable shows now, not after hours
    return config


def _set_paths(config: EmsConfig, conditions: Conditions, toolchain: Toolchain | None) -> None:
    setup = conditions.setup
    config.set("GENERAL:working-dir", ems_folder(setup))
    config.set("GENERAL:data-dir", Path(conditions.corpora["train"].stem).parent)
    config.set("GENERAL:moses-plugins", plugin_command())
    if toolchain:
        config.set("GENERAL:moses-src-dir", toolchain.home)
        config.set("GENERAL:external-bin-dir", toolchain.tools)
    for side, language in zip(preprocessing.SIDES, setup.languages, strict=True):
        config.set(f"GENERAL:{side}-extension", language)
    stems = {part: f"$data-dir/{Path(corpus.stem).name}" for part, corpus in conditions.corpora.items()}
    config.set("CORPUS:train:raw-stem", stems["train"])
    sections = {"TUNING": "tuning"}
    for part in ("test", "dev") if conditions.translates_dev else ("test",):
        sections[f"EVALUATION:{part}"] = f"{part} pieces"
        scorer = f"$moses-plugins step bleu -l $output-extension {stems[part]}.$output-extension"
        source = f"--pieces-of {stems[part]}.$input-extension $input-extension"
        config.set(f"EVALUATION:{part}:multi-bleu-c-detok", f"{scorer} {source}")
    for section, part in sections.items():
        config.set(f"{section}:raw-input", f"{stems[part]}.$input-extension")
        config.set(f"{section}:raw-reference", f"{stems[part]}.$output-extension")


def _set_preprocessing(config: EmsConfig, setup: Setup) -> None:
    sides = dict(zip(preprocessing.SIDES, setup.languages, strict=True))
    for side, language in sides.items():
        if base_language(language) == "ja" and setup.dictionary != "ipadic":
            key = f"GENERAL:{side}-tokenizer"
            config.set(key, f"{config.raw(key)} --dictionary {setup.dictionary}")
    cased = [side for side, language in sides.items() if has_case(language)]
    if setup.casing == "lowercase":
        preprocessing.use_lowercaser(config, preprocessing.SIDES)
    elif setup.casing == "recase":
        preprocessing.use_recaser(config, preprocessing.SIDES if "output" in cased else cased)
    else:
        preprocessing.use_truecaser(config, cased if setup.casing == "truecase" else ())
    if setup.bpe:
        preprocessing.use_bpe(config, setup.bpe)
