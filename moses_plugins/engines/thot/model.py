"""Writing the translation model that Thot loads."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from thot import alignment, translation

from moses_plugins.alignment.links import Link
from moses_plugins.decoding.masking import Row, is_symbol
from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import require_room_to_grow, write_lines
from moses_plugins.formats.lines import read_lines

MAX_PHRASE_WORDS = 5
TRANSLATIONS_PER_PHRASE = 10
_ALIGNER_ROUNDS = 3


def guarded(line: str) -> list[str]:
    """Thot gives some words a meaning, NULL for one, so every word gets a prefix."""
    return [f"_{word}" for word in line.split()]


def write_translation_model(prefix: Path, rows: Sequence[Row]) -> None:
    """The phrase table from the given alignments, and word-level models of both directions to smooth it."""
    pairs = [(guarded(source), guarded(target)) for (source, target), _ in rows]
    for name, step in (("invswm", 1), ("swm", -1)):
        words = alignment.FastAlignModel()
        for first, second in (pair[::step] for pair in pairs):
            words.add_sentence_pair(first, second)
        words.start_training()
        for _ in range(_ALIGNER_ROUNDS):
            words.train()
        words.end_training()
        check(words.print(f"{prefix}_{name}"), prefix)

    giza_file = Path(f"{prefix}.A3.final")
    write_lines(giza_file, _in_giza_format(pairs, [links for _, links in rows]))
    phrases, limits = translation.PhraseModel(), translation.PhraseExtractParameters()
    limits.max_target_phrase_length, limits.constrain_source_length = MAX_PHRASE_WORDS, True
    check(phrases.build(str(giza_file), limits, False), prefix)
    check(phrases.print_phrase_table(f"{prefix}.ttable", TRANSLATIONS_PER_PHRASE), prefix)
    giza_file.unlink()
    require_room_to_grow(Path(f"{prefix}.ttable"))
    write_lines(f"{prefix}.ttable", filter(has_distinct_placeholders, read_lines(f"{prefix}.ttable")))
    fixed = {"lambda": "0.7 0.7", "srcsegmlentable": "Uniform", "trgcutstable": "0.999", "trgsegmlentable": "Geometric"}
    for suffix, text in fixed.items():
        write_lines(f"{prefix}.{suffix}", [text])


def has_distinct_placeholders(entry: str) -> bool:
    """Thot does not tell which word gave which, so two placeholders of a kind could change places unseen."""
    target = entry.partition(" ||| ")[0]
    symbols = [word for word in target.split() if is_symbol(word[1:])] if "⟦" in target else []
    return len(symbols) == len(set(symbols))


def _in_giza_format(
    pairs: Sequence[tuple[list[str], list[str]]], alignments: Sequence[Sequence[Link]]
) -> Iterator[str]:
    """Thot stores the inverse model, so each target word lists its source positions."""
    for (source, target), links in zip(pairs, alignments, strict=True):
        linked = [""] * len(target)
        for i, j in links:
            linked[j] += f"{i + 1} "
        yield "# 1"
        yield " ".join(source)
        yield "NULL ({ }) " + " ".join(f"{word} ({{ {them}}})" for word, them in zip(target, linked, strict=True))


def check(succeeded: bool, path: Path) -> None:
    if not succeeded:
        raise UserError(f"{path.parent}: Thot could not write or read its model; check the disk, and delete the folder")
