"""What is slow to make from large lists, kept in the user's cache folder until one of the files changes."""

import os
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

from moses_plugins import __version__
from moses_plugins.formats.atomic import atomic_paths
from moses_plugins.formats.lines import StrPath, content_hash, name_for

# Anything smaller is made again in about a second, and leaves no copy of a client's terms behind.
_LEAST_BYTES = 1_000_000
_MOST_KEPT = 8


def remembered[T](
    make: Callable[[], T], paths: Sequence[StrPath], settings: object, least_bytes: int = _LEAST_BYTES
) -> T:
    """`make()`, which depends on nothing but the files and the `settings`."""
    if not all(map(os.path.isfile, paths)) or sum(map(os.path.getsize, paths)) < least_bytes:
        return make()
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "moses-plugins")
    kept = folder / name_for([[repr(settings)], map(ascii, map(os.path.realpath, paths))])
    digest = content_hash(*paths, salt=__version__).encode()
    with suppress(OSError, EOFError, pickle.UnpicklingError), open(kept, "rb") as stream:
        if _is_private(folder) and stream.read(len(digest)) == digest:
            return cast(T, pickle.load(stream))
    made = make()
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if _is_private(folder) and digest == content_hash(*paths, salt=__version__).encode():
            with atomic_paths(kept) as (partial,), open(partial, "wb") as output:
                output.write(digest)
                pickle.dump(made, output)
            for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
                old.unlink()
    return made


def _is_private(folder: Path) -> bool:
    """Others could read terms there, or leave a pickle, which is a program."""
    status = folder.stat()
    return status.st_uid == os.getuid() and not status.st_mode & 0o077
