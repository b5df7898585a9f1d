"""Which columns of a table hold the two languages and the status."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from moses_plugins.errors import UserError
from moses_plugins.formats.languages import (
    UNSPACED,
    Languages,
    base_language,
    is_traditional,
    language_names,
    script_pattern,
)
from moses_plugins.formats.tables import Row

_SIDE_HEADERS = (
    re.compile(r"(source|src)(string|term|text|language)?|term|用語|术语|原文|原語|源语言"),
    re.compile(r"(target|tgt|trg)(string|term|text|language)?|translation|訳語|訳文|译文|翻译|翻訳|目标语言"),
)
_NO_TERM = re.compile(
    r"\b(def|definition|description|notes?|comments?|examples?|context|info|status|pos|forbidden|deprecated)\b"
    "|定義|定义|説明|说明|備考|备注|例|状态|状態|禁"
)
_STATUS = re.compile(r"\bstatus\b|^usage$|状态|状態|ステータス")
_FORBIDDEN = re.compile("forbidden(?! uses)|deprecated|do not use|禁止|禁用")
_TRADITIONAL = re.compile(r"\b(taiwan|tw|hk|hong|macao|hant|cht|traditional)\b|繁")
_SIMPLIFIED = re.compile(r"\b(prc|china|cn|sg|singapore|hans|chs|simplified)\b|[简簡]")
_LANGUAGE_CODE = re.compile("[A-Za-z]{2}(?:[-_][A-Za-z]{2,4})?")
_KNOWN = {"score": "score", "sourceabstract": "source_abstract", "targetabstract": "target_abstract"}
_REMEDY = "head them 'source' and 'target'"


@dataclass
class Columns:
    """A side may have several columns, for synonyms. Rows from `start` on are entries.

    `names` are those of the other columns. `codes` are two columns with each row's languages.
    """

    sources: list[int]
    targets: list[int]
    start: int
    width: int
    names: dict[int, str] = field(default_factory=dict)
    has_header: bool = False
    is_ours: bool = False
    statuses: list[int] = field(default_factory=list)
    bans: list[int] = field(default_factory=list)
    term_infos: list[int] = field(default_factory=list)
    codes: list[int] = field(default_factory=list)


def find_columns(place: str, head: Sequence[Row], languages: Languages) -> Columns:
    """`head` has the table's first rows, which may start with titles."""
    wide = [index for index, (_, cells) in enumerate(head) if sum(map(bool, cells)) > 1]
    if not wide:
        raise UserError(f"{place}: no row has two columns; separate source and target with a tab or a comma")
    rows, at = [head[index][1] for index in wide], f"{place}, line {head[wide[0]][0]}"
    width = max(map(len, rows))
    codes = [at for at in range(width) if 2 * sum(language_in(it[at]) != "" for it in rows if at < len(it)) > len(rows)]
    # DeepL's export has no header, and each row ends in its two languages.
    if len(codes) == 2 and width >= 4 and all(language_in(rows[0][at]) for at in codes if at < len(rows[0])):
        source, target, *_ = (at for at in range(width) if at not in codes)
        return Columns([source], [target], wide[0], width, codes=codes)
    # Further down, a row such as "English, 日本語" is more likely an entry than a header.
    for index in wide[:5]:
        number, cells = head[index]
        if options := list(_side_columns(cells, languages, f"{place}, line {number}")):
            body = [row for _, row in head[index + 1 :]]
            column = options[0][1][0]
            if 2 * sum(row[column : column + 1] == [cells[column]] for row in body) > len(body):
                continue  # a column of language codes
            sources, targets = max(options, key=lambda sides: _fit(body, sides[0][0], sides[1][0], languages))
            return _under_header(cells, sources, targets, index + 1, languages, f"{place}, line {number}")

    named = [code for code in languages if any(_names_language(cell, code) for cell in rows[0])]
    if len(named) == 1 and not _fit(rows[:1], 0, 1, languages, only_clear=True):
        (missing,) = set(languages) - set(named)
        raise UserError(f"{at}: no column is headed {missing}, only {', '.join(rows[0])}; check the languages")
    used = sorted({column for cells in rows for column, cell in enumerate(cells) if cell})
    # OmegaT's third column is a comment.
    has_comments = used == [0, 1, 2] and _fit(rows, 0, 1, languages, only_clear=True) > 0.8 * len(rows)
    if (len(used) > 2 and not has_comments) or {cell.lower() for cell in rows[0]} & {"source", "target"}:
        raise UserError(f"{at}: cannot tell which columns are {languages[0]} and {languages[1]}; {_REMEDY}")
    is_odd = not _fit(rows[:1], used[0], used[1], languages, only_clear=True) and not any(
        it.isupper() for it in rows[0]
    )
    if is_odd and len(rows) > 2 and _fit(rows[1:], used[0], used[1], languages, only_clear=True) == len(rows) - 1:
        raise UserError(f"{at}: '{', '.join(filter(None, rows[0]))}' looks like a header for the columns; {_REMEDY}")
    return Columns(used[:1], used[1:2], wide[0], used[-1] + 1, dict.fromkeys(used[2:], "comment"))


def language_in(cell: str) -> str:
    """The language, if the cell is a code such as EN or zh-TW."""
    code = unicodedata.normalize("NFKC", cell).removesuffix(".")
    return base_language(code) if _LANGUAGE_CODE.fullmatch(code) else ""


def _words(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", header).lower()))


def _squeezed(header: str) -> str:
    return _words(header).replace(" ", "")


def _names_language(header: str, code: str) -> bool:
    words = _words(header)
    names = language_names(code)
    parts = [words, re.sub("[简簡繁][体體]字?", "", words), *(words.split() if words.count(" ") < 3 else ())]
    return any(part in names or base_language(part) == base_language(code) for part in parts)


def _side_columns(cells: list[str], languages: Languages, place: str) -> Iterator[tuple[list[int], list[int]]]:
    """Each way in which the row can be a header, the most explicit first."""

    def where(matches: Iterator[object]) -> list[int]:
        return [index for index, match in enumerate(matches) if match]

    for sources, targets in (
        [where(cell.lower() == name for cell in cells) for name in ("source", "target")],
        [where(cell.lower() == code.lower() for cell in cells) for code in languages],
        [where(pattern.fullmatch(_squeezed(cell)) for cell in cells)[:1] for pattern in _SIDE_HEADERS],
        [
            where(_names_language(cell, code) and not _NO_TERM.search(_words(cell)) for cell in cells)
            for code in languages
        ],
    ):
        if sources and targets:
            sources, targets = (
                _of_one_script(cells, *side, place) for side in zip((sources, targets), languages, strict=True)
            )
            if set(sources).isdisjoint(targets):
                yield sources, targets


def _of_one_script(cells: list[str], columns: list[int], code: str, place: str) -> list[int]:
    traditional = [column for column in columns if _TRADITIONAL.search(_words(cells[column]))]
    if base_language(code) != "zh" or len(traditional) in (0, len(columns)):
        return columns
    if not (is_traditional(code) or _SIMPLIFIED.search(_words(code))):
        raise UserError(f"{place}: it has both scripts of Chinese; name zh-CN or zh-TW instead of '{code}'")
    return [column for column in columns if (column in traditional) == is_traditional(code)]


def _fit(rows: Sequence[list[str]], first: int, second: int, languages: Languages, only_clear: bool = False) -> int:
    """How many rows have the scripts of the two languages in these columns, either way round."""
    if only_clear and sum(base_language(code) in UNSPACED for code in languages) != 1:
        return 0
    one, other = (script_pattern(code).search for code in languages)
    pairs = ((cells[first], cells[second]) for cells in rows if len(cells) > max(first, second))
    return sum(bool((one(a) and other(b)) or (one(b) and other(a))) for a, b in pairs)


def _under_header(
    cells: list[str], sources: list[int], targets: list[int], start: int, languages: Languages, place: str
) -> Columns:
    names = {at: _KNOWN.get(_squeezed(it), it) for at, it in enumerate(cells) if it and at not in sources + targets}
    has_our_header = cells[sources[0]].lower() == "source"
    if has_our_header and (repeated := [cell for cell in cells if cell and cells.count(cell) > 1]):
        raise UserError(f"{place}: two columns are named '{repeated[0]}'; rename one")
    about_target = {at: _words(it) for at, it in names.items() if not _names_language(it, languages[0])}
    return Columns(
        sources,
        targets,
        start,
        len(cells),
        {at: f"{name} note" if name in ("source", "target") else name for at, name in names.items()},
        has_header=True,
        is_ours=(cells[sources[0]], cells[targets[0]]) == ("source", "target"),
        statuses=[at for at, words in about_target.items() if _STATUS.search(words)],
        term_infos=[at for at, name in names.items() if _squeezed(name) == "terminfo"],
        bans=[at for at, words in about_target.items() if _FORBIDDEN.search(words)],
    )
