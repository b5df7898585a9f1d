"""Checked copies of a recipe's inputs, named after their content.

EMS reuses a step whose settings are unchanged, so a name that follows the content makes it repeat exactly
the steps that an edit affects.
"""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from moses_plugins import __version__
from moses_plugins.errors import UserError
from moses_plugins.experiment.checks import check_corpora
from moses_plugins.experiment.recipe import LexiconPlugin, Recipe, System
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import Corpus, write_corpus
from moses_plugins.formats.entries import Entry, entry_rows, write_entries
from moses_plugins.formats.glossary import read_entries
from moses_plugins.formats.lines import content_hash, files_in, read_lines
from moses_plugins.lexicon.inject import cut_lexicon, one_sense_each
from moses_plugins.settings import Cut, TermScoring

type Notify = Callable[[str], None]


@dataclass(frozen=True)
class RankedLexicon:
    """Senses are settled in the file, where it was still known which entries are the user's own."""

    path: Path
    cut: Cut


@dataclass
class Inputs:
    """Corpora by part, and the rest by system name."""

    folder: Path
    corpora: dict[str, Corpus]
    lexicons: dict[str, RankedLexicon] = field(default_factory=dict)
    glossaries: dict[str, Path] = field(default_factory=dict)
    scorings: dict[str, TermScoring] = field(default_factory=dict)
    _entries: dict[Path, list[Entry]] = field(default_factory=dict)

    def entries(self, system: System) -> list[Entry]:
        """The system's cut of its lexicon."""
        if (lexicon := self.lexicons.get(system.name)) is None:
            return []
        if lexicon.path not in self._entries:
            self._entries[lexicon.path] = read_entries(lexicon.path, self.corpora["train"].languages)
        return cut_lexicon(self._entries[lexicon.path], lexicon.cut)


def prepare_inputs(recipe: Recipe, notify: Notify, jobs: int) -> Inputs:
    inputs = Inputs(recipe.work_dir / "inputs", {})
    originals = {part: Corpus(stem, recipe.languages, recipe.encoding) for part, stem in recipe.corpora.items()}
    check_corpora(recipe, originals, notify)
    for part, corpus in originals.items():
        used = recipe.training_pairs if part == "train" else iter
        stem = inputs.folder / f"{part}-{name_for(used(corpus))}"
        if not all(Path(f"{stem}.{language}").exists() for language in recipe.languages):
            write_corpus(stem, recipe.languages, used(corpus))
        inputs.corpora[part] = Corpus(stem, recipe.languages)
    for system in recipe.systems:
        if system.lexicon:
            path = _ranked_lexicon(system.lexicon, recipe, inputs, notify, jobs)
            inputs.lexicons[system.name] = RankedLexicon(path, replace(system.lexicon.cut, all_senses=True))
            if not inputs.entries(system):
                raise UserError(f"{recipe.path}: no entry of '{system.name}' passes its cut; lower min_score")
        if system.terms and system.terms.glossary:
            entries = read_entries(system.terms.glossary, recipe.languages, system.terms.encoding)
            if not any(entry.source and entry.target for entry in entries):
                raise UserError(f"{system.terms.glossary} has no entries; fill it or remove '{system.name}'")
            inputs.glossaries[system.name] = _stored(entries, "glossary", recipe, inputs)
        elif system.terms:
            scoring = system.terms.scoring
            tagged = [_copied(path, inputs) for path in scoring.tagged]
            inputs.scorings[system.name] = replace(scoring, tagged_source=tagged[0], tagged_target=tagged[1])
    return inputs


def name_for(rows: Iterable[Iterable[str]]) -> str:
    digest = hashlib.sha256()
    for row in rows:
        digest.update(("\n".join(row) + "\n").encode())
    return digest.hexdigest()[:16]


def _stored(entries: list[Entry], kind: str, recipe: Recipe, inputs: Inputs) -> Path:
    path = inputs.folder / f"{kind}-{name_for(entry_rows(entries))}.tsv"
    if not path.exists():
        write_entries(path, entries, recipe.languages)
    return path


def _ranked_lexicon(plugin: LexiconPlugin, recipe: Recipe, inputs: Inputs, notify: Notify, jobs: int) -> Path:
    """Filter and rank once for all cuts. Seeds come from the training corpus, never from dev or test."""
    files, train = files_in(plugin.files), inputs.corpora["train"]
    settings = (
        __version__,
        recipe.languages,
        plugin.method,
        plugin.kind,
        plugin.encoding,
        plugin.cut.all_senses,
    )
    key = content_hash(*files, *([plugin.seeds] if plugin.seeds else train.paths), salt=repr(settings))
    shortcut = inputs.folder / f"ranking-{key[:16]}"
    if not shortcut.exists():
        from moses_plugins.lexicon.extract import extract_lexicon
        from moses_plugins.lexicon.rank import rank_lexicon

        found = extract_lexicon(files, recipe.languages, kind=plugin.kind, encoding=plugin.encoding)
        notify(f"lexicon: {found.summary()}")
        ranked = rank_lexicon(
            found.entries,
            recipe.languages,
            seeds=read_entries(plugin.seeds, recipe.languages, plugin.encoding) if plugin.seeds else None,
            corpus=None if plugin.seeds else train,
            method=plugin.method,
            notify=notify,
            jobs=jobs,
        )
        if not plugin.cut.all_senses:
            ranked = one_sense_each(ranked, exempt=found.entries[: found.from_glossaries])
        bare = [Entry(entry.source, entry.target, entry.score) for entry in ranked]
        shortcut.unlink(missing_ok=True)
        shortcut.symlink_to(_stored(bare, "lexicon", recipe, inputs).name)
    return inputs.folder / shortcut.readlink()


def _copied(path: Path | None, inputs: Inputs) -> Path | None:
    if path is None:
        return None
    copy = inputs.folder / f"tagged-{content_hash(path)[:16]}"
    if not copy.exists():
        write_lines(copy, read_lines(path))
    return copy
