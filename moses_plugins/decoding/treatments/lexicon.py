"""A lexicon's entries, which are offered where training never saw their source."""

from dataclasses import dataclass
from typing import Self

from moses_plugins.decoding.offers import Offers
from moses_plugins.decoding.treatment import Material
from moses_plugins.parallel import map_items
from moses_plugins.text.matching import PhraseMatcher
from moses_plugins.text.normalize import fold
from moses_plugins.text.sentence import Sentence
from moses_plugins.text.tokens import tokens_of


@dataclass(frozen=True)
class Lexicon(Offers):
    @classmethod
    def learn(cls, material: Material) -> Self:
        offers: dict[str, str] = {}
        for source, target in material.lexicon:
            offers.setdefault(Sentence.from_tokens(source, material.languages[0]).text, target)
        matcher = PhraseMatcher(offers)
        found = map_items(lambda pair: matcher.find(tokens_of(pair[0])), material.corpus, material.jobs)
        seen = {key for matches in found for _, _, key in matches}
        return cls(material.languages, {source: it for source, it in offers.items() if fold(source) not in seen})
