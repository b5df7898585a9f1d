"""YAML read as text, lists and mappings with their line numbers, so that `no` and `0.60` stay as typed."""

import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import yaml

from moses_plugins.errors import UserError, did_you_mean
from moses_plugins.formats.lines import read_lines

MAX_RECIPE_BYTES = 100_000


@dataclass(frozen=True)
class Node:
    file: Path
    key: str
    _node: yaml.Node

    def error(self, message: str) -> UserError:
        place = f"{self.file}, line {self._node.start_mark.line + 1}"
        return UserError(f"{place}: {self.key}: {message}" if self.key else f"{place}: {message}")

    @property
    def is_list(self) -> bool:
        return isinstance(self._node, yaml.SequenceNode)

    @property
    def is_scalar(self) -> bool:
        return isinstance(self._node, yaml.ScalarNode)

    def text(self) -> str:
        if not self.is_scalar:
            raise self.error("give one value here")
        return str(self._node.value)

    def value[T](self, convert: Callable[[str], T]) -> T:
        text = self.text()
        if not text:
            raise self.error("the value is missing")
        try:
            return convert(text)
        except UserError as error:
            raise self.error(str(error)) from None

    def path(self) -> Path:
        if re.search(r"[\x00-\x1f\ud800-\udfff]", self.text()):
            raise self.error("the path holds a control character; write backslashes in single quotes")
        return self.file.parent / self.value(os.path.expanduser)

    def items(self) -> list[Node]:
        """The members of a list, or the one value that stands in its place."""
        if self.is_list and not self._node.value:
            raise self.error("the list is empty")
        return [Node(self.file, self.key, item) for item in self._node.value] if self.is_list else [self]

    def mapping(self, known: Collection[str] | None = None) -> dict[str, Node]:
        if self.is_scalar and self.text() in ("", "~", "null"):
            return {}
        if not isinstance(self._node, yaml.MappingNode):
            raise self.error("give 'key: value' lines here")
        members: dict[str, Node] = {}
        for key_node, value in self._node.value:
            key = Node(self.file, self.key, key_node)
            name = key.text()
            if known is not None and name not in known:
                raise key.error(f"unknown key '{name}'; {did_you_mean(name, known)}")
            if name in members:
                raise key.error(f"'{name}' is given twice; remove one")
            members[name] = Node(self.file, name, value)
        return members


def read_yaml(path: Path) -> Node:
    """Nothing is constructed from the document, so tags have no effect and aliases are never expanded."""
    if path.stat().st_size > MAX_RECIPE_BYTES:
        raise UserError(f"{path}: larger than {MAX_RECIPE_BYTES:,} bytes; is it a recipe?")
    try:
        text = "\n".join(read_lines(path))
    except UserError as error:
        raise UserError(f"{str(error).partition('; ')[0]}; save the recipe as UTF-8") from None
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"{path}, line {line}: {error.problem}; indent with spaces, and check the quoting") from None
    except yaml.YAMLError, RecursionError:
        raise UserError(f"{path}: it has control characters or very deep nesting; is it a recipe?") from None
    if root is None:
        raise UserError(f"{path}: the recipe is empty; it needs source, target, train, dev and test")
    return Node(path, "", root)
