"""A recipe's working folder, held by one run at a time."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moses_plugins.errors import UserError

# The workers of a killed run take a moment to notice, and hold its lock until then.
_PATIENCE_SECONDS = 2


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / ".lock", "a") as lock:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise UserError(f"{folder} is in use by another run; wait for it, or set work_dir") from None
                time.sleep(0.1)
        for pattern in ("inputs/.partial-*", "systems/*/.partial-*"):
            for leftover in folder.glob(pattern):
                leftover.unlink()
        yield
