"""A tiny model-written corpus in Chinese, Japanese and English, with a recipe for it."""

import random
from importlib.resources import files
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.lines import StrPath

LANGUAGES = ("zh", "ja", "en")
_SIZES = {"train": 300, "dev": 40, "test": 150}
_WORDS_ONLY_IN_THE_LEXICON = 8


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in files(__name__).joinpath(name).read_text("utf-8").splitlines()[1:]]


def write_example(folder: StrPath) -> Path:
    """Write train, dev and test in all three languages, a lexicon and a recipe. Returns the recipe's path."""
    folder = Path(folder)
    if folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} is not empty; name a new folder")
    terms, patterns = _rows("terms.tsv"), _rows("patterns.tsv")
    choose = random.Random(1)
    seen: set[tuple[str, ...]] = set()
    for part, size in _SIZES.items():
        usable = terms[:-_WORDS_ONLY_IN_THE_LEXICON] if part == "train" else terms
        sentences: list[tuple[str, ...]] = []
        while len(sentences) < size:
            slots, number = zip(*choose.sample(usable, 3), strict=True), choose.randint(1, 9)
            row = tuple(it.format(*words, n=number) for it, words in zip(choose.choice(patterns), slots, strict=True))
            if row not in seen:
                seen.add(row)
                sentences.append(row)
        for language, lines in zip(LANGUAGES, zip(*sentences, strict=True), strict=True):
            write_lines(folder / f"{part}.{language}", lines)
    write_lines(folder / "lexicon.tsv", map("\t".join, [LANGUAGES, *terms[-_WORDS_ONLY_IN_THE_LEXICON - 4 :]]))
    write_text(folder / "recipe.yaml", files(__name__).joinpath("recipe.yaml").read_text("utf-8"))
    return folder / "recipe.yaml"
