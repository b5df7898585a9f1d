"""Checked copies of a recipe's inputs, named after their content.

EMS reuses a step whose settings are unchanged, so a name that follows the content makes it repeat exactly
the steps that an edit affects.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from moses_plugins import __version__
from moses_plugins.engines.interface import Job
from moses_plugins.errors import UserError
from moses_plugins.experiment.checks import check_corpora
from moses_plugins.experiment.held_out import for_tuning, in_pieces
from moses_plugins.experiment.recipe import LexiconPlugin, Recipe
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import Corpus, Pair, write_corpus
from moses_plugins.formats.entries import Entry, entry_rows, write_entries
from moses_plugins.formats.glossary import GlossaryFile, read_entries, read_glossary
from moses_plugins.formats.lines import content_hash, files_in, name_for, read_lines
from moses_plugins.lexicon.inject import cut_lexicon, one_sense_each
from moses_plugins.settings import Cut, Plugins
from moses_plugins.text.normalize import fold

type Notify = Callable[[str], None]


@dataclass
class Inputs:
    """Corpora by part, and a job for each of the recipe's systems. See `Conditions` for the parts."""

    folder: Path
    corpora: dict[str, Corpus] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def prepare_inputs(recipe: Recipe, notify: Notify, cores: int, trains: bool = True) -> Inputs:
    inputs = Inputs(recipe.work_dir / "inputs")
    originals = {part: Corpus(stem, recipe.languages, recipe.encoding) for part, stem in recipe.corpora.items()}
    inputs.warnings = check_corpora(recipe, originals, trains)
    for warning in inputs.warnings:
        notify(f"warning: {warning}")
    corpora = inputs.corpora
    corpora["train"] = _stored_corpus(lambda: recipe.training_pairs(originals["train"]), "train", recipe, inputs)
    for part in ("dev", "test"):
        corpora[part] = _stored_corpus(originals[part].__iter__, part, recipe, inputs)
        corpora[f"{part} pieces"] = _stored_corpus(partial(in_pieces, corpora[part]), part, recipe, inputs)
    corpora["tuning"] = _stored_corpus(lambda: for_tuning(corpora["dev"], recipe.corpora["dev"]), "dev", recipe, inputs)
    read = cache(lambda path: read_entries(path, recipe.languages))
    glossary = cache(lambda file: _stored_glossary(file, recipe, inputs, notify))
    for system in recipe.systems:
        plugins = Plugins(
            treatments=system.treatments(recipe.languages), glossaries=tuple(map(glossary, system.glossaries))
        )
        entries = []
        if lexicon := system.lexicon:
            # Senses are settled in the file, where it was still known which entries are the user's own.
            path, cut = _ranked_lexicon(lexicon, recipe, inputs, notify, cores), replace(lexicon.cut, all_senses=True)
            plugins = replace(plugins, lexicon=path, cut=cut, lexicon_lines=lexicon.inject != "xml")
            if not (entries := cut_lexicon(read(path), cut)):
                raise UserError(f"{recipe.path}: no entry of '{system.name}' passes its cut; lower min_score")
        if (terms := system.terms) and terms.marked_list:
            plugins = replace(plugins, markers=True, marked_list=glossary(terms.marked_list))
        elif terms:
            source, target = (_copied(path, inputs) for path in terms.scoring.tagged)
            scoring = replace(terms.scoring, tagged_source=source, tagged_target=target)
            plugins = replace(plugins, scoring=scoring, selection=terms.selection, markers=terms.inject == "markers")
        inputs.jobs.append(Job(system.name, recipe.folder(system), plugins, entries, system.distortion_limit))
    return inputs


def _stored_corpus(pairs: Callable[[], Iterable[Pair]], part: str, recipe: Recipe, inputs: Inputs) -> Corpus:
    stem = inputs.folder / f"{part}-{name_for(pairs())}"
    if not all(Path(f"{stem}.{language}").exists() for language in recipe.languages):
        write_corpus(stem, recipe.languages, pairs())
    return Corpus(stem, recipe.languages)


def _stored_glossary(file: GlossaryFile, recipe: Recipe, inputs: Inputs, notify: Notify) -> Path:
    entries = read_glossary(file.path, recipe.languages, file.encoding, notify)
    if not any(entry.source and entry.target for entry in entries):
        raise UserError(f"{file.path} has no entries; fill it, or remove it from {recipe.path.name}")
    return _stored(entries, "glossary", recipe, inputs)


def _stored(entries: list[Entry], kind: str, recipe: Recipe, inputs: Inputs) -> Path:
    path = inputs.folder / f"{kind}-{name_for(entry_rows(entries))}.tsv"
    if not path.exists():
        write_entries(path, entries, recipe.languages)
    return path


def _ranked_lexicon(plugin: LexiconPlugin, recipe: Recipe, inputs: Inputs, notify: Notify, cores: int) -> Path:
    """Filter, and rank once for all cuts, if one or a choice of senses needs it.

    Seeds come from the training corpus, never from dev or test.
    """
    files, train = files_in(plugin.files), inputs.corpora["train"]
    settings = (
        __version__,
        recipe.languages,
        plugin.method,
        plugin.kind,
        plugin.encoding,
        plugin.cut.all_senses,
        takes_all := replace(plugin.cut, all_senses=False) == Cut(),
    )
    key = content_hash(*files, *([plugin.seeds] if plugin.seeds else train.paths), salt=repr(settings))
    shortcut = inputs.folder / f"ranking-{key[:16]}"
    if not shortcut.exists():
        from moses_plugins.lexicon.extract import extract_lexicon
        from moses_plugins.lexicon.rank import rank_lexicon

        found = extract_lexicon(files, recipe.languages, kind=plugin.kind, encoding=plugin.encoding)
        notify(f"lexicon: {found.summary()}")
        ranked, titles = found.entries, [fold(entry.source) for entry in found.entries[found.from_glossaries :]]
        if not takes_all or plugin.seeds or len(set(titles)) < len(titles):
            ranked = rank_lexicon(
                found.entries,
                recipe.languages,
                seeds=read_entries(plugin.seeds, recipe.languages, plugin.encoding) if plugin.seeds else None,
                corpus=None if plugin.seeds else train,
                method=plugin.method,
                notify=notify,
                jobs=cores,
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
