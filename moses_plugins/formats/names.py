"""Names for files in what is sent to others, who are not to see the folders of the user's machine."""

import re
from collections.abc import Iterable
from pathlib import PurePath

_FOLDERS = re.compile(r"""(?<![^\s'"=:,])~?/(?:[^\s/'"]+/)+""")


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """A path inside the current folder stays as it is. Any other keeps only as much of its end as tells it apart."""
    parts = {path: PurePath(path).parts for path in paths}

    def short(path: str) -> str:
        if not (path.startswith(("/", "~")) or ".." in parts[path]):
            return path
        others = [it for it in parts.values() if it != parts[path]]
        ends = (parts[path][-count:] for count in range(1, len(parts[path]) + 1))
        return "/".join(
            next((it for it in ends if all(other[-len(it) :] != it for other in others)), parts[path])
        ).lstrip("/")

    return {path: short(path) for path in parts}


def without_folders(text: str) -> str:
    return _FOLDERS.sub("", text)
