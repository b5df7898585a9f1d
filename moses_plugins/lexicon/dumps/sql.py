"""MySQL table dumps, scanned as bytes. Only the fields that are asked for become Python objects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, open_bytes
from moses_plugins.lexicon.dumps.identify import CREATE_TABLE

type Bytes = NDArray[np.uint8]
type Ints = NDArray[np.int64]

_BLOCK_BYTES = 1 << 22
_MAX_ROW_BYTES = 1 << 24
_COLUMN = re.compile(rb"^\s*(?:`(\w+)`|([a-z]\w*) )", re.MULTILINE)
_INSERT = re.compile(rb"INSERT INTO [^\n]{1,1000}?VALUES")
_QUOTE, _BACKSLASH, _COMMA, _OPEN, _CLOSE, _SEMICOLON, _SPACE, _NEWLINE = b"'\\,(); \n"
_ESCAPED_CONTROLS = tuple(b"0nrtZ")
_MORE, _ENDED, _MALFORMED = range(3)


@dataclass
class Rows:
    """Field `c` of row `r` lies between the positions `bounds[r, c]` and `bounds[r, c + 1]` of `data`."""

    columns: list[str]
    data: Bytes
    bounds: Ints

    def __len__(self) -> int:
        return len(self.bounds)

    def __getitem__(self, chosen: NDArray[np.bool_] | Ints) -> Rows:
        return Rows(self.columns, self.data, self.bounds[chosen])

    def integers(self, column: str) -> Ints:
        return _integers(self.data, self.bounds, self.columns.index(column))

    def equals(self, column: str, text: str) -> NDArray[np.bool_]:
        quoted = np.frombuffer(f"'{text}'".encode(), np.uint8)
        return _equals(self.data, self.bounds, self.columns.index(column), quoted)

    def is_empty(self, column: str) -> NDArray[np.bool_]:
        """The empty string or NULL."""
        index = self.columns.index(column)
        return np.asarray(
            self.equals(column, "") & (np.diff(self.bounds)[:, index] == 3)
            | (self.data[self.bounds[:, index + 1] - 1] != _QUOTE)
        )

    def joined(self, column: str) -> bytes:
        """The column's strings, each followed by a line feed. Control characters become spaces."""
        return _joined(self.data, self.bounds, self.columns.index(column)).tobytes()

    def titles(self, column: str) -> list[str]:
        return decode_titles(self.joined(column))


def decode_titles(joined: bytes) -> list[str]:
    """Old rows hold invalid UTF-8. Such a title gets U+FFFD, and is filtered later."""
    return joined.decode("utf-8", "replace").replace("_", " ").split("\n")[:-1]


def _columns(head: bytes) -> list[str]:
    """Their order has changed over the years."""
    table = CREATE_TABLE.search(head)
    return [(quoted or bare).decode() for quoted, bare in _COLUMN.findall(table and table[2] or b"")]


def read_table(path: StrPath, *required: str) -> Iterator[Rows]:
    with open_bytes(path) as stream:
        buffer = stream.read(_BLOCK_BYTES)
        columns = _columns(buffer)
        if missing := [name for name in required if name not in columns]:
            raise UserError(f"{path}: its CREATE TABLE has no column {missing[0]}; use the dump as it is published")
        has_footer = re.search(rb"-- (MySQL|MariaDB) dump \d+\.\d+ +Distrib", buffer[:500]) is not None
        bounds = np.empty((0, len(columns) + 1), np.int64)
        in_statement, lines = False, 0
        while True:
            if len(bounds) <= (most := len(buffer) // (len(columns) + 1) + 1):
                bounds = np.empty((most + 1, len(columns) + 1), np.int64)
            data, position, rows = np.frombuffer(buffer, np.uint8), 0, 0
            while True:
                if not in_statement:
                    if not (insert := _INSERT.search(buffer, position)):
                        position = max(position, len(buffer) - 2000)
                        break
                    position = insert.end()
                rows, position, state = _scan(data, position, bounds, rows)
                if state == _MALFORMED or (state == _MORE and len(buffer) - position > _MAX_ROW_BYTES):
                    line = lines + buffer.count(b"\n", 0, position) + 1
                    raise UserError(f"{path}, line {line}: a row does not fit the table; download the file again")
                if in_statement := state == _MORE:
                    break
            if rows:
                yield Rows(columns, data, bounds[:rows].copy())
            if not (block := stream.read(_BLOCK_BYTES)):
                break
            lines += int(np.count_nonzero(data[:position] == _NEWLINE))
            buffer = buffer[position:] + block
    if in_statement or (has_footer and b"-- Dump completed" not in buffer[position:]):
        raise UserError(f"{path}: the dump is cut short; download it again")


@njit(cache=True)
def _scan(data: Bytes, position: int, bounds: Ints, rows: int) -> tuple[int, int, int]:
    """Read whole rows from `position` until the statement or the data ends."""
    size, columns = len(data), bounds.shape[1] - 1
    while position < size:
        byte = data[position]
        if byte == _SEMICOLON:
            return rows, position + 1, _ENDED
        if byte == _COMMA or byte <= _SPACE:
            position += 1
            continue
        if byte != _OPEN:
            return rows, position, _MALFORMED
        bounds[rows, 0], at = position, position
        for column in range(1, columns + 1):
            at += 1
            while at < size and data[at] != _COMMA and data[at] != _CLOSE:
                if data[at] == _QUOTE:
                    at += 1
                    while at < size and data[at] != _QUOTE:
                        at += 2 if data[at] == _BACKSLASH else 1
                at += 1
            if at >= size:
                return rows, position, _MORE
            if (data[at] == _CLOSE) != (column == columns):
                return rows, position, _MALFORMED
            bounds[rows, column] = at
        rows, position = rows + 1, at + 1
    return rows, position, _MORE


@njit(cache=True)
def _integers(data: Bytes, bounds: Ints, column: int) -> Ints:
    """Without their sign: callers only ask which row a number names, and whether it is 0."""
    values = np.zeros(len(bounds), np.int64)
    for row in range(len(bounds)):
        for at in range(bounds[row, column] + 1, bounds[row, column + 1]):
            if 48 <= data[at] <= 57:
                values[row] = 10 * values[row] + data[at] - 48
    return values


@njit(cache=True)
def _equals(data: Bytes, bounds: Ints, column: int, quoted: Bytes) -> NDArray[np.bool_]:
    found = np.zeros(len(bounds), np.bool_)
    for row in range(len(bounds)):
        start = bounds[row, column + 1] - len(quoted)
        found[row] = start > bounds[row, column]
        for offset in range(len(quoted)):
            if not found[row] or data[start + offset] != quoted[offset]:
                found[row] = False
                break
    return found


@njit(cache=True)
def _joined(data: Bytes, bounds: Ints, column: int) -> Bytes:
    out = np.empty((bounds[:, column + 1] - bounds[:, column]).sum(), np.uint8)
    size = 0
    for row in range(len(bounds)):
        at, end = bounds[row, column] + 1, bounds[row, column + 1] - 1
        while at < end and data[at] != _QUOTE:
            at += 1
        at += 1
        while at < end:
            byte = data[at]
            if byte in (_BACKSLASH, _QUOTE):  # SQL also escapes a quote by doubling it
                at += 1
                byte = _SPACE if data[at] in _ESCAPED_CONTROLS else data[at]
            out[size] = max(byte, _SPACE)
            size, at = size + 1, at + 1
        out[size] = _NEWLINE
        size += 1
    return out[:size]
