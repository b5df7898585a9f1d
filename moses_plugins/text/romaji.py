"""Japanese words in Latin letters: IPAdic's readings in Hepburn, without macrons."""

import re
from functools import lru_cache

from moses_plugins.text.segmenters import mecab

_MAX_CHARACTERS = 40
_SAME_SOUND = str.maketrans("ヂヅヲ・", "ジズオ ")
_LONG_VOWEL = re.compile("-|(?<=o)[ou]|(?<=u)u")
_READINGS = 4
# In a compound, a word's first consonant may or may not be voiced.
_UNVOICED = str.maketrans("gzdbpf", "ksthhh")


def romanize(word: str) -> str | None:
    """Capitalized for a proper noun. None for what is no noun, or has no known reading."""
    row = r"%m/%f[0]/%f[1]/{}\\s"
    parse = mecab("ipadic", rf'-O "" -F {row.format("%f[8]")} -U {row.format("%m")} -E \\n').parse
    morphemes = [it.split("/")[-3:] for it in parse(word).split()] if len(word) <= _MAX_CHARACTERS else []
    if not morphemes or morphemes[-1][0] != "名詞":
        return None
    letters = _hepburn("".join(reading for _, _, reading in morphemes))
    if not re.fullmatch("[a-z]+( [a-z]+)*", letters):
        return None
    return letters.title() if morphemes[0][1] == "固有名詞" else letters


def can_be_read_as(word: str, letters: str) -> bool:
    return _sound(letters) in _sounds(word)


@lru_cache(1 << 17)
def _sounds(word: str) -> set[str]:
    readings = mecab("ipadic", r'-O "" -F %f[8] -U %m -E \\n').parseNBest(_READINGS, word)
    return {_sound(_hepburn(reading)) for reading in set(readings.split())}


@lru_cache(1 << 16)
def _sound(letters: str) -> str:
    return _LONG_VOWEL.sub("", re.sub("m(?=[bp])", "n", letters.lower())).translate(_UNVOICED)


def _hepburn(kana: str) -> str:
    import jaconv

    return _LONG_VOWEL.sub("", jaconv.kata2alphabet(jaconv.hira2kata(kana).translate(_SAME_SOUND)))
