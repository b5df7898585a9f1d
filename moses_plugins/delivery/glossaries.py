"""Giving a trained system another glossary than it was trained with."""

from collections.abc import Sequence
from pathlib import Path

from moses_plugins.decoding.pipeline import Pipeline
from moses_plugins.decoding.treatment import Material
from moses_plugins.decoding.treatments.glossary import Glossary
from moses_plugins.delivery.folder import TARGET_WORDS
from moses_plugins.errors import UserError
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import GlossaryFile, Notify, read_glossary
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import read_lines
from moses_plugins.formats.remembered import remembered

type Glossaries = Sequence[GlossaryFile | Sequence[Entry]]


def glossary_for(folder: Path, languages: Languages, given: Glossaries, notify: Notify | None = None) -> Glossary:
    """For the system that is exported in `folder`. The first of those `given` wins."""

    def learn() -> tuple[Glossary, list[str]]:
        notes: list[str] = []
        layers = [
            read_glossary(it.path, languages, it.encoding, notes.append) if isinstance(it, GlossaryFile) else it
            for it in given
        ]
        for number, (layer, entries) in enumerate(zip(given, layers, strict=True), 1):
            if not any(entry.source and entry.target for entry in entries):
                name = layer.path if isinstance(layer, GlossaryFile) else f"glossary {number}"
                raise UserError(f"{name} has no entries; fill both of its columns, or leave it out")
        return Glossary.learn(Material([("", word) for word in words], languages, layers)), notes

    words = list(read_lines(folder / TARGET_WORDS))
    paths = [it.path for it in given if isinstance(it, GlossaryFile)]
    glossary, notes = remembered(learn, paths, (languages, given, words)) if len(paths) == len(given) else learn()
    if notify:
        for note in notes:
            notify(note)
    return glossary


def with_glossary(pipeline: Pipeline, glossary: Glossary) -> Pipeline:
    """Unchanged if it is the one that it has."""
    own = glossary_of(pipeline)
    return pipeline if glossary.layers == (own.layers if own else []) else pipeline.with_glossary(glossary)


def glossary_of(pipeline: Pipeline) -> Glossary | None:
    glossary = pipeline.all_treatments.get("glossary")
    return glossary if isinstance(glossary, Glossary) else None
