"""Truecasing with the results of Moses' scripts, so that a translator needs no process for it."""

from collections.abc import Callable, Iterable, Iterator

from moses_plugins.formats.lines import StrPath, read_lines

_ENDS = frozenset(".:?!")
_OPENERS = frozenset("( [ \" ' &apos; &quot; &#91; &#93;".split())


def truecaser(model: StrPath) -> Callable[[str], str]:
    """A line of the model lists a word's spellings, the commonest first, each followed by its count."""
    entries = [line.split()[::2] for line in read_lines(model) if line.strip()]
    commonest = {spellings[0].lower(): spellings[0] for spellings in entries}
    known = {spelling for spellings in entries for spelling in spellings}

    def truecase(line: str) -> str:
        words = _with_starts(line.split())
        return " ".join(
            word if word in known and not is_first else commonest.get(word.lower(), word) for word, is_first in words
        )

    return truecase


def detruecase(line: str) -> str:
    return " ".join(word[0].upper() + word[1:] if is_first else word for word, is_first in _with_starts(line.split()))


def _with_starts(words: Iterable[str]) -> Iterator[tuple[str, bool]]:
    is_first = True
    for word in words:
        yield word, is_first
        is_first = word in _ENDS or (is_first and word in _OPENERS)
