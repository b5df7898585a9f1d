"""Terms whose translation needs no model: dates, people, and copied identifiers, part numbers and versions.

Most are rare, so the models know nothing about their context. One placeholder for all of a kind is a frequent
word, which Moses translates as itself and then exchanges for the text that we give it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import UNSPACED, Languages, base_language
from moses_plugins.parallel import map_items
from moses_plugins.terms.alignments import Link
from moses_plugins.terms.dates import DATE_PLACEHOLDERS, YEAR, DateRules, date_placeholder, learn_date_rules
from moses_plugins.terms.people import PERSON, People, english_names
from moses_plugins.terms.people_learning import learn_people
from moses_plugins.text.matching import PhraseMatcher, Span, covered, phrase_key
from moses_plugins.text.subwords import JOINER
from moses_plugins.text.xmlinput import tokens_of

NAME, NUMBER = "\u27e6name\u27e7", "\u27e6number\u27e7"
PLACEHOLDERS = (NAME, NUMBER, PERSON, *DATE_PLACEHOLDERS)

_FREQUENT = 200
_ENOUGH_TO_JUDGE = 3
_WORD = re.compile("[A-Za-z0-9][A-Za-z0-9.+%#]*")
# Over the letters of `_kind`: words, tied by underscores, dots, slashes and hyphens.
_NAME = re.compile(r"p|_*j*w(?:(?:\.?_+\.?_*|\.)j*w)*_*")
_UNDERSCORES = re.compile(r"\.?_+")
_DIGIT = re.compile("[0-9]")


@lru_cache(1 << 18)
def _kind(token: str) -> str:
    if _WORD.fullmatch(token.removesuffix(JOINER)):
        return "j" if token.endswith(JOINER) else "w"
    if token in (".", "/", "-", "@-@"):
        return "."
    return "p" if token in PLACEHOLDERS else "_" if _UNDERSCORES.fullmatch(token) else "x"


@dataclass(frozen=True)
class Masker:
    """`words` are the names, folded, that stay ordinary words."""

    languages: Languages
    words: Collection[str] = frozenset()
    dates: DateRules | None = None
    people: People | None = None

    def names(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Where a language has Latin letters of its own, only a digit tells a name from a word."""
        needs_digit = any(base_language(code) not in UNSPACED for code in self.languages)
        for match in _NAME.finditer("".join(map(_kind, tokens))):
            start, end = match.span()
            key = phrase_key(tokens[start:end])
            is_piece = start > 0 and tokens[start - 1].endswith(JOINER)
            if key in PLACEHOLDERS or not (is_piece or key in self.words or (needs_digit and not _DIGIT.search(key))):
                yield start, end, key

    def spans(self, tokens: Sequence[str]) -> list[Span]:
        """Neighbours, such as a given name and a surname, share a placeholder."""
        spans: list[Span] = []
        for start, end, _ in self.names(tokens):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, end))
        return spans

    def mask_line(self, line: str) -> str:
        """A line of the target language, without its original."""
        tokens = tokens_of(line)
        dates = self.dates.in_target(tokens) if self.dates else []
        masks = {(it.start, it.end): date_placeholder(it.date) for it in dates}
        masks |= dict.fromkeys(english_names(blanked(tokens, masks)) if self.people else (), PERSON)
        masks |= {span: placeholder(tokens[slice(*span)]) for span in self.spans(blanked(tokens, masks))}
        return _masked(tokens, masks)[0]

    def mask_pair(self, pair: Pair, links: Sequence[Link] = ()) -> tuple[Pair, list[Link]]:
        """Mask what both sides hold. Moses needs each placeholder linked to one other, and to nothing else."""
        source, target = map(tokens_of, pair)
        own, other = self._date_masks(source, target)
        if self.people:
            for span, partner in self.people.partners(blanked(source, own), blanked(target, other)):
                own[span] = other[partner] = PERSON
        rest = blanked(source, own)
        for span, partner in _partners(self.spans(rest), rest, blanked(target, other), links).items():
            own[span] = other[partner] = placeholder(source[slice(*span)])
        (first, moved_source), (second, moved_target) = _masked(source, own), _masked(target, other)
        hidden = covered(own), covered(other)
        kept = [(i, j) for i, j in links if i not in hidden[0] and j not in hidden[1]]
        kept += [(span[0], partner[0]) for span, partner in zip(own, other, strict=True)]
        return (first, second), sorted((moved_source[i], moved_target[j]) for i, j in kept)

    def _date_masks(self, source: list[str], target: list[str]) -> tuple[dict[Span, str], dict[Span, str]]:
        """For each side, with partners in the same order."""
        own, other = {}, {}
        for dated, partner in self.dates.partners(source, target) if self.dates else ():
            mask = date_placeholder(dated.date)
            own[dated[:2]] = other[partner[:2]] = mask
            if mask == YEAR and base_language(self.languages[0]) == "en":
                # In the input it will be a number. Its era is left out, or Moses would add that to any number.
                number = year if (year := str(dated.date.year)) in self.words else NUMBER
                own[dated[:2]], other[partner[:2]] = number, f"{number} 年"
        return own, other


def blanked(tokens: list[str], spans: Iterable[Span]) -> list[str]:
    """Nothing matches an empty token."""
    hidden = covered(spans)
    return ["" if at in hidden else token for at, token in enumerate(tokens)] if hidden else tokens


def placeholder(tokens: Sequence[str]) -> str:
    return NUMBER if phrase_key(tokens).replace(".", "").isdigit() else NAME


def _partners(spans: list[Span], source: list[str], target: list[str], links: Sequence[Link]) -> dict[Span, Span]:
    """The longer name chooses first, and among equal spellings the aligner decides."""
    keys = {span: phrase_key(source[slice(*span)]) for span in spans}
    matches = PhraseMatcher(keys.values()).find(target) if spans else []
    partners: dict[Span, Span] = {}
    for span in sorted(spans, key=lambda span: -len(keys[span])):
        linked = [j for i, j in links if span[0] <= i < span[1]]
        if options := [(-sum(a <= j < b for j in linked), a, b) for a, b, key in matches if key == keys[span]]:
            _, start, end = min(options)
            partners[span] = (start, end)
            matches = [match for match in matches if match[1] <= start or end <= match[0]]
    return partners


def _masked(tokens: list[str], masks: Mapping[Span, str]) -> tuple[str, list[int]]:
    """The new line, and each token's position in it."""
    ends = dict(masks.keys())
    words: list[str] = []
    moved: list[int] = []
    while (start := len(moved)) < len(tokens):
        moved += [len(words)] * (ends.get(start, start + 1) - start)
        if start in ends:
            words += masks[start, ends[start]].split()
        else:  # a placeholder that the text already had would be linked to anything
            words.append(tokens[start] * (1 + (tokens[start] in PLACEHOLDERS)))
    return " ".join(words), moved


def learn_masker(corpus: Iterable[Pair], languages: Languages, jobs: int | None = None) -> Masker:
    """A name stays a word if it is frequent enough to have phrases of its own, or is mostly translated."""
    corpus = list(corpus) if isinstance(corpus, Iterator) else corpus
    every = Masker(languages)

    def names(pair: Pair) -> tuple[list[str], list[str], list[str]]:
        source, target = map(tokens_of, pair)
        own, other = ([key for _, _, key in every.names(tokens)] for tokens in (source, target))
        missing = set(own).difference(other)
        if missing:
            missing -= {key for _, _, key in PhraseMatcher(missing).find(target)}
        return own, other, [key for key in own if key in missing]

    in_source, in_target, translated = counts = Counter[str](), Counter[str](), Counter[str]()
    for found in map_items(names, corpus, jobs):
        for counter, keys in zip(counts, found, strict=True):
            counter.update(keys)
    words = {key for key, count in (in_source | in_target).items() if count >= _FREQUENT}
    words |= {key for key, count in translated.items() if _ENOUGH_TO_JUDGE <= in_source[key] < 2 * count}
    dates, people = learn_date_rules(corpus, languages), learn_people(corpus, languages, jobs)
    return Masker(languages, frozenset(words), dates, people)
