"""The record of a trained system: its models, and what of the recipe it was trained from."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from moses_plugins.errors import UserError
from moses_plugins.experiment.recipe import Recipe, System
from moses_plugins.formats.atomic import write_text
from moses_plugins.formats.corpus import Corpus
from moses_plugins.formats.lines import content_hash, files_in

FORMAT_VERSION = 3

_NO_PART_OF_A_SYSTEM = ("path", "work_dir", "systems", "corpora", "engine", "family", "swept", "ablates", "glossaries")


@dataclass(frozen=True)
class Origin:
    """`settings` has a file as its digest. `digests` keeps those by name, size and time, so as not to read it again."""

    settings: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """`model` is whatever the engine needs to export the system."""

    engine: str
    model: dict[str, Any]
    origin: Origin


def origin_of(recipe: Recipe, system: System, known: Mapping[str, str]) -> Origin:
    """All that the system depends on, but for its glossaries."""
    origin = Origin()

    def digest(path: Path) -> str:
        key = f"{path.name} {path.stat().st_size} {path.stat().st_mtime_ns} {path.stat().st_ino}"
        origin.digests[key] = known.get(key) or content_hash(path)
        return origin.digests[key]

    def flattened(name: str, value: object) -> Iterator[tuple[str, str]]:
        if isinstance(value, dict):
            yield from (it for key, member in value.items() for it in flattened(f"{name} {key}".strip(), member))
        elif isinstance(value, Path) or (isinstance(value, tuple | list) and value and isinstance(value[0], Path)):
            yield name, " ".join(map(digest, files_in([value] if isinstance(value, Path) else value)))
        elif value is not None:
            yield name, json.dumps(value)

    values = {part: Corpus(recipe.corpora[part], recipe.languages).paths for part in ("train", "dev")}
    for record in (asdict(recipe), asdict(system)):
        values |= {key: it for key, it in record.items() if key not in _NO_PART_OF_A_SYSTEM and it is not None}
    origin.settings.update(flattened("", values))
    return origin


def record_path(recipe: Recipe, system: System) -> Path:
    return recipe.folder(system) / "trained.json"


def save_record(recipe: Recipe, system: System, record: Record) -> None:
    write_text(
        record_path(recipe, system), json.dumps({"format_version": FORMAT_VERSION, **asdict(record)}, indent=2) + "\n"
    )


def load_record(recipe: Recipe, system: System) -> Record:
    """Refused if the recipe has changed since. A record of version 2 does not say what it was trained from."""
    path, remedy = record_path(recipe, system), f"run: moses-plugins run {recipe.path}"
    if not path.exists():
        raise UserError(f"'{system.name}' is not trained yet; first {remedy}")
    stored = json.loads(path.read_text(encoding="utf-8"))
    if stored["format_version"] > FORMAT_VERSION:
        raise UserError(f"{path} was written by a later release; upgrade moses_plugins")
    if stored["format_version"] == 1:  # it has other tokens than its input would get
        raise UserError(f"'{system.name}' was trained by an earlier release; {remedy}")
    record = Record(stored["engine"], stored["model"], Origin(**stored.get("origin", {})))
    if then := record.origin.settings:
        now = origin_of(recipe.for_engine(record.engine), system, record.origin.digests).settings
        if changed := sorted({name for name, _ in then.items() ^ now.items()}):
            raise UserError(
                f"{recipe.path}: {', '.join(changed)} changed since '{system.name}' was trained; undo that, or {remedy}"
            )
    return record
