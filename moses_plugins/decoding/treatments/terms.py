"""The terms that extraction found, which are offered to the decoder."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Self

from moses_plugins.decoding.offers import Offers
from moses_plugins.decoding.treatment import Material
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import usable
from moses_plugins.parallel import map_items
from moses_plugins.text.matching import PhraseMatcher
from moses_plugins.text.normalize import fold
from moses_plugins.text.tokenize import tokenizer
from moses_plugins.text.tokens import tokens_of, without_marks


@dataclass(frozen=True)
class Terms(Offers):
    @classmethod
    def learn(cls, material: Material) -> Self:
        """The first translation of each term, in the tokens and the case that it mostly has in training."""
        targets: dict[str, str] = {}
        for term in usable(material.terms):
            targets.setdefault(term.source, term.target)
        matcher = PhraseMatcher(targets.values())

        def spellings_in(pair: Pair) -> list[tuple[str, str]]:
            tokens = tokens_of(pair[1])
            return [(key, " ".join(tokens[start:end])) for start, end, key in matcher.find(tokens)]

        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for found in map_items(spellings_in, material.corpus, material.jobs):
            for key, text in found:
                spellings[key][text] += 1

        tokenize = tokenizer(material.languages[1], side="target")

        def spelt(target: str) -> str:
            seen = spellings.get(fold(target))
            return seen.most_common(1)[0][0] if seen else without_marks(tokenize(target))

        return cls(material.languages, {source: spelt(target) for source, target in targets.items()})
