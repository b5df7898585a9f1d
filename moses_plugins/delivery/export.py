"""Writing a system that stands alone."""

import re
from collections.abc import Callable
from pathlib import Path

from moses_plugins.decoding.files import read_pipeline, write_pipeline
from moses_plugins.decoding.masking import Masker
from moses_plugins.decoding.pipeline import Pipeline
from moses_plugins.decoding.treatment import Material
from moses_plugins.delivery.filters import Filters
from moses_plugins.delivery.folder import PIPELINE, TARGET_WORDS, Manifest, new_folder, write_manifest
from moses_plugins.delivery.glossaries import Glossaries, glossary_for, with_glossary
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.extend import config_languages, read_stock_meta, toolchain_of
from moses_plugins.ems.runner import finished_run
from moses_plugins.engines.interface import Exported
from moses_plugins.engines.moses import export as moses_export
from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import Corpus, find_side
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.formats.lines import StrPath
from moses_plugins.text.tokens import join_subwords


def write_export(
    output: StrPath,
    languages: Languages,
    engine: str,
    write_models: Callable[[Path], Exported],
    glossaries: Glossaries | None = None,
) -> None:
    """`glossaries` take the place of those that the system was trained with."""
    with new_folder(output) as folder:
        system = write_models(folder)
        corpus = Corpus(system.corpus, languages) if find_side(system.corpus, languages[1]) else ()
        # A later glossary's English targets are inflected only into words that the language model knows.
        lines = (join_subwords(line).lower() for _, line in (corpus if base_language(languages[1]) == "en" else ()))
        words = sorted({word for line in lines for word in re.findall(r"[a-z][a-z-]*", line)})
        write_lines(folder / TARGET_WORDS, words)
        pipeline = (
            read_pipeline(system.pipeline)
            if system.pipeline
            else Pipeline(Masker.learn(Material(corpus, languages), ()))
        )
        if glossaries is not None:
            pipeline = with_glossary(pipeline, glossary_for(folder, languages, glossaries))
        write_pipeline(folder / PIPELINE, pipeline)
        probes = Filters(system.before, folder).probes() | Filters(system.after, folder).probes()
        write_manifest(folder, Manifest(languages, engine, system.decoder, system.before, system.after, probes))


def export_config(config: StrPath, output: StrPath, meta: StrPath | None = None) -> None:
    """The system of a finished EMS run. `meta` is the step list that it ran with, if that is not CONFIG.meta."""
    parsed, path = EmsConfig.read(config), Path(config).absolute()
    if not (working_dir := parsed.get("GENERAL:working-dir")) or not Path(working_dir, "steps").is_dir():
        raise UserError(f"{config} is no EMS config that has been run; name a recipe (.yaml), or run EMS first")
    toolchain = toolchain_of(parsed)
    own = Path(f"{path}.meta")
    steps = Path(read_stock_meta(parsed, meta or (own if own.is_file() else None)).name).absolute()
    if "TRAINING:treatments" in parsed and "learn-pipeline" not in steps.read_text(encoding="utf-8"):
        raise UserError(f"{steps} lacks the steps that {config} uses; name the file that it ran with, by --meta")
    results = finished_run(toolchain, path, steps, Path(working_dir)).results()
    write_export(
        output, config_languages(parsed), "moses", lambda it: moses_export.export(parsed, results, it, toolchain)
    )
