"""English word classes, from closed word lists, endings and neighbours. Any other word is a noun.

Technical English makes verbs of its nouns freely, so the neighbours say more than a dictionary would.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from moses_plugins.text import tags

_DETERMINERS = frozenset("a an the said each every another its their his her our your my whose any no some".split())
_BEFORE_A_VERB = frozenset(
    "can cannot could may might must shall should will would n't 't we you they i please".split()
)
_SUBJECTS = frozenset("it he she which who".split())
_STARTS_AN_OBJECT = (_DETERMINERS - {"whose"}) | frozenset("it them itself whether how these those".split())
_FUNCTION_WORDS = (_DETERMINERS | _BEFORE_A_VERB | _SUBJECTS | _STARTS_AN_OBJECT) | frozenset(
    """about above according across after again against all almost alone along already also although always am among
    and anything anyway anywhere are around as at away be became because been before behind being below beside besides
    between beyond both but by came despite did do does doing down during e.g. either else elsewhere enough etc etc.
    even ever everything except far few following for former from furthermore gave had has have having hence here
    herein him however i.e. if in indeed inside instead into is just less many me meanwhile more moreover most much
    neither never nevertheless nor not nothing now of off often on once one ones onto or other others otherwise out
    outside over own per perhaps quite rather regardless same several since so somehow something sometimes somewhat soon
    still such than that themselves then there thereby therefore therein thereof this though through throughout thus to
    together too took toward towards two three four five six seven eight nine ten under unless unlike until up upon us
    various versus very via was well went were what whatever when whenever where whereas whereby wherein wherever while
    whom why with within without wrote yet""".split()
)
_VERBS = frozenset(
    """accept achieve add adjust affect allow appear apply ask assign assume attach avoid become begin believe belong
    bring choose come compare comprise compute configure connect consider consist contain continue convert create decide
    declare define depend describe detect determine differ disable emit enable enclose ensure enter establish evaluate
    examine exceed execute exist expect explain extend fail find follow generate get give go happen hold ignore improve
    include indicate install invoke involve keep know learn leave let look lose maintain make mean need obtain occur
    omit operate perform prefer prepare prevent produce protect provide put receive recommend reduce refer reject relate
    remain remove replace represent require restrict retrieve run say see seem send serve show specify stop suggest take
    tell tend transmit treat try understand use want wish write""".split()
)
_PARTICIPLES = frozenset(
    """begun born bound broken brought built chosen done drawn driven found frozen given gone grown held hidden kept
    known laid lost made meant paid seen sent shown sold spent taken taught thought told understood written""".split()
)
_ADJECTIVES = frozenset(
    """appropriate bad big certain clear common complete correct current deep different difficult direct early easy
    empty entire equivalent exact explicit extra false fast final first foreign free full good great hard high higher
    implicit important independent inner large larger last late later likely little long low lower main major minor
    multiple narrow necessary new next old older ordinary outer possible present previous primary private proper public
    raw ready real recent right safe second secondary separate short simple single slow small smaller soft strong
    subsequent sufficient temporary thick thin third true unique upper valid invalid weak whole wide wrong""".split()
)
_ADVERB = re.compile(r".{3,}ly")
_NOUNS_IN_LY = frozenset("anomaly assembly subassembly butterfly family monopoly supply italy".split())
_ADJECTIVE = re.compile(r".{3,}(?:(?<!t)able|ible|ous|ful|less|ical|ional|ular|ific|atic)")
# Terminal, logic and directive are nouns as well.
_ADJECTIVE_OR_NOUN = re.compile(r".{3,}(?:al|ic|ive)")
_PAST = re.compile(r".*[aeiouy].*(?<!e)ed")
_GERUND = re.compile(r".*[aeiouy].*ing")
_NAMES_AN_ACT = re.compile(r".{4,}(?:i[sz]e|ify)")

_GERUND_CLASS, _EITHER, _VERB = "gev"


@lru_cache(1 << 18)
def _word_class(word: str) -> str:
    lower = word.lower()
    last = lower.rpartition("-")[2]
    if (by_spelling := tags.spelling_class(word)) or word.startswith("'"):
        return by_spelling or tags.FUNCTION
    if len(word) > 1 and word.isupper():
        return tags.NOUN
    if lower in _FUNCTION_WORDS or (_ADVERB.fullmatch(last) and last not in _NOUNS_IN_LY | _ADJECTIVES):
        return tags.FUNCTION
    if lower in _VERBS or _NAMES_AN_ACT.fullmatch(lower):
        return _VERB
    stems = (lower[:-1], lower[:-2], f"{lower[:-3]}y") if lower.endswith("s") else ()
    if any(stem in _VERBS or _NAMES_AN_ACT.fullmatch(stem) for stem in stems):
        return tags.FUNCTION
    if last in _PARTICIPLES or _PAST.fullmatch(last):
        return tags.WEAK if last == lower else tags.ADJECTIVE
    if _GERUND.fullmatch(last) and not last.endswith("string"):
        return _GERUND_CLASS
    if last in _ADJECTIVES or _ADJECTIVE.fullmatch(last):
        return _EITHER if last in ("variable", "current") else tags.ADJECTIVE
    return _EITHER if _ADJECTIVE_OR_NOUN.fullmatch(last) else tags.NOUN


def tag_english(tokens: Sequence[str]) -> str:
    words, classes = ["", *(token.lower() for token in tokens), ""], [*map(_word_class, tokens), tags.SYMBOL]
    found = [tags.SYMBOL]
    for before, word, after, own, following in zip(words, words[1:], words[2:], classes, classes[1:], strict=False):
        is_determined, is_continued = before in _DETERMINERS, following not in tags.FUNCTION + tags.SYMBOL + tags.NUMBER
        is_in_phrase = is_determined or found[-1] in tags.NOMINAL
        if own == tags.NOUN and not is_determined:
            acts = before in _BEFORE_A_VERB or (before in _SUBJECTS and word.endswith("s"))
            has_object = after in _STARTS_AN_OBJECT and (not is_in_phrase or word.endswith("s"))
            own = (tags.FUNCTION if word.endswith("s") else tags.WEAK) if acts or has_object else own
        elif own == _GERUND_CLASS:
            is_verb = after in _STARTS_AN_OBJECT or before in ("is", "are", "be", "was", "were")
            own = tags.NOUN if is_determined or not (is_verb or is_continued) else tags.WEAK
        elif own == _EITHER:
            own = tags.NOUN if is_in_phrase and following != tags.NOUN else tags.ADJECTIVE
        elif own == _VERB:
            own = tags.NOUN if is_determined else tags.WEAK
        elif own == tags.WEAK and is_determined:
            own = tags.ADJECTIVE
        found.append(own)
    return "".join(found[1:])
