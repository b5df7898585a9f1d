"""The one exception that users are meant to see."""

import errno
from collections.abc import Iterable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UserError(Exception):
    """A fault in the input or the set-up. The message is one line that names the cause and the remedy."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause to append to a message about an unknown name."""
    import difflib

    names = sorted(known)
    close = difflib.get_close_matches(word, names, n=1)
    return f"did you mean '{close[0]}'?" if close else f"use one of: {', '.join(names)}"
