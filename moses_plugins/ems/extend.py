"""Adding the plugins to a config that a user already has."""

import glob
import os
from dataclasses import dataclass, replace
from pathlib import Path

from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.meta import WATCHED_FILES, Meta
from moses_plugins.ems.plugins import add_lexicon_corpus, add_steps, corpus_section, stock_hooks_suffice
from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import refuse_overwriting, write_text
from moses_plugins.formats.corpus import find_side
from moses_plugins.formats.languages import Languages, language_pair
from moses_plugins.formats.lines import COMPRESSIONS, StrPath, plain_suffix
from moses_plugins.settings import Plugins
from moses_plugins.toolchain.finding import Toolchain, find_toolchain
from moses_plugins.toolchain.paths import is_safe, plugin_command, safe_path

_LM_TOOLKITS = ("srilm-dir", "irstlm-dir", "randlm-dir")


@dataclass(frozen=True)
class Extended:
    """The new config, its meta file if it needs one, and the paths in it that do not exist here."""

    config: Path
    meta: Path | None
    command: str
    missing_paths: list[str]


def config_languages(config: EmsConfig) -> Languages:
    return language_pair(config.get("TRAINING:input-extension"), config.get("TRAINING:output-extension"))


def extend_config(
    original: StrPath,
    output: StrPath,
    plugins: Plugins,
    *,
    tokenized: bool = False,
    stock_meta: StrPath | None = None,
) -> Extended:
    """Write `original` with the plugins as `output`, and `output`.meta if stock hooks cannot do the job."""
    config = EmsConfig.read(original)
    output = safe_path(output, "write the new config somewhere else")
    meta_path = Path(f"{output}.meta")
    lexicon, marked_list = plugins.lexicon, plugins.marked_list
    lists = [path for path in (lexicon, marked_list, *plugins.glossaries) if path]
    refuse_overwriting([output, meta_path], [original, *lists, *filter(None, [stock_meta])])
    corpus = corpus_section(config)
    if lexicon and not tokenized and not any(config.get(f"{corpus}:{s}-tokenizer") for s in ("input", "output")):
        raise UserError(
            f"{original}: there is no tokenizer, so the entries cannot be tokenized like the corpus; "
            "set input-tokenizer and output-tokenizer, or pass --tokenized if the entries already are"
        )
    stock = None if stock_hooks_suffice(config, plugins) else read_stock_meta(config, stock_meta)

    _disable_missing_toolkits(config)
    config.set("GENERAL:moses-plugins", plugin_command(), "How the steps of moses_plugins are started.")
    plugins = replace(
        plugins,
        lexicon=lexicon and _reachable(lexicon, f"{output}.lexicon"),
        marked_list=marked_list and _reachable(marked_list, f"{output}.terms"),
        glossaries=tuple(_reachable(path, f"{output}.glossary-{at}") for at, path in enumerate(plugins.glossaries, 1)),
    )
    (add_steps if stock else add_lexicon_corpus)(config, plugins)
    if stock:
        _watch_corpora(config)
        write_text(meta_path, str(stock.with_plugins(config)))
    config.write(output)
    meta = meta_path if stock else Path(stock_meta).absolute() if stock_meta else None
    return Extended(output, meta, ems_command(config, output, meta), _missing_paths(config))


def ems_command(config: EmsConfig, path: Path, meta: Path | None) -> str:
    import shlex

    script = _script_folder(config) / "ems" / "experiment.perl"
    options = ["-meta", str(meta)] if meta else []
    return shlex.join([str(script), "-config", str(path), *options, "-exec", "-no-graph"])


def read_stock_meta(config: EmsConfig, path: StrPath | None = None) -> Meta:
    path = Path(path or _script_folder(config) / "ems" / "experiment.meta")
    if not path.is_file():
        raise UserError(f"{path} not found; correct moses-script-dir in {config.name}, or pass --meta")
    return Meta(path.read_text(encoding="utf-8"), str(path))


def toolchain_of(config: EmsConfig) -> Toolchain:
    return Toolchain(_script_folder(config).parent, Path(config.get("TRAINING:external-bin-dir")))


def _script_folder(config: EmsConfig) -> Path:
    named = config.get("GENERAL:moses-script-dir")
    if not os.path.isdir(named) and (toolchain := find_toolchain()):
        return toolchain.home / "scripts"
    return Path(named)


def _reachable(path: Path, link_stem: str) -> Path:
    """The file itself, or a link to it if EMS cannot take its name. EMS sees changes through a link."""
    if is_safe(path):
        return Path(os.path.abspath(path))
    suffix = plain_suffix(path) if is_safe(f"/{plain_suffix(path)}") else ""
    link = Path(link_stem + suffix + (path.suffix if path.suffix in COMPRESSIONS else ""))
    if link.is_symlink():
        link.unlink()
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(path.absolute())
    return link


def _watch_corpora(config: EmsConfig) -> None:
    """Name the files of each corpus in settings of their own, which the meta file makes EMS check."""
    languages = config_languages(config)
    for key in config.settings():
        section, _, name = key.rpartition(":")
        if key == "TRAINING:corpus" or (section.startswith("CORPUS:") and name.endswith("-stem")):
            for setting, language in zip(WATCHED_FILES, languages, strict=True):
                if path := find_side(config.get(key), language):
                    note = "An edit of these files makes EMS train again." if setting == WATCHED_FILES[0] else ""
                    config.set(f"{section}:{setting}", config.raw(key) + str(path)[len(config.get(key)) :], note)


def _missing_paths(config: EmsConfig) -> list[str]:
    """The settings on which EMS would stop at once."""
    paths = {key: config.get(key).split(" ")[0] for key in config.settings() if "temp-dir" not in key}
    return [key for key, path in paths.items() if path.startswith("/") and not glob.glob(f"{glob.escape(path)}*")]


def _disable_missing_toolkits(config: EmsConfig) -> None:
    """Moses' example configs name three LM toolkits that they do not use and few people have."""
    missing = _missing_paths(config)
    for name in _LM_TOOLKITS:
        used = any(name in config.raw(key) for key in config.settings()) or "INTERPOLATED-LM:script" in config
        if f"GENERAL:{name}" in missing and not used:
            config.disable(f"GENERAL:{name}", "Unused and not on disk, which would stop EMS:")
