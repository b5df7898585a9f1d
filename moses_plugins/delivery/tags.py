"""A segment with inline XML, HTML or XLIFF tags, as plain text and a tree of elements."""

import html.entities
import re
from dataclasses import dataclass, field

_ATTRIBUTES = r"""(?:[^<>"']|"[^<"]*"|'[^<']*')*+"""
# What these XLIFF and TMX elements hold is the original format's code, and so a part of the tag.
_NATIVE = "bpt|ept|ph|it|ut"
_MARKUP = re.compile(
    rf"""(?P<native> <(?P<holder>{_NATIVE}) (?=[\s>]) (?P<own>{_ATTRIBUTES}) (?<!/)>
        [^<]*+ (?:<sub\b.{{0,999}}?)? </(?P=holder)\s*> )
    | <(?P<closes>/?) (?P<name>[^\W\d][\w:.-]*+) (?P<attributes>(?=[\s/>]){_ATTRIBUTES}) >
    | <!\[CDATA\[ (?P<literal>(?:(?!<!\[).)*?) \]\]> | <!-- (?:(?!<!--).)*? --> | <\? [^<>]*+ >
    | (?P<entity>&\#?\w++;)""",
    re.VERBOSE,
)
# Tags that XLIFF pairs by an attribute.
_OPENERS = {"bpt": "ept", "bx": "ex", "sc": "ec", "sm": "em"}
_PAIRING_ATTRIBUTES = ("rid", "startRef", "i", "id")
# What HTML, DocBook and DITA have for code and for names.
_VERBATIM = frozenset(
    """code kbd samp tt var acronym application classname command computeroutput constant email envar errorcode
    filename function literal methodname option parameter productname replaceable structfield structname symbol
    systemitem token type uri userinput varname apiname cmdname codeph filepath parmname""".split()
)
_PROTECTED = re.compile(r"""\b(?:translate\s*=\s*["']no|mtype\s*=\s*["']protected)["']""")
MAX_DEPTH = 100


@dataclass(eq=False)
class Element:
    """Its content is `start:end` of the plain text. Without a `closing` tag it has none."""

    opening: str
    start: int
    end: int
    closing: str = ""
    is_verbatim: bool = False
    awaits: tuple[str, str] | None = None
    children: list[Element] = field(default_factory=list)

    @property
    def is_unmatched(self) -> bool:
        return self.awaits is not None and not self.closing

    def descendants(self) -> list[Element]:
        return [it for child in self.children for it in (child, *child.descendants())]


def parse_tags(segment: str) -> tuple[str, Element]:
    """The plain text and an element around all of it. A tag without its partner counts as an empty element."""
    texts, size, done = [], 0, 0
    stack = [Element("", 0, 0)]

    def give_up_on_last() -> None:
        element = stack.pop()
        stack[-1].children += element.children
        element.children = []

    for found in _MARKUP.finditer(segment):
        character = html.unescape(found[0]) if found["entity"] and _is_known(found[0]) else None
        texts.append(segment[done : found.start()] + (character or found["literal"] or ""))
        size, done = size + len(texts[-1]), found.end()
        if character is not None or found["literal"] is not None:
            continue
        name, attributes = found["holder"] or found["name"], found["own"] or found["attributes"] or ""
        element, closes = Element(found[0], size, size), None
        if found["closes"] or name in _OPENERS.values():
            closes = name, "" if found["closes"] else _pair_of(attributes)
        elif name in _OPENERS:
            element.awaits = _OPENERS[name], _pair_of(attributes)
        elif name and not (found["native"] or attributes.endswith("/")):
            element.awaits = name, ""
            element.is_verbatim = name.lower() in _VERBATIM or _PROTECTED.search(attributes) is not None
        if closes and any(it.awaits == closes for it in stack):
            while stack[-1].awaits != closes:
                give_up_on_last()
            stack[-1].closing, stack[-1].end = found[0], size
            stack.pop()
            continue
        if len(stack) > MAX_DEPTH:
            give_up_on_last()
        stack[-1].children.append(element)
        stack += [element] * bool(element.awaits)
        element.awaits = element.awaits or closes
    while len(stack) > 1:
        give_up_on_last()
    text = "".join([*texts, segment[done:]])
    stack[0].end = len(text)
    return text, stack[0]


def _is_known(entity: str) -> bool:
    """One that the document defines itself is kept like a tag."""
    return (
        entity[1:] in html.entities.html5 or re.fullmatch(r"&#(?:[0-9]{1,7}|[xX][0-9A-Fa-f]{1,6});", entity) is not None
    )


def _pair_of(attributes: str) -> str:
    values = dict(re.findall(r"""([\w:]+)\s*=\s*["']([^"']*)""", attributes))
    return next((values[name] for name in _PAIRING_ATTRIBUTES if name in values), "")
