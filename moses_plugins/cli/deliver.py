"""The `export` and `translate` commands."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands
from moses_plugins.errors import UserError

if TYPE_CHECKING:
    from moses_plugins.delivery.translator import Translator


def register(commands: Commands) -> None:
    export = common.command(commands, "export", _export)
    export.add_argument("recipe", metavar="RECIPE.yaml|CONFIG", help="a recipe, or an EMS config, that has been run")
    export.add_argument("--meta", metavar="FILE", help="the step list that CONFIG ran with (default: CONFIG.meta)")
    export.add_argument("-o", "--output", required=True, metavar="DIR")
    translate = common.command(commands, "translate", _translate)
    translate.add_argument(
        "recipe", metavar="DIR|RECIPE.yaml", help="an exported system, or a recipe that has been run"
    )
    translate.add_argument("--glossary", action="append", metavar="FILE", help="in the place of the system's own")
    common.add_list_encoding(translate)
    translate.add_argument("--tags", action="store_true", help="lines have inline XML or XLIFF tags")
    translate.add_argument("--check", metavar="FILE", help="write what a reviewer should look at, as TSV or .xlsx")
    translate.add_argument("-o", "--output", metavar="FILE", help="appears only if every line is translated")
    common.add_encoding(translate)
    common.add_jobs(translate)
    for parser in (export, translate):
        parser.add_argument("--system", metavar="NAME", help="of the recipe (default: the baseline)")
        common.add_work_dir(parser)


def _refuse_recipe_options(arguments: Arguments) -> None:
    if arguments.system or arguments.work_dir:
        raise UserError(f"{arguments.recipe} holds one system; drop --system and --work-dir, which are for a recipe")


def _export(arguments: Arguments) -> None:
    """Write a trained system into a folder that stands alone."""
    from moses_plugins.delivery.export import export_config
    from moses_plugins.experiment.shipping import export_system

    if Path(arguments.recipe).suffix.lower() in (".yaml", ".yml"):
        export_system(common.recipe(arguments), arguments.output, arguments.system)
    else:
        _refuse_recipe_options(arguments)
        export_config(arguments.recipe, arguments.output, arguments.meta)


def _translator(arguments: Arguments) -> Translator:
    options = {"tags": arguments.tags, "check": bool(arguments.check), "jobs": arguments.jobs}
    if os.path.isdir(arguments.recipe):
        from moses_plugins.delivery.translator import Translator

        _refuse_recipe_options(arguments)
        return Translator(arguments.recipe, **options)
    from moses_plugins.experiment.shipping import translator_for

    return translator_for(common.recipe(arguments), arguments.system, **options)


def _translate(arguments: Arguments) -> None:
    """Translate raw text, a line at a time, from stdin to stdout."""
    from moses_plugins.delivery.review import write_review
    from moses_plugins.formats.atomic import atomic_text, refuse_overwriting
    from moses_plugins.formats.glossary import GlossaryFile

    inputs = [arguments.recipe, "/dev/stdin", *(arguments.glossary or ())]
    refuse_overwriting(filter(None, [arguments.check, arguments.output]), inputs)
    with ExitStack() as stack:
        translator = stack.enter_context(_translator(arguments))
        if arguments.glossary:
            with common.naming_list_encoding():
                files = [GlossaryFile(Path(path), arguments.list_encoding) for path in arguments.glossary]
                translator.use_glossary(files, common.note)
        output = stack.enter_context(atomic_text(arguments.output))[0] if arguments.output else None
        flagged = []
        for number, translation in enumerate(translator.stream_batches(common.stdin_batches(arguments.encoding)), 1):
            print(translation.text, file=output) if output else common.emit([translation.text])
            flagged += [(number, translation)] * bool(translation.findings)
        if arguments.check:
            write_review(arguments.check, flagged)
