"""What would spoil an experiment, found before it starts."""

import shutil
from collections.abc import Mapping
from itertools import islice

from moses_plugins.errors import UserError
from moses_plugins.experiment.recipe import Recipe
from moses_plugins.formats.corpus import Corpus, Pair
from moses_plugins.formats.languages import look_swapped, script_pattern
from moses_plugins.text.normalize import fold
from moses_plugins.text.tagging import check_taggable

_SAMPLE_PAIRS = 5000
# Measured on the manuals corpus, and rounded up.
_BYTES_PER_CHARACTER_AND_SYSTEM = 150
_BYTES_OF_A_DRY_RUN = 10


def check_corpora(recipe: Recipe, corpora: Mapping[str, Corpus], trains: bool) -> list[str]:
    """Returns warnings."""
    for terms in (system.terms for system in recipe.systems if system.terms and not system.terms.marked_list):
        check_taggable(recipe.languages, terms.scoring.tagged)
    held_out = {part: list(corpora[part]) for part in ("dev", "test")}
    for part, pairs in {"train": list(islice(corpora["train"], _SAMPLE_PAIRS)), **held_out}.items():
        _check_languages(corpora[part], pairs)

    wanted = {fold(source) for pairs in held_out.values() for source, _ in pairs} - {""}
    seen, characters = set(), 0
    for source, target in recipe.training_pairs(corpora["train"]):
        characters += len(source) + len(target)
        if (key := fold(source)) in wanted:
            seen.add(key)
    _check_disk(recipe, characters * (_BYTES_PER_CHARACTER_AND_SYSTEM if trains else _BYTES_OF_A_DRY_RUN))
    return [
        f"{leaked} of {len(pairs)} {part} sentences are also in training, which raises scores."
        for part, pairs in held_out.items()
        if (leaked := sum(fold(source) in seen for source, _ in pairs))
    ]


def _check_languages(corpus: Corpus, pairs: list[Pair]) -> None:
    source, target = corpus.paths[0], corpus.paths[-1]
    if not any(first.strip() and second.strip() for first, second in pairs):
        raise UserError(f"{source} and {target} have no sentence pair; put one segment on each line")
    if look_swapped(pairs, corpus.languages):
        raise UserError(f"{source} and {target} look swapped, to judge by their scripts; exchange their names")
    for side, (path, language) in enumerate(zip((source, target), corpus.languages, strict=True)):
        lines = [pair[side] for pair in pairs if pair[side].strip()]
        if sum(script_pattern(language).search(line) is not None for line in lines) < len(lines) / 5:
            raise UserError(f"{path}: few lines are in the script of '{language}'; check the language and encoding")


def _check_disk(recipe: Recipe, per_system: int) -> None:
    untrained = sum(not (recipe.folder(system) / "trained.json").exists() for system in recipe.systems)
    needed = per_system * untrained
    free = shutil.disk_usage(recipe.work_dir).free
    if free < needed:
        raise UserError(
            f"{recipe.work_dir}: {free >> 20} MB are free, and the systems need about {(needed >> 20) + 1} MB; "
            "make room, or set work_dir"
        )
