"""Seeing to it that a language model knows the placeholders. To one that does not, each is an unknown word."""

import os

from moses_plugins.ems.config import EmsConfig

_SECTION = "LM:plugin-placeholders"
_FINISHED_MODELS = ("lm", "rlm", "qlm", "binlm")


def give_placeholders_to_language_models(config: EmsConfig) -> None:
    """Those that EMS trains get masked text. If all are ready-made, a small one joins them, and tuning weighs it."""
    trained = [section for section in config.sections("LM") if not _is_ready_made(config, section)]
    for section in trained:
        config.set(f"{section}:placeholders", "yes", "Train on text with placeholders.")
    # Weights that the config gives have none for a further model.
    if (trained and not _is_ready_made(config, "INTERPOLATED-LM")) or config.raw("TUNING:weight-config")[:1] not in "[":
        return
    programs = (
        "$moses-bin-dir" if config.find("GENERAL:moses-bin-dir") else os.path.dirname(config.get("TUNING:decoder"))
    )
    note = "The ready-made language model lacks the placeholders. This one learns them from the training corpus."
    config.set(f"{_SECTION}:from-masked-corpus", "yes", note)
    for name, value in {
        "lm-training": f"$moses-script-dir/ems/support/lmplz-wrapper.perl -bin {programs}/lmplz",
        "settings": "--discount_fallback -T $working-dir/lm -S 1G",
        "order": 5,
        "lm-binarizer": f"{programs}/build_binary",
        "type": 8,
        "exclude-from-interpolation": "true",
    }.items():
        config.set(f"{_SECTION}:{name}", value)


def _is_ready_made(config: EmsConfig, section: str) -> bool:
    return any(f"{section}:{name}" in config for name in _FINISHED_MODELS)
