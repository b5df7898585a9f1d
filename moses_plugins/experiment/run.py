"""From a recipe to a comparison."""

from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from moses_plugins.ems.paths import safe_path
from moses_plugins.ems.toolchain import Toolchain, find_toolchain
from moses_plugins.errors import UserError, did_you_mean
from moses_plugins.experiment import moses_engine
from moses_plugins.experiment.augment import Augmenter
from moses_plugins.experiment.configs import ems_folder, system_config
from moses_plugins.experiment.inputs import Inputs, Notify, prepare_inputs
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.experiment.summary import cleaning_notes, summarize
from moses_plugins.experiment.trained import Engine, Progress, load_model, save_model
from moses_plugins.experiment.workdir import claimed
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.corpus import write_corpus
from moses_plugins.formats.entries import Entry, write_entries
from moses_plugins.formats.glossary import read_entries
from moses_plugins.lexicon.inject import describe_counts
from moses_plugins.parallel import core_count
from moses_plugins.report.metrics import bleu_metric
from moses_plugins.report.results import Comparison
from moses_plugins.terms.markers import mark_terms

_MOVE_THE_FOLDER = "set work_dir in the recipe to a folder with a plain name"


def _silent(*_: object) -> None:
    pass


def _required_toolchain() -> Toolchain:
    if (toolchain := find_toolchain()) is None:
        raise UserError("Moses was not found; set MOSES_HOME and MOSES_TOOLS, or run: moses-plugins toolchain install")
    return toolchain


def run_recipe(
    recipe: Recipe,
    *,
    jobs: int | None = None,
    cluster: bool = False,
    announce: Notify = _silent,
    notify: Notify = _silent,
    progress: Progress = _silent,
) -> Comparison:
    """Train what is out of date, and compare all systems. Results are also saved in the working folder."""
    jobs = jobs or core_count()
    toolchain = _toolchain_for(recipe, cluster)
    name = "moses" if toolchain else "thot"
    recipe = recipe.for_engine(name)
    if toolchain:
        safe_path(ems_folder(recipe), _MOVE_THE_FOLDER)
    description = moses_engine.describe(toolchain, recipe) if toolchain else _thot().describe(recipe)
    announce(description)
    bleu_metric(recipe.languages[1])  # a missing tokenizer should show before training, not after
    with claimed(recipe.work_dir):
        inputs = prepare_inputs(recipe, notify, jobs)
        engine: Engine = (
            moses_engine.MosesEngine(recipe, inputs, toolchain, jobs, progress, cluster)
            if toolchain
            else _thot().ThotEngine(recipe, Augmenter(recipe, inputs, jobs), progress)
        )
        terms = [_terms(recipe, inputs, system, engine) for system in recipe.systems]
        trained = []
        for system, found in zip(recipe.systems, terms, strict=True):
            trained.append(engine.train(system, found))
            save_model(recipe, system, name, trained[-1].model)
        return summarize(recipe, inputs, trained, terms, description, jobs)


def _toolchain_for(recipe: Recipe, cluster: bool) -> Toolchain | None:
    """None stands for Thot. A Moses that is there but broken is an error later on, never a reason for Thot."""
    if recipe.engine == "thot" and cluster:
        raise UserError("only Moses runs on a cluster; drop --cluster, or choose 'engine: moses'")
    if recipe.engine == "moses" or cluster:
        return _required_toolchain()
    return None if recipe.engine == "thot" else find_toolchain()


def _thot() -> ModuleType:
    if find_spec("thot") is None:
        raise UserError("neither Moses nor the embedded engine is installed; run: moses-plugins doctor")
    return import_module("moses_plugins.experiment.thot.engine")


def _terms(recipe: Recipe, inputs: Inputs, system: System, finder: Engine | Augmenter) -> list[Entry]:
    if system.terms is None:
        return []
    glossary = inputs.glossaries.get(system.name)
    terms = read_entries(glossary, recipe.languages) if glossary else finder.terms(system)
    if not terms:
        raise UserError(
            f"{recipe.path}: no term of '{system.name}' passes, so it would equal the baseline; "
            "lower its threshold, or use a larger corpus"
        )
    write_entries(recipe.folder(system) / "terms.tsv", terms, recipe.languages)
    return terms


def dry_run(recipe: Recipe, *, jobs: int | None = None, notify: Notify = _silent) -> list[dict[str, object]]:
    """Write each system's config, augmented corpus and test input, tokenized. This needs no Moses."""
    jobs = jobs or core_count()
    recipe, toolchain = recipe.for_engine(recipe.engine or "moses"), find_toolchain()
    safe_path(ems_folder(recipe), _MOVE_THE_FOLDER)
    written = []
    with claimed(recipe.work_dir):
        inputs = prepare_inputs(recipe, notify, jobs)
        ems_folder(recipe).mkdir(exist_ok=True)
        if toolchain:
            moses_engine.write_meta(recipe, toolchain)
        augmenter = Augmenter(recipe, inputs, jobs)
        for note in cleaning_notes(augmenter.uncleaned, len(augmenter.corpus), recipe.max_sentence_length):
            notify(note)
        for system in recipe.systems:
            folder = recipe.folder(system)
            system_config(recipe, inputs, system, toolchain, jobs).write(folder / "config")
            counts: Counter[str] = Counter()
            corpus = augmenter.corpus + augmenter.lexicon_lines(system, counts)
            write_corpus(folder / "train", recipe.languages, corpus)
            terms = _terms(recipe, inputs, system, augmenter)
            if system.terms and system.terms.inject == "markers":
                write_corpus(folder / "marked", recipe.languages, mark_terms(corpus, terms, jobs=jobs))
            elif system.terms:
                write_corpus(folder / "masked", recipe.languages, augmenter.masked(corpus))
            write_lines(folder / f"input.{recipe.languages[0]}", augmenter.test_input(system, terms))
            if counts:
                notify(f"{system.name}: {describe_counts(counts)}")
            written.append({"name": system.name, "folder": str(folder), "pairs": len(corpus), "terms": len(terms)})
    return written


def translate(recipe: Recipe, lines: Sequence[str], system: str | None = None) -> list[str]:
    """Finished translations of raw lines, by a trained system; by the baseline if none is named."""
    systems = {known.name: known for known in recipe.systems}
    if system is not None and system not in systems:
        raise UserError(f"{recipe.path} has no system '{system}'; {did_you_mean(system, systems)}")
    engine, model = load_model(recipe, systems[system] if system else recipe.systems[0])
    if not any(line.strip() for line in lines):
        return [""] * len(lines)
    if engine == "thot":
        return list(_thot().translate(recipe, model, lines))
    return moses_engine.translate(recipe, model, lines, _required_toolchain())
