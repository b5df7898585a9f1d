"""What a corpus shows about the names of people: their spellings, and how the kanji of given names are read."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple

from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.languages import Languages, base_language
from moses_plugins.parallel import map_items
from moses_plugins.terms.people import People, composed_name, has_capitals, kanji_prefixes, names_in_english, surname_of
from moses_plugins.text.romaji import can_be_read_as
from moses_plugins.text.xmlinput import tokens_of

_SYLLABLE_END = re.compile("[aeiou](?=.)|n(?=[^aeiouy])")
_MAX_GIVEN_KANJI = 4
# A surname of one kanji, such as 林, is also an ordinary word.
_USES_OF_A_SHORT_SURNAME = 15
# A given name is an ordinary word if the corpus has it more often than this for each time that it follows a surname.
_USES_FOR_EACH_AS_A_NAME = 4
_ENOUGH_TO_JUDGE = 3


class _Mention(NamedTuple):
    """`form` is the English name with {} for the given name."""

    surname: str
    form: str
    given: str
    letters: str


class _Split(NamedTuple):
    support: int
    parts: tuple[str, str]


def learn_people(corpus: Iterable[Pair], languages: Languages, jobs: int | None = None) -> People | None:
    """None unless the corpus, which is read twice, is Japanese to English and has such names."""
    if tuple(map(base_language, languages)) != ("ja", "en"):
        return None
    mentions = _mentions((pair for pair in corpus if has_capitals(pair[1])), jobs)
    if len(mentions) < _ENOUGH_TO_JUDGE:
        return None
    splits = _splits(mentions)
    kanji = [_commonest((given[at], split.parts[at]) for (given, _), split in splits.items()) for at in (0, 1)]
    given = _commonest((it.given, it.letters) for it in mentions if len(it.given) > 1)
    as_given, as_surname = Counter(it.given for it in mentions), Counter(it.surname for it in mentions)
    uses = Counter(word for source, _ in corpus for word in _words_and_kanji_pairs(tokens_of(source)))
    for word, count in uses.items():
        if count > 2 + _USES_FOR_EACH_AS_A_NAME * as_given[word] and (word in given or composed_name(word, kanji)):
            given[word] = ""
    surnames = (it for it in mentions if len(it.surname) > 1 or as_surname[it.surname] > _USES_OF_A_SHORT_SURNAME)
    names = _commonest((it.surname + it.given, it.form.format(it.letters)) for it in mentions)
    return People(names, _commonest((it.surname, it.form) for it in surnames), given, kanji)


def _mentions(corpus: Iterable[Pair], jobs: int | None) -> list[_Mention]:
    """For each English name the best of its guesses, if the dictionary or other names support its reading."""
    groups = [group for found in map_items(_guesses, corpus, jobs) for group in found if group]
    splits = _splits(chain.from_iterable(groups))

    def support(it: _Mention) -> float:
        split = splits.get((it.given, it.letters))
        return math.inf if can_be_read_as(it.given, it.letters) else split.support if split else 0

    return [best for group in groups if support(best := max(group, key=support))]


def _guesses(pair: Pair) -> list[list[_Mention]]:
    """For each English name: whatever follows a word that reads like the surname may be the given name."""
    source, names = tokens_of(pair[0]), list(names_in_english(tokens_of(pair[1])))
    cuts = [
        (surname, text[len(surname) :])
        for texts in (kanji_prefixes(source, start) for start in range(len(source)) if names)
        for count, surname in enumerate(texts[:2], 1)
        for text in texts[count:]
        if len(text) - len(surname) <= _MAX_GIVEN_KANJI
    ]
    return [
        [_Mention(surname, form, given, letters) for surname, given in cuts if can_be_read_as(surname, wanted)]
        for _, form, letters in names
        for wanted in [surname_of(form)]
    ]


def _splits(mentions: Iterable[_Mention]) -> dict[tuple[str, str], _Split]:
    """The letters of each kanji, for the given names of two in which each is read as in other names."""
    cuts = {(it.given, it.letters): _cuts(it.letters.lower()) for it in mentions if len(it.given) == 2}
    counts = Counter((at, given[at], cut[at]) for (given, _), found in cuts.items() for cut in found for at in (0, 1))

    def split(given: str, cut: tuple[str, str]) -> _Split:
        return _Split(math.prod(counts[at, given[at], cut[at]] - 1 for at in (0, 1)), cut)

    best = {name: max(split(name[0], cut) for cut in found) for name, found in cuts.items() if found}
    return {name: it for name, it in best.items() if it.support}


def _cuts(letters: str) -> list[tuple[str, str]]:
    return [(letters[: it.end()], letters[it.end() :]) for it in _SYLLABLE_END.finditer(letters)]


def _words_and_kanji_pairs(tokens: list[str]) -> list[str]:
    return tokens + [first + second for first, second in pairwise(tokens) if len(first) == len(second) == 1]


def _commonest(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for key, value in pairs:
        counts[key][value] += 1
    return {key: values.most_common(1)[0][0] for key, values in counts.items()}
