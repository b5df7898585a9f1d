"""Kanji and hanzi, on OpenCC's tables."""

from collections.abc import Callable, Iterable
from functools import cache

from moses_plugins.formats.scripts import COMMON_HAN


@cache
def converter(table: str) -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(table).convert
    return convert


@cache
def _simplified_forms() -> dict[str, set[str]]:
    """For each character, every simplified hanzi that it can stand for: 弁 is 辨, 瓣 and 辩."""
    characters = [chr(code) for code in COMMON_HAN]

    def converted(table: str, column: list[str]) -> list[str]:
        return converter(table)("\n".join(column)).split("\n")

    simplified = converted("t2s", characters)
    via_old_form = converted("t2s", converted("jp2t", characters))
    forms = {character: {*others} for character, *others in zip(characters, simplified, via_old_form, strict=True)}
    for kanji, hanzi in zip(converted("t2jp", characters), simplified, strict=True):
        forms.setdefault(kanji, set()).add(hanzi)
    return forms


def han_forms(text: str) -> set[str]:
    """The simplified forms of the text's Han characters."""
    forms = _simplified_forms()
    return {form for character in text for form in forms.get(character, ())}


def same_characters(first: str, second: str) -> bool:
    """Whether two words are spelt alike, with Han characters, once kanji are read as hanzi."""
    forms = _simplified_forms()
    return (
        len(first) == len(second)
        and all(
            a == b or not forms.get(a, {a}).isdisjoint(forms.get(b, {b})) for a, b in zip(first, second, strict=True)
        )
        and any(character in forms for character in first)
    )


def variant_groups(characters: Iterable[str]) -> dict[str, int]:
    """A number for each, which is the same for any two that `same_characters` could take for one."""
    groups: dict[str, set[str]] = {}
    for character in characters:
        joined = {character}.union(*(groups.get(form, {form}) for form in {character, *han_forms(character)}))
        groups.update(dict.fromkeys(joined, joined))
    return {character: ord(min(group)) for character, group in groups.items()}
