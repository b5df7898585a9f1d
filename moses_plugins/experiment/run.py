"""From a recipe to a comparison."""

from collections import Counter

from moses_plugins.engines.choice import thot_module
from moses_plugins.engines.interface import Conditions, Engine, Job, Progress
from moses_plugins.engines.moses import engine as moses_engine
from moses_plugins.engines.moses.config import ems_folder, system_config
from moses_plugins.engines.moses.markup import moses_input
from moses_plugins.engines.workbench import Workbench
from moses_plugins.errors import UserError
from moses_plugins.experiment.inputs import Notify, prepare_inputs
from moses_plugins.experiment.recipe import Recipe
from moses_plugins.experiment.summary import cleaning_notes, summarize
from moses_plugins.experiment.trained import Origin, Record, origin_of, save_record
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
from moses_plugins.toolchain.finding import Toolchain, find_toolchain, required_toolchain
from moses_plugins.toolchain.paths import safe_path

_MOVE_THE_FOLDER = "set work_dir in the recipe to a folder with a plain name"


def _silent(*_: object) -> None:
    pass


def run_recipe(
    recipe: Recipe,
    *,
    jobs: int | None = None,
    cluster: bool = False,
    ablate: bool = False,
    announce: Notify = _silent,
    notify: Notify = _silent,
    progress: Progress = _silent,
) -> Comparison:
    """Train what is out of date, and compare all systems. Results are also saved in the working folder."""
    jobs = jobs or core_count()
    toolchain = _toolchain_for(recipe, cluster)
    name = "moses" if toolchain else "thot"
    recipe = (recipe.with_ablations() if ablate else recipe).for_engine(name)
    if toolchain:
        safe_path(ems_folder(recipe), _MOVE_THE_FOLDER)
    description = moses_engine.describe(toolchain, recipe) if toolchain else thot_module("engine").describe(recipe)
    announce(description)
    bleu_metric(recipe.languages[1])  # a missing tokenizer should show before training, not after
    with claimed(recipe.work_dir):
        inputs = prepare_inputs(recipe, notify, jobs)
        origins: list[Origin] = []
        for system in recipe.systems:
            origins.append(origin_of(recipe, system, origins[-1].digests if origins else {}))
        conditions = Conditions(recipe, inputs.corpora, recipe.has_sweep, jobs)
        engine: Engine = (
            moses_engine.MosesEngine(conditions, toolchain, progress, inputs.jobs, cluster)
            if toolchain
            else thot_module("engine").ThotEngine(Workbench(conditions), progress)
        )
        terms = [_terms(recipe, job, engine) for job in inputs.jobs]
        trained = []
        for system, job, (found, _), origin in zip(recipe.systems, inputs.jobs, terms, origins, strict=True):
            trained.append(engine.train(job, found))
            save_record(recipe, system, Record(name, trained[-1].model, origin))
        return summarize(recipe, inputs, trained, [listed for _, listed in terms], description, jobs)


def _toolchain_for(recipe: Recipe, cluster: bool) -> Toolchain | None:
    """None stands for Thot. A Moses that is there but broken is an error later on, never a reason for Thot."""
    if recipe.engine == "thot" and cluster:
        raise UserError("only Moses runs on a cluster; drop --cluster, or choose 'engine: moses'")
    if recipe.engine == "moses" or cluster:
        return required_toolchain()
    return None if recipe.engine == "thot" else find_toolchain()


def _terms(recipe: Recipe, job: Job, finder: Engine | Workbench) -> tuple[list[Entry], list[Entry]]:
    """Those that are extracted or given to be marked; and all that the system's terms.tsv lists, glossaries first."""
    plugins = job.plugins
    found = read_entries(plugins.marked_list, recipe.languages) if plugins.marked_list else []
    if plugins.scoring and not (found := finder.terms(job)) and not plugins.glossaries:
        raise UserError(
            f"{recipe.path}: no term of '{job.name}' passes; lower its threshold, use a larger corpus, or drop 'terms'"
        )
    listed = [entry for path in plugins.glossaries for entry in read_entries(path, recipe.languages)] + found
    if listed:
        write_entries(job.folder / "terms.tsv", listed, recipe.languages)
    return found, listed


def dry_run(
    recipe: Recipe, *, jobs: int | None = None, ablate: bool = False, notify: Notify = _silent
) -> list[dict[str, object]]:
    """Write each system's config, augmented corpus and test input, tokenized. This needs no Moses."""
    jobs, toolchain = jobs or core_count(), find_toolchain()
    recipe = (recipe.with_ablations() if ablate else recipe).for_engine(recipe.engine or "moses")
    safe_path(ems_folder(recipe), _MOVE_THE_FOLDER)
    written = []
    with claimed(recipe.work_dir):
        inputs = prepare_inputs(recipe, notify, jobs, trains=False)
        ems_folder(recipe).mkdir(exist_ok=True)
        if toolchain:
            moses_engine.write_meta(recipe, toolchain)
        bench = Workbench(Conditions(recipe, inputs.corpora, recipe.has_sweep, jobs))
        for note in cleaning_notes(bench.uncleaned, len(bench.corpus), recipe.max_sentence_length):
            notify(note)
        for job in inputs.jobs:
            system_config(bench.conditions, job, toolchain).write(job.folder / "config")
            counts: Counter[str] = Counter()
            corpus = bench.corpus + bench.lexicon_lines(job, counts)
            write_corpus(job.folder / "train", recipe.languages, corpus)
            found, listed = _terms(recipe, job, bench)
            pipeline = bench.pipeline(job, found)
            aligned, orders = bench.reordered(pipeline, corpus)
            if orders:
                write_corpus(job.folder / "reordered", recipe.languages, aligned)
            if job.plugins.markers:
                write_corpus(job.folder / "marked", recipe.languages, mark_terms(aligned, found, jobs=jobs))
            if pipeline.masker.treatments:
                rows = pipeline.masker.mask_corpus(((pair, ()) for pair in corpus), jobs, orders)
                write_corpus(job.folder / "masked", recipe.languages, (pair for pair, _ in rows))
            write_lines(
                job.folder / f"input.{recipe.languages[0]}", map(moses_input, bench.prepared(pipeline, "test pieces"))
            )
            if counts:
                notify(f"{job.name}: {describe_counts(counts)}")
            written.append({"name": job.name, "folder": str(job.folder), "pairs": len(corpus), "terms": len(listed)})
    return written
