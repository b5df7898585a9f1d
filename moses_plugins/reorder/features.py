"""What the network sees of a token. It learns word classes from these, so no language needs a tagger."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from moses_plugins.text.tokens import plain

_LEAST_COUNT = 3
_MOST_FEATURES = 60_000


def features_of(token: str) -> tuple[str, ...]:
    """The word itself comes first."""
    written = plain(token) or "_"
    word = re.sub(r"\d", "0", token.lower())
    ending = written.lower()[-3:]
    return (
        f"w{word}",
        f"s{_shape(written)}",
        f"p{written[0].lower()}",
        f"1{ending[-1]}",
        f"2{ending[-2:]}",
        f"3{ending}",
    )


def _shape(word: str) -> str:
    """Script and case at both ends, and a rough length."""
    ends = (unicodedata.name(it, "").partition(" ")[0] + unicodedata.category(it) for it in (word[0], word[-1]))
    return "".join(ends) + str(min(len(word), 3))


def frequent_features(tokens: Mapping[str, int]) -> list[str]:
    """Rare words go without their own feature, which is how the network learns to place unknown ones."""
    counts: Counter[str] = Counter()
    for token, count in tokens.items():
        for feature in features_of(token):
            counts[feature] += count
    return [feature for feature, count in counts.most_common(_MOST_FEATURES) if count >= _LEAST_COUNT]


def numbered(features: Iterable[str]) -> dict[str, int]:
    """Row 0 of the embeddings stands for every other feature."""
    return {feature: row for row, feature in enumerate(features, 1)}
