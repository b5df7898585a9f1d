"""Reordering a tokenized line that may hold Moses' XML markup."""

import re
from collections.abc import Iterator

from moses_plugins.reorder.model import Reorderer
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokens import tokens_of

_TAG = re.compile(r"""<(/?)([A-Za-z][\w-]*)(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*(/?)>""")


def reorder_line(reorderer: Reorderer, line: str) -> str:
    """An element moves as one, with its tags. Nothing crosses a tag that has no content, such as <wall/>."""
    return " ".join(part for stretch in _stretches(line) for part in _reordered(reorderer, stretch))


def _stretches(line: str) -> Iterator[list[str]]:
    """Each is a list of tokens and whole elements."""
    items: list[str] = []
    done, name, depth = 0, "", 0
    for tag in _TAG.finditer(line):
        if depth:
            depth += 0 if tag[2] != name or tag[3] else -1 if tag[1] else 1
            if not depth:
                items.append(line[done : tag.end()])
                done = tag.end()
        elif tag[3]:
            yield items + tokens_of(line[done : tag.start()])
            yield [tag[0]]
            items, done = [], tag.end()
        elif not tag[1] and f"</{tag[2]}" in line:  # otherwise it is text that a tokenizer did not escape
            items += tokens_of(line[done : tag.start()])
            done, name, depth = tag.start(), tag[2], 1
    yield items + ([line[done:]] if depth else tokens_of(line[done:]))


def _reordered(reorderer: Reorderer, items: list[str]) -> list[str]:
    tokens: list[str] = []
    owners, elements = [], []
    for index, item in enumerate(items):
        inside = (tokens_of(_TAG.sub(" ", item)) if "<" in item else ()) or tokens_of(item)
        if len(inside) > 1:
            elements.append((len(tokens), len(tokens) + len(inside)))
        tokens += inside
        owners += [index] * len(inside)
    sentence = Sentence.from_tokens(" ".join(tokens), reorderer.languages[0])
    order = reorderer.order(sentence, [sentence.place_of(*element) for element in elements])
    return [items[index] for index in dict.fromkeys(owners[at] for at in order)]
