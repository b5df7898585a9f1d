"""The engines by name. Thot is imported only when it is used, since some platforms have no build of it."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from moses_plugins.engines.interface import Decoder
from moses_plugins.engines.moses.decoder import MosesDecoder
from moses_plugins.errors import UserError
from moses_plugins.toolchain.finding import required_toolchain


def thot_module(name: str) -> ModuleType:
    if find_spec("thot") is None:
        raise UserError(
            "the embedded engine, Thot, is not installed here, so Moses is needed; run: moses-plugins doctor"
        )
    return import_module(f"moses_plugins.engines.thot.{name}")


def open_decoder(engine: str, settings: dict[str, Any], folder: Path, threads: int, links: bool) -> Decoder:
    """`settings` are the `decoder` of the engine's export. Unless `links` are asked for, there may be none."""
    if engine == "moses":
        return MosesDecoder(folder, settings["options"], required_toolchain(), threads, links)
    models = (folder / settings[name] for name in ("language_model", "translation_model"))
    decoder: Decoder = thot_module("decoder").ThotDecoder(*models, settings["weights"])
    return decoder
