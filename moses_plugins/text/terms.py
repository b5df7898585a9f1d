"""Finding terms: which differences of spelling are forgiven, and which make another word."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from moses_plugins.formats.scripts import HAN, HYPHENS, KATAKANA, LATIN, LONG_VOWEL
from moses_plugins.text.literals import inside_literals
from moses_plugins.text.matching import PhraseMatcher
from moses_plugins.text.normalize import normalize
from moses_plugins.text.plurals import number_forms
from moses_plugins.text.sentence import BLANK, Sentence
from moses_plugins.text.tokens import JOINER

_LONGEST_FORM = 500
_DASHES = f"{HYPHENS}・"
_MARKS = re.compile(f"([ {_DASHES}{LONG_VOWEL}]+)")
_ATOM = re.compile(f"[^ {_DASHES}]+")
_APOSTROPHES = str.maketrans("’‘ʼ′", "''''")
_LETTERS = re.compile(f"[{LATIN}]{{2}}")
_LONG_KATAKANA = re.compile(f"[{KATAKANA}{LONG_VOWEL}]{{3}}$")
# jieba keeps 函数调用 and 此参数 as one word. A single last character makes a new word, as in 数据库.
_CHINESE_COMPOUND = re.compile(f"(?:[此该該各每本其](?=[{HAN}]{{2}})|[{HAN}]{{2}}(?=[{HAN}]{{2}}))[{HAN}]*")
_NEGATING_PREFIX = re.compile(rf"\b(?:non[ {HYPHENS}]|(?:un|anti)[{HYPHENS}])$", re.IGNORECASE)
_NEGATING_SUFFIX = re.compile(rf"[{HYPHENS}](?:free|less)\b|(?:レス|フリー)(?![{KATAKANA}])")
_NEGATING_WORDS = frozenset("非不無无未反")
_NO_VERB_ENDS_IN = re.compile("[性度型式率]|.[的性度型式率]")
_LONGEST_VERB = 3
_ALSO_ENGLISH = frozenset("A Am As At Be He I In No".split())
_ARTICLE = re.compile(r"(?:[Tt]he|[Aa]n?) (?=\S)")
_SENTENCE_START = re.compile(r"""(?:^|[.!?:] )["'(\[“‘]*$""")


class Hit(NamedTuple):
    """`term` stands at `text[start:end]`, in the number of `form`."""

    start: int
    end: int
    term: str
    form: str


class TermMatcher:
    """With `inflect`, English terms are found in either number."""

    def __init__(self, terms: Iterable[str], *, inflect: bool = False) -> None:
        # Two flat lists, since a million terms in dicts would take a gigabyte, and seconds to load.
        self._inflect, keys, owners = inflect, [], []
        for term in dict.fromkeys(terms):
            for key in _forms_by_key(term, inflect):
                keys.append(key)
                owners.append(term)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys, self._terms = [keys[at] for at in order], [owners[at] for at in order]
        self._phrases = PhraseMatcher.of_keys(self._keys)

    def _spellings(self, key: str) -> Iterator[tuple[str, str]]:
        for term in self._terms[bisect_left(self._keys, key) : bisect_right(self._keys, key)]:
            yield from ((term, form) for form in _forms_by_key(term, self._inflect)[key])

    def find(self, sentence: Sentence, *, negated_too: bool = False) -> list[Hit]:
        """All hits, overlapping ones included. Of those in one place, the closest spelling comes first."""
        atoms = _atoms(sentence) if self._keys else []
        hits = []
        for first, last, key in self._phrases.find_folded([key for _, _, key in atoms]):
            word_ends = {end for _, end, _ in atoms[first:last]}
            for term, form in self._spellings(key):
                start, end = _with_edge_hyphens(sentence.text, atoms[first][0], atoms[last - 1][1], form)
                if _spelt_alike(sentence.text, start, end, form, word_ends) and _cased_alike(
                    sentence, start, end, form
                ):
                    hits.append(Hit(start, end, term, form))
        inside = inside_literals(sentence.text) if hits else set()
        hits = [
            hit
            for hit in hits
            if inside.isdisjoint((hit.start, hit.end)) and (negated_too or not _is_negated(sentence, hit))
        ]
        return sorted(hits, key=lambda hit: (hit.form != hit.term, hit.form != sentence.text[hit.start : hit.end]))


def allot(
    wanted: Sequence[Sequence[str]], sentence: Sentence, merit: Callable[[int, Hit], float] | None = None
) -> dict[int, Hit]:
    """For each list of spellings in `wanted`, by its index, a place of its own where the sentence has one of them.

    The longer chooses first. Then `merit` decides, and then the exact spelling.
    """
    hits = defaultdict(list)
    matcher = TermMatcher(form for forms in wanted for form in forms if len(form) <= _LONGEST_FORM)
    for hit in matcher.find(sentence, negated_too=True):
        hits[hit.term].append(hit)
    # Without a merit, equal wishes wait in one queue, or a line with many would take quadratic time.
    queues: dict[object, deque[int]] = defaultdict(deque)
    for index, forms in enumerate(wanted):
        queues[index if merit else tuple(forms)].append(index)

    def rank(option: tuple[deque[int], Hit]) -> tuple[int, float, bool]:
        index, hit = option[0][0], option[1]
        is_exact = sentence.text[hit.start : hit.end] == hit.form
        return -len(_key(wanted[index][0])), -merit(index, hit) if merit else 0, not is_exact

    options = [(queue, hit) for queue in queues.values() for form in wanted[queue[0]] for hit in hits[form]]
    chosen: dict[int, Hit] = {}
    taken: set[int] = set()
    for queue, hit in sorted(options, key=rank):
        if queue and taken.isdisjoint(inside := range(hit.start, hit.end)):
            chosen[queue.popleft()] = hit
            taken.update(inside)
    return chosen


def after_article(text: str, start: int, end: int) -> int:
    """Aligners tie an English article to its noun, but it is no part of a term."""
    article = _ARTICLE.match(text, start, end)
    return article.end() if article else start


def starts_sentence(text: str, start: int) -> bool:
    return _SENTENCE_START.search(text, max(start - 8, 0), start) is not None


@lru_cache(1 << 16)
def _forms_by_key(term: str, inflect: bool) -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form in number_forms(term) if inflect else [term]:
        if (key := _key(form)) not in ("", BLANK):
            forms.setdefault(key, []).append(form)
    return forms


@lru_cache(1 << 18)
def _key(text: str) -> str:
    return BLANK if BLANK in text else _spelling(text)[0].lower()


@lru_cache(1 << 16)
def _spelling(text: str) -> tuple[str, dict[int, str]]:
    """The characters that count, and by position the spaces, hyphens and long vowel marks between them."""
    parts = _MARKS.split(normalize(text).translate(_APOSTROPHES))
    letters, marks = parts[0], {}
    for mark, following in zip(parts[1::2], parts[2::2], strict=True):
        marks[len(letters)] = re.sub(f"[{_DASHES}]", "-", mark)
        letters += following
    return letters, marks


@lru_cache(1 << 18)
def _atoms_of_word(word: str, is_chinese: bool) -> list[tuple[int, int, str]]:
    if is_chinese and _CHINESE_COMPOUND.fullmatch(word):
        bounds = sorted({0, len(word), *range(2, len(word) - 1), int(word[0] in "此该該各每本其")})
        return [(start, end, word[start:end]) for start, end in pairwise(bounds)]
    return [(*atom.span(), _key(atom[0])) for atom in _ATOM.finditer(word)]


def _atoms(sentence: Sentence) -> list[tuple[int, int, str]]:
    """The pieces between which a term may start or end, with their keys."""
    atoms: list[tuple[int, int, str]] = []
    is_chinese, word_start = sentence.language == "zh", None
    for token, start, end in zip(sentence.tokens, sentence.starts, sentence.ends, strict=True):
        if word_start is not None:
            start, word_start = word_start, None
        if token.endswith(JOINER):
            word_start = start
            continue
        for low, high, key in _atoms_of_word(sentence.text[start:end], is_chinese):
            if key:
                atoms.append((start + low, start + high, key))
            elif atoms:  # a long vowel mark that became a token
                atoms[-1] = (atoms[-1][0], start + high, atoms[-1][2])
    return atoms


def _with_edge_hyphens(text: str, start: int, end: int, form: str) -> tuple[int, int]:
    """The signs of -5 and --help belong to the term."""
    letters, marks = _spelling(form)
    dash = f"[{HYPHENS}]"
    if count := marks.get(0, "").count("-"):
        before = re.compile(f"(?:{dash} ?){{{count}}}$").search(text, max(start - 2 * count, 0), start)
        start = before.start() if before else start
    if count := marks.get(len(letters), "").count("-"):
        after = re.compile(f"(?: ?{dash}){{{count}}}").match(text, end)
        end = after.end() if after else end
    return start, end


def _spelt_alike(text: str, start: int, end: int, form: str, word_ends: set[int]) -> bool:
    """heat-sink is heat sink, and インバーター is インバータ; but "no table" is not notable, nor 1-2 twelve."""
    if text[start:end] == form:
        return True
    letters, found = _spelling(text[start:end])
    wanted = _spelling(form)[1]
    for at in found.keys() | wanted.keys():
        one, other, around = found.get(at, ""), wanted.get(at, ""), letters[max(at - 1, 0) : at + 1]
        if one.count(LONG_VOWEL) != other.count(LONG_VOWEL):
            heads = (text[start:stop] for stop in word_ends)
            if not any(len(_key(it)) == at and _LONG_KATAKANA.search(it.removesuffix(LONG_VOWEL)) for it in heads):
                return False
        elif at in (0, len(letters)) or around.isdigit():
            if ("-" in one, bool(one)) != ("-" in other, bool(other)):
                return False
        elif _LETTERS.fullmatch(around) and {one, other} == {" ", ""}:
            return False
    return True


def _cased_alike(sentence: Sentence, start: int, end: int, form: str) -> bool:
    """A first capital says little. Any other says much, as in LED and mW, and so does that of a symbol such as Co."""
    found, (wanted, marks) = _spelling(sentence.text[start:end])[0], _spelling(form)
    if not sentence.has_case:
        return True
    if found == wanted:
        is_first_word = wanted in _ALSO_ENGLISH and sentence.language == "en" and starts_sentence(sentence.text, start)
        return not (is_first_word and re.match(" (?!is |was |and |or )[A-Za-z]", sentence.text[end : end + 6]))
    if len(wanted) < 3:
        return wanted.islower() and found.istitle() and starts_sentence(sentence.text, start)
    is_heading = not sentence.is_unspaced and " " in sentence.text and sentence.text.isupper()
    bounds = sorted({0, *marks, *_spelling(sentence.text[start:end])[1], len(wanted)})
    words = [(found[low:high], wanted[low:high]) for low, high in pairwise(bounds)]
    return all(one == other or (_is_plain(other) and (is_heading or _is_plain(one))) for one, other in words)


def _is_plain(word: str) -> bool:
    return word[1:] == word[1:].lower()


def _is_negated(sentence: Sentence, hit: Hit) -> bool:
    text, start = sentence.text, hit.start
    if text[start - 1 : start] in _NEGATING_WORDS and start - 1 in sentence.starts:  # but not the 反 of 违反
        return not (sentence.language == "zh" and _is_negated_verb(text, hit))
    return bool(_NEGATING_PREFIX.search(text, max(start - 5, 0), start) or _NEGATING_SUFFIX.match(text, hit.end))


def _is_negated_verb(text: str, hit: Hit) -> bool:
    """不更新 is "does not update", with the term in it. The 不 of 不挥发性 or 不对称加密 makes another term."""
    is_short = hit.end - hit.start <= _LONGEST_VERB
    return text[hit.start - 1] == "不" and is_short and not _NO_VERB_ENDS_IN.match(text, hit.end - 1)
