"""Word alignments in Moses' format: for each sentence pair a line such as `0-0 1-2`."""

import math
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from moses_plugins.errors import UserError
from moses_plugins.parallel import map_items

type Link = tuple[int, int]

# A word's other links, as to a particle or the rest of a compound, lie this close to its anchor.
_REACH = 2


def parse_links(line: str, lengths: tuple[float, float] = (math.inf, math.inf), place: str = "alignment") -> list[Link]:
    links = []
    for item in line.split():
        source, _, target = item.partition("-")
        if not (source.isdecimal() and target.isdecimal() and int(source) < lengths[0] and int(target) < lengths[1]):
            raise UserError(
                f"{place}: '{item}' is no link between {lengths[0]} and {lengths[1]} tokens; "
                "give the alignment of this very corpus, as source-target positions from 0"
            )
        links.append((int(source), int(target)))
    return links


def format_links(links: Iterable[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in links)


def anchored(links: Iterable[Link], anchors: list[Link]) -> list[Link]:
    """The anchors, and the links that do not contradict them."""
    forward, backward = dict(anchors), {j: i for i, j in anchors}

    def fits(i: int, j: int) -> bool:
        is_near = abs(j - forward.get(i, j)) <= _REACH and abs(i - backward.get(j, i)) <= _REACH
        return is_near and not (i in forward and j in backward)

    return sorted(anchors + [link for link in links if fits(*link)])


def anchored_lines(alignment: Iterable[str], anchors: Iterable[str]) -> Iterator[str]:
    """A lexicon's lines, which follow those of the corpus, have no anchors."""
    rows = zip_longest(alignment, anchors, fillvalue="")
    return map_items(lambda row: format_links(anchored(*map(parse_links, row))), rows)
