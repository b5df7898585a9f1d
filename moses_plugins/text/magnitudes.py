"""Numbers that are counted in 万, 亿 or billions, whose digits change in translation."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from moses_plugins.formats.languages import UNSPACED, base_language, is_traditional
from moses_plugins.formats.scripts import HAN, HYPHENS, LATIN

_POWERS = {
    "十": 1,
    "百": 2,
    "千": 3,
    "万": 4,
    "萬": 4,
    "亿": 8,
    "億": 8,
    "兆": 12,
    "hundred": 2,
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "trillion": 12,
}
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,6})?(?![0-9])"
_START = rf"(?<![{LATIN}0-9])(?<![0-9][.,])(?P<minus>(?<![0-9][ ])[-−])?"
_PART = re.compile(f"{_DIGITS}|{'|'.join(_POWERS)}")
# After a reference numeral, 万向节 and 千斤顶 are words; 千克 and, in Chinese, 兆 start units.
_SMALL = rf"(?:[十百千](?=[万萬亿億])|[百千](?=[个個人回円元台件次名年倍]|[^{HAN}]|$))"
_LARGE = "[万萬](?![向能力全]|用表)|[亿億]"


def _cjk_pattern(large: str) -> re.Pattern[str]:
    group = f"{_DIGITS} ?[多余]?(?:{_SMALL}(?:{large}){{0,2}}|(?:{large}){{1,2}})"
    return re.compile(f"{_START}(?:{group}){{1,6}}(?:[0-9]{{1,4}}(?![0-9]|[.,][0-9]))?")


_PATTERNS = {
    "zh": _cjk_pattern(_LARGE),
    "ja": _cjk_pattern(f"{_LARGE}|兆"),
    "en": re.compile(rf"{_START}{_DIGITS}[ -]?(?:hundred )?(?:thousand|million|billion|trillion)s?\b", re.IGNORECASE),
}
# Without a word such as "from", the first number of "chamber 3 to 5 million" may be a reference numeral.
_RANGE_START = re.compile(
    rf"(?<![{LATIN}0-9.,])({_DIGITS}) ?(?:[{HYPHENS}~〜至到]|から) ?$"
    rf"|\b(?:from|of|about|by|is|are|has|have) ({_DIGITS}) to $|\bbetween ({_DIGITS}) and $",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    """`or_more` is the 多 of 10多万."""

    start: int
    end: int
    value: Decimal
    or_more: bool = False


def amounts(text: str, language: str) -> Iterator[Amount]:
    """In 3 to 5 million, both numbers are millions."""
    done = 0
    for match in _PATTERNS[language].finditer(text) if language in _PATTERNS else ():
        parts = _PART.findall(match[0].lower())
        value, first = _value(parts, language), _number(parts[0])
        if before := _RANGE_START.search(text, max(match.start() - 40, done), match.start()):
            low = _number(before[group := before.lastindex or 0])
            if low < first and all(part in _POWERS for part in parts[1:]):
                yield Amount(*before.span(group), value / first * low)
        yield Amount(*match.span(), -value if match["minus"] else value, re.search("[多余]", match[0]) is not None)
        done = match.end()


def _number(digits: str) -> Decimal:
    return Decimal(digits.replace(",", ""))


def _value(parts: list[str], language: str) -> Decimal:
    """A unit multiplies everything before it that has no larger unit."""
    if language == "zh" and len(parts[-1]) == 1 and parts[-1].isdigit():  # 3万5 is 35,000
        parts = [*parts[:-1], parts[-1] + "0" * (_POWERS[parts[-2]] - 1)]
    terms: list[tuple[Decimal, int]] = []
    for part in parts:
        if (power := _POWERS.get(part)) is None:
            terms.append((_number(part), 0))
            continue
        factor = Decimal()
        while terms and (terms[-1][1] < power or not factor):
            factor += terms.pop()[0]
        terms.append((factor.scaleb(power), power))
    return sum((value for value, _ in terms), Decimal())


def written(amount: Amount, code: str) -> str:
    """With the language's largest unit that leaves at most three decimals."""
    language = base_language(code)
    if language == "ja":
        units, more = {"兆": 12, "億": 8, "万": 4}, "{}余り"
    elif language == "zh":
        units = {"萬億": 12, "億": 8, "萬": 4} if is_traditional(code) else {"万亿": 12, "亿": 8, "万": 4}
        more = "{}多"
    elif language == "en":
        units, more = {" trillion": 12, " billion": 9, " million": 6}, "over {}"
    else:
        units, more = {}, "> {}"
    text = f"{amount.value.normalize():{',' * (language in ('en', *UNSPACED))}f}"
    for unit, power in units.items():
        count = amount.value.scaleb(-power).normalize()
        if abs(count) >= 1 and count == round(count, 3):
            text = f"{count:{',' * (language == 'en')}f}{unit}"
            break
    return more.format(text) if amount.or_more else text
