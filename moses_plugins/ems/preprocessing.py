"""Variants of the baseline template: casing, subwords and the aligner."""

from collections.abc import Sequence

from moses_plugins.ems.config import EmsConfig

SIDES = ("input", "output")


def use_truecaser(config: EmsConfig, sides: Sequence[str]) -> None:
    for side in SIDES:
        if side in sides:
            config.set(f"GENERAL:{side}-truecaser", "$moses-script-dir/recaser/truecase.perl")
        else:
            config.disable(f"GENERAL:{side}-truecaser")
    if not sides:
        config.disable("TRUECASER:trainer")


def use_lowercaser(config: EmsConfig, sides: Sequence[str]) -> None:
    use_truecaser(config, ())
    for side in sides:
        config.set(f"GENERAL:{side}-lowercaser", "$moses-script-dir/tokenizer/lowercase.perl")


def use_recaser(config: EmsConfig, sides: Sequence[str]) -> None:
    """Train on lower case, and restore the output's case with a second, monotone Moses system."""
    use_lowercaser(config, sides)
    if "output" in sides:
        note = "The system is trained on lower case, and a second one restores the case of its output."
        config.set("RECASING:tokenized", "[LM:train:tokenized-corpus]", note)
        config.set("RECASING:recasing-settings", "-build-kenlm '$moses-bin-dir/lmplz --discount_fallback'")
        config.set("EVALUATION:recaser", "$moses-script-dir/recaser/recase.perl")


def use_bpe(config: EmsConfig, merges: int) -> None:
    splitter = f"$moses-plugins bpe --merges {merges}"
    config.set("GENERAL:input-splitter", splitter, "Subwords. Add --keep FILE to leave a list's terms whole.")
    config.set("GENERAL:output-splitter", splitter)


def use_mgiza(config: EmsConfig) -> None:
    config.set("TRAINING:training-options", f"{config.raw('TRAINING:training-options')} -mgiza -mgiza-cpus $threads")
