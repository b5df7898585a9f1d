"""Phrases as 64-bit keys of their characters, whatever the tokens, and counting the lines that hold them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.bitext import Side
from moses_plugins.compiled import add_atomically, in_threads, kernel

type Keys = NDArray[np.uint64]
type Ints = NDArray[np.int64]

_BASE = 0x9E3779B97F4A7C15
_MIXER = np.uint64(0xD6E8FEB86659FD93)
# Another line may cut a term into more tokens than a term has.
_LONGEST_PHRASE = 10
_LINES_OF_A_TASK = 2000


class Keyed(NamedTuple):
    """A side with, for each token of its vocabulary, its key and the factor by which it shifts the key before it."""

    tokens: NDArray[np.int32]
    starts: Ints
    codes: Keys


def keyed(side: Side, spellings: Sequence[str], code_of: Callable[[str], int] = ord) -> Keyed:
    def codes(word: str) -> tuple[int, int]:
        key = 0
        for character in word:
            key = (key * _BASE + code_of(character)) % 2**64
        return key, pow(_BASE, len(word), 2**64)

    return Keyed(side.tokens, side.starts, np.array(list(map(codes, spellings)), np.uint64)[side.word_of])


@kernel
def keys_at(side: Keyed, starts: NDArray[np.uint32], lengths: NDArray[np.uint8]) -> Keys:
    keys = np.zeros(len(starts), np.uint64)
    for row in range(len(starts)):
        for token in side.tokens[starts[row] : np.int64(starts[row]) + lengths[row]]:
            keys[row] = keys[row] * side.codes[token, 1] + side.codes[token, 0]
    return keys


def lines_with(sides: Sequence[Keyed], pairs: Sequence[Keys], jobs: int | None) -> tuple[Ints, Ints, Ints]:
    """For each pair of keys: the number of lines with its source, with its target, and with both.

    The pairs of one source must stand together.
    """
    tables = [_table(keys) for keys in pairs]
    firsts = [_firsts(table, keys) for table, keys in zip(tables, pairs, strict=True)]
    counts = tuple(np.zeros(len(pairs[0]), np.int64) for _ in range(3))
    lines = len(sides[0].starts) - 1

    def count(first: int, last: int) -> None:
        _count((sides[0], sides[1]), (tables[0], tables[1]), (firsts[0], firsts[1]), first, last, counts)

    in_threads(count, [*range(0, lines, _LINES_OF_A_TASK), lines], jobs)
    return counts[0][firsts[0]], counts[1][firsts[1]], counts[2]


class _Table(NamedTuple):
    """Open addressing. A slot has a key, and the first pair with that key or -1."""

    keys: Keys
    pairs: NDArray[np.int32]


@kernel
def _slot(table: _Table, key: np.uint64) -> int:
    slot = np.int64((key * _MIXER) >> np.uint64(28)) & (len(table.keys) - 1)
    while table.keys[slot] and table.keys[slot] != key:
        slot = (slot + 1) & (len(table.keys) - 1)
    return int(slot)


def _table(keys: Keys) -> _Table:
    size = 2 << len(keys).bit_length()
    return _Table(np.zeros(size, np.uint64), np.full(size, -1, np.int32))


@kernel
def _firsts(table: _Table, keys: Keys) -> NDArray[np.int32]:
    """Fill the table. For each pair, the first with the same key."""
    firsts = np.empty(len(keys), np.int32)
    for pair, key in enumerate(keys):
        slot = _slot(table, key)
        if table.pairs[slot] < 0:
            table.keys[slot], table.pairs[slot] = key, pair
        firsts[pair] = table.pairs[slot]
    return firsts


@kernel
def _found_in(side: Keyed, table: _Table, line: int) -> Ints:
    tokens = side.tokens[side.starts[line] : side.starts[line + 1]]
    found, size = np.empty(len(tokens) * _LONGEST_PHRASE, np.int64), 0
    for start in range(len(tokens)):
        key = np.uint64(0)
        for token in tokens[start : start + _LONGEST_PHRASE]:
            key = key * side.codes[token, 1] + side.codes[token, 0]
            slot = _slot(table, key)
            if table.keys[slot]:
                found[size] = table.pairs[slot]
                size += 1
    return np.sort(found[:size])


@kernel
def _count(
    sides: tuple[Keyed, Keyed],
    tables: tuple[_Table, _Table],
    firsts: tuple[NDArray[np.int32], NDArray[np.int32]],
    first: int,
    last: int,
    counts: tuple[Ints, ...],
) -> None:
    for line in range(first, last):
        targets = _found_in(sides[1], tables[1], line)
        for side, found in enumerate((_found_in(sides[0], tables[0], line), targets)):
            for at, own in enumerate(found):
                if at and own == found[at - 1]:
                    continue
                add_atomically(counts[side], own, 1)
                pair = own
                while not side and pair < len(firsts[0]) and firsts[0][pair] == own:
                    place = np.searchsorted(targets, firsts[1][pair])
                    if place < len(targets) and targets[place] == firsts[1][pair]:
                        add_atomically(counts[2], pair, 1)
                    pair += 1
