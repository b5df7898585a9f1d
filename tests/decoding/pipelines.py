"""Pipelines from a few lines, and what they make of a sentence. All text in these tests is model-written."""

from moses_plugins.api import Entry, learn_pipeline
from moses_plugins.text.tokenize import tokenize_pairs, tokenizer

_A_DATE = {"en": "It was filed on March {}, 2003.", "ja": "2003年3月{}日に出願した。", "zh": "于2003年3月{}日提交。"}


def entries(text):
    """From `source=target, source=target=status`."""
    rows = (item.split("=") for item in text.split(", ") if item)
    return [Entry(source, target, extra={"Status": "".join(status)}) for source, target, *status in rows]


def pipeline(pair, *glossaries, corpus=(), **options):
    languages = tuple(pair.split())
    dates = [[_A_DATE[code[:2].replace("ch", "zh")].format(day) for code in languages] for day in (1, 2, 3)]
    tokens = tokenize_pairs([*dates, *corpus], languages)
    return learn_pipeline(tokens, languages, glossaries=[entries(text) for text in glossaries], **options)


def prepared(learnt, text):
    return learnt.prepare(tokenizer(learnt.masker.languages[0], side="source")(text), text)


def demanded(learnt, text):
    return [demand.forms[0] for demand in prepared(learnt, text).demands]
