"""Word alignments in Moses' format: for each sentence pair a line such as `0-0 1-2`."""

from collections.abc import Iterable

from moses_plugins.errors import UserError

Link = tuple[int, int]


def parse_links(line: str, lengths: tuple[int, int], place: str) -> list[Link]:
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
