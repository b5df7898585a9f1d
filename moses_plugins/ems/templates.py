"""The configs and step definitions that ship in `ems_templates`."""

from importlib.resources import files

TEMPLATES = ("baseline", "lexicon", "terms", "both", "bpe", "recaser")


def template_text(name: str) -> str:
    return files("ems_templates").joinpath(name).read_text(encoding="utf-8")
