"""The little that we need from an article's markup: its lead, its language links and its kind."""

import html
import re

MAX_LEAD_CHARACTERS = 2000

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HIDDEN = re.compile(
    r"<(ref|gallery|math|nowiki|timeline|imagemap|table)\b(?:[^<>]*/>|[^<>]*>.*?(?:</\1\s*>|\Z))",
    re.DOTALL | re.I,
)
_BRACKETS = re.compile(r"\{\{|\}\}|\[\[|\]\]|^\{\||^\|\}(?!\})", re.MULTILINE)
_CLOSERS = {"{{": "}}", "[[": "]]", "{|": "|}"}
_NOT_PROSE_LINK = re.compile(
    r"\s*(?:[a-z]{2,3}(?:-[a-z-]+)?|(?i:image|file|category)|[^:|\[\]]{1,12}(?=:[^|]*\.\w{3,4}\|)|画像|ファイル|カテゴリ|文件|分类|分類):"
)
_DEBRIS = re.compile(r"'{2,}|</?[a-zA-Z][^<>]*>|__[A-Z]+__|-\{|\}-")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]*\s?([^\[\]]*)\]")
_EMPTY_PARENTHESES = re.compile(r"\s?[(（][\s,;:、，；：]*[)）]")
_REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[([^\]|]+)")
_DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:disambig(?:uation)?|dab|hndis|geodis|aimai|[^{}|]{0,8}曖昧さ回避|消歧[义義]|begriffsklärung|homonymie)"
    r"\s*[|}]|__DISAMBIG__",
    re.IGNORECASE,
)


def canonical_title(link: str) -> str:
    """A link's target as the page table has it."""
    title = " ".join(html.unescape(link).replace("_", " ").split())
    return title[:1].upper() + title[1:] if len(title[:1].upper()) == 1 else title


def redirect_target(text: str) -> str | None:
    match = _REDIRECT.match(text)
    return canonical_title(match[1]) if match else None


def is_disambiguation(text: str) -> bool:
    return _DISAMBIGUATION.search(text) is not None


def language_link(text: str, language: str) -> str | None:
    """The target of an inline link such as [[en:Title]], as articles had until 2013."""
    pattern = re.compile(rf"\[\[\s*{re.escape(language)}\s*:([^\[\]|\n]+)\]\]", re.IGNORECASE)
    match = pattern.search(text) and pattern.search(_HIDDEN.sub("", _COMMENT.sub("", text)))
    return canonical_title(match[1]) if match else None


def lead(text: str) -> str:
    """The first paragraph of prose, as plain text."""
    text = _without_brackets(_HIDDEN.sub("", _COMMENT.sub("", text.partition("\n==")[0])))
    for paragraph in re.split(r"\n\s*\n", text):
        prose = " ".join(line for line in paragraph.split("\n") if not line.lstrip().startswith((*":;|!*#", "----")))
        prose = _DEBRIS.sub("", _EXTERNAL_LINK.sub(r"\1", prose[: 2 * MAX_LEAD_CHARACTERS]))
        prose = " ".join(_EMPTY_PARENTHESES.sub("", html.unescape(prose)).split())
        if any(character.isalpha() for character in prose):
            return prose[:MAX_LEAD_CHARACTERS]
    return ""


def _without_brackets(text: str) -> str:
    """Drop templates, tables and images, however they nest, and keep the label of each link."""
    kept: list[str] = []
    expected: list[str] = []
    position = 0
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] in _CLOSERS:
            if not expected:
                kept.append(text[position : bracket.start()])
                position = bracket.end()
            expected.append(_CLOSERS[bracket[0]])
        elif bracket[0] in expected[-3:]:  # a link left open inside a template ends with it
            while expected.pop() != bracket[0]:
                pass
            if not expected:
                inside, position = text[position : bracket.start()], bracket.end()
                if bracket[0] == "]]" and not _NOT_PROSE_LINK.match(inside) and "{{" not in inside:
                    kept.append(inside.rpartition("|")[2].lstrip(":"))
    return "".join(kept) + ("" if expected else text[position:])
