"""Inline tags through an exported system of the PostgreSQL manual, against those of the reference.

python benchmarks/tags_quality.py DIR
"""

import html
import re
import sys
from collections import Counter

from common import DATA
from lxml import etree

from moses_plugins import api


def elements(segment):
    """The name, the attributes and the text of each."""
    segment = re.sub(r"&(?!lt;|gt;|amp;|quot;)\w+;", lambda entity: html.unescape(entity[0]), segment)  # DocBook's own
    tree = etree.fromstring(f"<segment>{segment}</segment>")
    return Counter((it.tag, *it.items(), "".join(it.itertext()).strip()) for it in tree.iterdescendants())


def main(folder):
    with api.Translator(folder, tags=True) as translator:
        pairs = list(api.Corpus(DATA / "postgres" / "test-tagged", translator.languages))
        outputs = translator.translate(source for source, _ in pairs)
        glossary = api.read_entries(DATA / "postgres" / "glossary.tsv", translator.languages)
    terms, counts = {entry.source.lower() for entry in glossary}, Counter()
    for (source, reference), output in zip(pairs, outputs, strict=True):
        given, wanted, found = map(elements, (source, reference, output))
        counts["same tags"] += Counter(it[:-1] for it in given.elements()) == Counter(
            it[:-1] for it in found.elements()
        )
        translated = {it[:-1] for it in given - wanted if it[-1].lower() in terms}
        judged = (given & wanted) + Counter({it: n for it, n in (wanted - given).items() if it[:-1] in translated})
        counts.update(judged=judged.total(), right=(judged & found).total())
        counts.update(spans=wanted.total(), equal=(wanted & found).total())
    print(f"well formed, with the same tags: {counts['same tags']} of {len(pairs)}")
    print(f"copied or glossary spans equal to the reference's: {counts['right']} of {counts['judged']}")
    print(f"all spans equal to the reference's: {counts['equal']} of {counts['spans']}")


if __name__ == "__main__":
    main(sys.argv[1])
