"""The word pairs that share a line, numbered, for a block of lines."""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moses_plugins.alignment.bitext import Side
from moses_plugins.compiled import in_threads, kernel
from moses_plugins.text.hanzi import han_forms

type Floats = NDArray[np.float32]
type Ints = NDArray[np.int64]
type Words = NDArray[np.int32]

MAX_ALIGNED_TOKENS = 400
_LETTERS = 8


class Block(NamedTuple):
    """Lines of a corpus. A cell is a source token with a target token, and a line's cells start at `cell_starts`."""

    source: Words
    source_starts: Ints
    target: Words
    target_starts: Ints
    cell_starts: Ints


class Pairs(NamedTuple):
    """Source word `w` has the pairs from `starts[w]` on, and their `targets`. `slots` has each cell's among those."""

    starts: Ints
    targets: Words
    slots: Words


def cell_counts(source: Side, target: Side) -> Ints:
    """For each line. One that is too long has none, and stays unaligned."""
    rows, columns = np.diff(source.starts), np.diff(target.starts)
    return np.where(np.maximum(rows, columns) > MAX_ALIGNED_TOKENS, 0, rows * columns)


def pairs_of(block: Block, sizes: tuple[int, int], jobs: int | None) -> Pairs:
    """One source word at a time, so that a plain array over the target words does the work of a hash table."""
    lines = np.repeat(np.arange(len(block.cell_starts) - 1), np.diff(block.source_starts))
    tokens = np.argsort(block.source, kind="stable")
    tokens = tokens[np.diff(block.cell_starts)[lines[tokens]] > 0]
    slots, counts = np.empty(block.cell_starts[-1], np.int32), np.zeros(sizes[0] + 1, np.int64)
    words = block.source[tokens]
    edges = np.unique([0, *words.searchsorted(words[:: len(words) // 64 + 1]), len(words)])
    parts = in_threads(lambda low, high: _number(block, tokens[low:high], lines, sizes[1], slots, counts), edges, jobs)
    return Pairs(counts.cumsum(), np.concatenate([np.empty(0, np.int32), *parts]), slots)


@kernel
def _number(block: Block, tokens: Ints, lines: Ints, size: int, slots: Words, counts: Ints) -> Words:
    slot_of, targets = np.full(size, -1, np.int32), np.empty(size + MAX_ALIGNED_TOKENS, np.int32)
    first = done = 0
    for index, token in enumerate(tokens):
        line, word = lines[token], block.source[token]
        partners = block.target[block.target_starts[line] : block.target_starts[line + 1]]
        cell = block.cell_starts[line] + (token - block.source_starts[line]) * len(partners)
        if done + len(partners) > len(targets):
            targets = np.concatenate((targets, targets))
        for at, partner in enumerate(partners):
            if slot_of[partner] < 0:
                slot_of[partner], targets[done] = done - first, partner
                done += 1
            slots[cell + at] = slot_of[partner]
        if index + 1 == len(tokens) or block.source[tokens[index + 1]] != word:
            for at in range(first, done):
                slot_of[targets[at]] = -1
            counts[word + 1], first = done - first, done
    return targets[:done]


def letters_of(side: Side) -> Ints:
    """For each word: its length, then up to seven codes that words spelt alike have in common."""
    letters = np.zeros((len(side.spellings), _LETTERS), np.int64)
    for row, word in zip(letters, side.spellings, strict=True):
        forms = [] if word.isascii() else sorted(han_forms(word))[: _LETTERS - 1]
        row[0] = len(word) if forms else 1
        row[1 : 1 + max(len(forms), 1)] = [ord(form) for form in forms] or -1 - zlib.crc32(word.encode())
    return letters


@kernel
def spelling_overlaps(pairs: Pairs, sources: Ints, targets: Ints) -> Floats:
    """From 0 to 1. `sources` and `targets` are the `letters_of` each side."""
    overlaps, of_sources, of_targets = np.zeros(len(pairs.targets), np.float32), _marks(sources), _marks(targets)
    for word in range(len(sources)):
        for pair in range(pairs.starts[word], pairs.starts[word + 1]):
            partner = pairs.targets[pair]
            if of_sources[word] & of_targets[partner]:
                shared = 0
                for a in range(1, _LETTERS):
                    for b in range(1, _LETTERS if sources[word, a] else 0):
                        shared += sources[word, a] == targets[partner, b]
                overlaps[pair] = min(1, 2 * shared / (sources[word, 0] + targets[partner, 0]))
    return overlaps


@kernel
def _marks(letters: Ints) -> Ints:
    """One bit for each letter, which tells most pairs apart without a look at the letters."""
    marks = np.zeros(len(letters), np.int64)
    for word in range(len(letters)):
        for letter in letters[word, 1:]:
            if letter:
                marks[word] |= 1 << (letter % 63)
    return marks
