"""The list of treatments. Each has a module of its name, with a class of that name in CamelCase."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from moses_plugins.errors import UserError, did_you_mean
from moses_plugins.formats.languages import Languages

if TYPE_CHECKING:
    from moses_plugins.decoding.treatment import Treatment

# In order of precedence. One that works by rule has the help text of its switch; the others need a list.
TREATMENTS = {
    "glossary": None,
    "dates": "translate dates by rule",
    "values": "keep numbers, formulas, URLs and format fields whole",
    "names": "copy identifiers and other names",
    "terms": None,
    "lexicon": None,
    "unknown_words": "split unknown Chinese words into known ones, or write them in kanji",
}
RULES = {name: summary for name, summary in TREATMENTS.items() if summary}
# It finds no spans but moves them, so it has no class, and it is off unless it is asked for.
REORDER = "reorder"
SWITCHES = RULES | {REORDER: "put the source into the target's word order, which is learnt from the corpus"}


def treatment_class(name: str) -> type[Treatment]:
    found: type[Treatment] = getattr(import_module(f"{__name__}.{name}"), name.title().replace("_", ""))
    return found


def chosen_treatments(lists: Collection[str], switches: Mapping[str, bool], languages: Languages) -> tuple[str, ...]:
    """Those with a list, and the rules. Unless they are switched, the rules come with a glossary or with terms."""
    for name in switches.keys() - SWITCHES.keys():
        raise UserError(f"'{name}' has no switch; {did_you_mean(name, SWITCHES)}")
    by_default = "glossary" in lists or "terms" in lists
    chosen = tuple(
        name
        for name in TREATMENTS
        if (switches.get(name, by_default) if name in RULES else name in lists)
        and treatment_class(name).applies(languages)
    )
    return (*chosen, REORDER) if switches.get(REORDER) else chosen


def masking(names: Collection[str]) -> tuple[str, ...]:
    """Those of the treatments that put symbols into training, in order of precedence."""
    return tuple(name for name in TREATMENTS if name in names and treatment_class(name).changes_training)
