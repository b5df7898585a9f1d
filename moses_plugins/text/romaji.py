"""Japanese words in Latin letters: IPAdic's readings in Hepburn, without macrons."""

import re

from moses_plugins.text.segmenters import mecab

_MAX_CHARACTERS = 40
_SAME_SOUND = str.maketrans("ヂヅヲ・", "ジズオ ")
_LONG_VOWEL = re.compile("-|(?<=o)[ou]|(?<=u)u")


def romanize(word: str) -> str | None:
    """Capitalized for a proper noun. None for what is no noun, or has no known reading."""
    import jaconv

    row = r"%m/%f[0]/%f[1]/{}\\s"
    parse = mecab("ipadic", rf'-O "" -F {row.format("%f[8]")} -U {row.format("%m")} -E \\n').parse
    morphemes = [it.split("/")[-3:] for it in parse(word).split()] if len(word) <= _MAX_CHARACTERS else []
    if not morphemes or morphemes[-1][0] != "名詞":
        return None
    kana = jaconv.hira2kata("".join(reading for _, _, reading in morphemes)).translate(_SAME_SOUND)
    letters = _LONG_VOWEL.sub("", jaconv.kata2alphabet(kana))
    if not re.fullmatch("[a-z]+( [a-z]+)*", letters):
        return None
    return letters.title() if morphemes[0][1] == "固有名詞" else letters
