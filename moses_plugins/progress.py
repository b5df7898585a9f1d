"""How far a long job is. Nothing is shown unless the program asks for it, so the Python API stays silent."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import length_hint

# Names the terminal to draw on. EMS's steps inherit it, so that their bars get past their logs.
TERMINAL = "MOSES_PLUGINS_TERMINAL"
_SECONDS_BEFORE_SHOWING = 2


def show_progress() -> None:
    with suppress(OSError):  # no terminal, or after su one that belongs to another user
        if os.access(name := os.ttyname(sys.stderr.fileno()), os.W_OK):
            os.environ.setdefault(TERMINAL, name)


def is_shown() -> bool:
    return bool(os.environ.get(TERMINAL))


def counted[T](items: Iterable[T], job: str, like: object = None) -> Iterator[T]:
    """The items, with a bar. It tells the time left if they, or what they are as many as, know their number."""
    if not is_shown():
        yield from items
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would keep us from forking workers
    with open(os.open(os.environ[TERMINAL], os.O_WRONLY | os.O_NOCTTY), "w") as terminal:
        yield from tqdm(
            items,
            job,
            length_hint(items if like is None else like) or None,
            leave=False,
            file=terminal,
            delay=_SECONDS_BEFORE_SHOWING,
            unit="",
        )
