"""Prepared sentences as Moses reads them, under `-xml-input inclusive -placeholder-factor 1`.

Moses has one XML mode for a whole run, and this one only offers. A forced span is forced by its symbol: no phrase
translates that in another way.
"""

from collections.abc import Iterable, Sequence

from moses_plugins.decoding.masking import Masker
from moses_plugins.decoding.pipeline import Pipeline, Prepared, Unit, rereadable
from moses_plugins.decoding.treatment import Material, Use
from moses_plugins.decoding.treatments import chosen_treatments
from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry

# A tokenizer that does not escape leaves these, which the decoder would take for the start of a tag or of a factor.
RESERVED = {"<": "&lt;", ">": "&gt;", "|": "&#124;"}
_IN_TEXT = str.maketrans(RESERVED)
_IN_ATTRIBUTE = _IN_TEXT | str.maketrans({'"': "&quot;"})


def moses_input(prepared: Prepared) -> str:
    return " ".join(map(_markup, prepared.units))


def _markup(unit: Unit) -> str:
    source = unit.source.translate(_IN_TEXT)
    options = "||".join(option.translate(_IN_ATTRIBUTE) for option in unit.options)
    options += " " * options.endswith("\\")  # a backslash would escape the quotation mark
    match unit.use:
        case Use.HIDE:
            return f'<ne entity="{options}"> {source} </ne>'
        case Use.FORCE | Use.OFFER:
            return f'<term translation="{options}"> {source} </term>'
    return source


def hint(
    lines: Iterable[str], corpus: Iterable[Pair], terms: Iterable[Entry], masker: Masker, jobs: int | None = None
) -> list[str]:
    """Input for Moses with the masker's placeholders, `terms` offered, and unknown words mended."""
    material = Material(rereadable(corpus), masker.languages, terms=terms, jobs=jobs)
    pipeline = Pipeline.learn(material, chosen_treatments(["terms"], {}, masker.languages), masker)
    return list(map(moses_input, pipeline.prepare_all(lines)))


def annotate(
    lines: Sequence[str], lexicon: Iterable[Pair], training: Iterable[str], jobs: int | None = None
) -> list[str]:
    """Input for Moses with the first translation in `lexicon` of each span that `training` lacks."""
    return list(map(moses_input, lexicon_pipeline(lexicon, training, jobs).prepare_all(lines)))


def lexicon_pipeline(lexicon: Iterable[Pair], training: Iterable[str], jobs: int | None = None) -> Pipeline:
    material = Material(((line, "") for line in training), ("", ""), lexicon=lexicon, jobs=jobs)
    return Pipeline.learn(material, ["lexicon"], Masker(material.languages))
