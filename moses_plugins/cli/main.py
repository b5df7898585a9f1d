"""The `moses-plugins` program."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from moses_plugins import __version__
from moses_plugins.cli import compare, deliver, ems, lexicon, reorder, run, steps, terms, text, toolchain
from moses_plugins.errors import NO_ROOM, UserError
from moses_plugins.progress import show_progress


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}; see '{self.prog} --help'\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="moses-plugins", description="Glossaries, Wikipedia lexicons and bilingual terms for Moses.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (run, deliver, compare, ems, lexicon, terms, reorder, text, toolchain, steps):
        module.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # imports and dictionaries make many objects and no garbage
    for ending in (signal.SIGTERM, signal.SIGHUP):  # so that partial files and child processes go too
        if signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        arguments = _parser().parse_args(argv)
        show_progress()
        status = arguments.handler(arguments)
        sys.stdout.flush()
        return int(status or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 128 + signal.SIGPIPE
    except KeyboardInterrupt:
        return _fail("interrupted", 128 + signal.SIGINT)
    except MemoryError:
        return _fail("out of memory; use fewer cores with -j, a smaller input, or a machine with more")
    except UserError as error:
        return _fail(str(error))
    except OSError as error:
        remedy = "make room, and run the command again" if error.errno in NO_ROOM else "check the path"
        return _fail(f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}; {remedy}")


def _fail(message: str, status: int = 1) -> int:
    print("error:", " ".join(message.splitlines()), file=sys.stderr)
    return status
