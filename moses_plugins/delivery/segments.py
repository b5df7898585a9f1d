"""One line on its way through a translator: taken apart into sentences and tags, and put together again."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from moses_plugins.delivery.projection import Trace, tagged
from moses_plugins.delivery.review import EMPTY_TAG, UNMATCHED_TAG, Finding
from moses_plugins.delivery.system import Answer, Request
from moses_plugins.delivery.tags import Element, parse_tags
from moses_plugins.formats.languages import UNSPACED, Languages, base_language, script_pattern
from moses_plugins.text.pieces import Piece, pieces_of, put_together
from moses_plugins.text.sentence import Place

# A longer element needs its words reordered inside.
_LONGEST_WHOLE = 30


class Segment:
    def __init__(self, line: str, languages: Languages, has_tags: bool) -> None:
        self.line, self._languages = line, languages
        line = line.encode(errors="replace").decode()  # half a surrogate pair cannot go through a pipe
        self.text, self._root = parse_tags(line) if has_tags else (line, Element("", 0, len(line)))
        self._elements, self._has_tags = self._root.descendants(), has_tags
        self._pieces = pieces_of(self.text, languages[0])

    def requests(self) -> list[Request]:
        copied, whole = [], []
        is_unspaced = base_language(self._languages[0]) in UNSPACED
        for element in self._elements:
            content = self.text[element.start : element.end]
            start = element.end - len(content.lstrip())
            place = start, start + len(content.strip())
            # In Chinese or Japanese, code has none of the language's own characters.
            if element.is_verbatim and not (is_unspaced and script_pattern(self._languages[0]).search(content)):
                copied.append(place)
            elif len(content) <= _LONGEST_WHOLE // (3 if is_unspaced else 1):
                whole.append(place)
        return [
            Request(self.text[piece.start : piece.end], _inside(copied, piece), _inside(whole, piece))
            for piece in self._pieces
            if not piece.is_copied
        ]

    def translation(self, answers: Sequence[Answer]) -> str:
        plain, places = put_together(self.text, self._pieces, (it.text for it in answers), self._languages[1])
        if not self._has_tags:
            return plain
        return tagged(self.text, self._root, plain, self._traces(answers, places) if self._elements else ())

    def findings(self, delivered: str) -> Iterator[Finding]:
        for element in self._elements:
            if element.is_unmatched:
                yield Finding(UNMATCHED_TAG, element.opening)
            elif self.text[element.start : element.end].strip() and element.opening + element.closing in delivered:
                yield Finding(EMPTY_TAG, element.opening)

    def _traces(self, answers: Sequence[Answer], places: Sequence[Place]) -> Iterator[Trace]:
        remaining = iter(answers)
        for piece, (start, end) in zip(self._pieces, places, strict=True):
            if piece.is_copied:
                yield piece[:2], (start, end)
                continue
            for origin, word in next(remaining).traces():
                yield (piece.start + origin[0], piece.start + origin[1]), (start + word[0], start + word[1])


def _inside(places: list[Place], piece: Piece) -> list[Place]:
    """`places` are in the order of their starts."""
    near = places[bisect_left(places, (piece.start,)) : bisect_left(places, (piece.end,))]
    return [(start - piece.start, end - piece.start) for start, end in near if start < end <= piece.end]
