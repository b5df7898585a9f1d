"""Carrying text and word links between two orders. An order lists the old positions as they now follow each other."""

from collections.abc import Iterable, Sequence

from moses_plugins.alignment.links import Link
from moses_plugins.text.tokens import tokens_of

type Order = Sequence[int]


def in_order(line: str, order: Order) -> str:
    tokens = tokens_of(line)
    return " ".join([tokens[at] for at in order])


def ranks_of(order: Order) -> list[int]:
    """The new position of each token."""
    return sorted(range(len(order)), key=order.__getitem__)


def moved_links(links: Iterable[Link], positions: Order) -> list[Link]:
    """With an order as `positions`, from the new order to the old; with its ranks, the other way."""
    return sorted((positions[source], target) for source, target in links)


def format_order(order: Order) -> str:
    return " ".join(map(str, order))


def parse_order(line: str) -> Order:
    return list(map(int, line.split()))
