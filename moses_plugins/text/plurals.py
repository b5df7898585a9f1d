"""The singular and the plural of English terms."""

import re

_HEAD = re.compile(r"[A-Za-z]+(?= (?:of|with|without|for|to|by|per) |$)")
_PLURAL_OF = dict(
    pair.split(":")
    for pair in (
        "child:children foot:feet tooth:teeth mouse:mice man:men woman:women person:people leaf:leaves half:halves "
        "shelf:shelves knife:knives life:lives index:indices vertex:vertices vortex:vortices apex:apices "
        "matrix:matrices helix:helices appendix:appendices axis:axes criterion:criteria phenomenon:phenomena "
        "spectrum:spectra medium:media maximum:maxima minimum:minima bacterium:bacteria stratum:strata radius:radii "
        "nucleus:nuclei stimulus:stimuli locus:loci modulus:moduli fungus:fungi formula:formulae antenna:antennae"
    ).split()
)
_SINGULAR_OF = {plural: singular for singular, plural in _PLURAL_OF.items()}
# Without their s these are other words.
_SAME_IN_BOTH = frozenset("means news series species goods".split())
_SINGULAR_IN_S = re.compile("(?:ss|us|is|^lens|^gas|^bias|^alias|^canvas|^atlas)$")


def number_forms(term: str) -> list[str]:
    """The term, and then its spellings in the other number. Some may be no words, which no text will have."""
    if (head := _HEAD.search(term)) is None:
        return [term]
    word = head[0]
    if word.isupper() or (word[:-1].isupper() and word.endswith("s")):
        others = [word[:-1] if word.endswith("s") else f"{word}s"] * (len(word.removesuffix("s")) > 1)
    elif word[1:].islower() and len(word) > 2 and not (word == term and word.istitle() and word.endswith("s")):
        others = [word[0] + other[1:] for other in _other_number(word.lower()) if other not in _SAME_IN_BOTH]
    else:  # mW, Co, Windows
        others = []
    return [term, *(term[: head.start()] + other + term[head.end() :] for other in others)]


def _other_number(word: str) -> list[str]:
    if word in _SINGULAR_OF:
        return [_SINGULAR_OF[word]]
    if word in _SAME_IN_BOTH or word.endswith("ics"):
        return []
    if word.endswith("s") and not _SINGULAR_IN_S.search(word):
        stems = [word[:-1], re.sub("ies$", "y", word), re.sub("(?<=[sxzho])es$", "", word), re.sub("ses$", "sis", word)]
        return [stem for stem in dict.fromkeys(stems) if stem != word and len(stem) > 2]
    if word.endswith("sis"):
        return [f"{word[:-2]}es"]
    if re.search("[^aeiou]y$", word):
        return [f"{word[:-1]}ies"]
    endings = ["es"] if re.search("(?:[sxz]|[cs]h)$", word) else ["s", "es"] if word.endswith("o") else ["s"]
    return [word + ending for ending in endings] + ([_PLURAL_OF[word]] if word in _PLURAL_OF else [])
