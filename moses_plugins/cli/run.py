"""The `run` and `example` commands."""

import sys
import time
from dataclasses import replace

from moses_plugins import settings
from moses_plugins.cli import common, compare
from moses_plugins.cli.common import Arguments, Commands


def register(commands: Commands) -> None:
    run = common.command(commands, "run", _run)
    run.add_argument("recipe", metavar="RECIPE.yaml")
    common.add_work_dir(run)
    run.add_argument("--dry-run", action="store_true", help="only write the configs and the augmented corpora")
    run.add_argument("--ablate", action="store_true", help="add a system for each treatment left out")
    run.add_argument("--engine", choices=settings.ENGINES, help="default: Moses if there is one, else Thot")
    run.add_argument("--cluster", action="store_true", help="send the steps to Grid Engine")
    compare.add_formats(run)
    common.add_jobs(run)
    common.command(commands, "example", _example).add_argument("folder", metavar="DIR")


def _show_step(step: str, number: int, total: int) -> None:
    if sys.stderr.isatty():
        common.note(f"{time.strftime('%H:%M:%S')} [{number}/{total}] {step}")


def _run(arguments: Arguments) -> None:
    """Build, train and compare every system of a recipe."""
    import json

    from moses_plugins.experiment.run import dry_run, run_recipe
    from moses_plugins.experiment.summary import report_path

    recipe = common.recipe(arguments)
    recipe = replace(recipe, engine=arguments.engine or recipe.engine)
    if arguments.dry_run:
        systems = dry_run(recipe, jobs=arguments.jobs, ablate=arguments.ablate, notify=common.note)
        lines = [
            f"{it['name']}: {it['pairs']} training pairs, {it['terms']} terms, in {it['folder']}" for it in systems
        ]
        common.emit([json.dumps({"systems": systems}, ensure_ascii=False)] if arguments.format == "json" else lines)
        return

    def announce(engine: str) -> None:
        line = f"engine: {engine}"
        common.note(line) if arguments.format else common.emit([line])

    comparison = run_recipe(
        recipe,
        jobs=arguments.jobs,
        cluster=arguments.cluster,
        ablate=arguments.ablate,
        announce=announce,
        notify=common.note,
        progress=_show_step,
    )
    compare.print_comparison(comparison, arguments.format)
    if not arguments.format:
        common.emit(["", f"report: {report_path(recipe)}"])


def _example(arguments: Arguments) -> None:
    """Write a tiny corpus and a first recipe, and print the command that runs it."""
    import shlex

    from moses_plugins.example import write_example

    common.emit([shlex.join(["moses-plugins", "run", str(write_example(arguments.folder))])])
