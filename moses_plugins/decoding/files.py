"""What the pipeline keeps on disk: what it has learnt, the masked corpus, and what each translation must have."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, get_origin

from moses_plugins.alignment.links import format_links, parse_links
from moses_plugins.decoding.finishing import Demand, finished
from moses_plugins.decoding.masking import Masker, Row
from moses_plugins.decoding.pipeline import Pipeline, Prepared
from moses_plugins.decoding.treatment import Treatment
from moses_plugins.decoding.treatments import treatment_class
from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import atomic_text, write_lines, write_text
from moses_plugins.formats.corpus import Corpus, read_parallel
from moses_plugins.formats.lines import StrPath
from moses_plugins.parallel import map_items
from moses_plugins.text.tokens import tokens_of

FORMAT_VERSION = 1


def pipeline_json(pipeline: Pipeline) -> str:
    masker = pipeline.masker
    learnt = {
        name: {it.name: getattr(treatment, it.name) for it in fields(treatment) if it.name != "languages"}
        for name, treatment in {**masker.treatments, **pipeline.treatments}.items()
    }
    record = {"format_version": FORMAT_VERSION, "languages": masker.languages}
    record |= {"has_case": masker.has_case, "wide": masker.wide, "treatments": learnt}
    return json.dumps(record, ensure_ascii=False, default=sorted) + "\n"


def write_pipeline(path: StrPath, pipeline: Pipeline) -> None:
    write_text(path, pipeline_json(pipeline))


def read_pipeline(path: StrPath) -> Pipeline:
    record = json.loads(Path(path).read_bytes())
    if record["format_version"] > FORMAT_VERSION:
        raise UserError(f"{path} was written by a later release; upgrade moses_plugins")
    languages = tuple(record["languages"])

    def restored(name: str, learnt: Mapping[str, Any]) -> Treatment:
        sets = {it.name for it in fields(treatment_class(name)) if get_origin(it.type) is set}
        return treatment_class(name)(languages, **{key: set(it) if key in sets else it for key, it in learnt.items()})

    treatments = {name: restored(name, learnt) for name, learnt in record["treatments"].items()}
    training = {name: it for name, it in treatments.items() if it.changes_training}
    others = {name: it for name, it in treatments.items() if name not in training}
    return Pipeline(Masker(languages, training, tuple(record["has_case"]), record["wide"]), others)


def masker_path(stem: StrPath) -> str:
    return f"{stem}.masker.json"


def write_masked_corpus(
    masker: Masker, corpus: Corpus, alignment: StrPath, stem: StrPath, masked_alignment: StrPath
) -> None:
    """Both sides with their alignment, and beside them the masker."""

    def rows() -> Iterator[Row]:
        for number, (source, target, links) in enumerate(read_parallel([*corpus.paths, alignment]), 1):
            lengths = len(tokens_of(source)), len(tokens_of(target))
            yield (source, target), parse_links(links, lengths, f"{alignment}, line {number}")

    write_pipeline(masker_path(stem), Pipeline(masker))
    with atomic_text(*(f"{stem}.{language}" for language in corpus.languages), masked_alignment) as streams:
        for pair, links in masker.mask_corpus(rows()):
            for stream, line in zip(streams, (*pair, format_links(links)), strict=True):
                stream.write(f"{line}\n")


def mask_text(lines: Iterable[str], corpus: Corpus, masked: Corpus) -> Iterator[str]:
    """Target-language text. A line of the corpus keeps the names that its source lacks, as the phrase table does."""
    masker = read_pipeline(masker_path(masked.stem)).masker
    # The masked corpus may go on with a lexicon's lines and a glossary's words.
    known = {plain: hidden for (_, plain), (_, hidden) in zip(corpus, masked, strict=False)}
    return map_items(lambda line: known.get(line) or masker.mask_line(line), lines)


def write_demands(prepared_path: StrPath, prepared: Iterable[Prepared]) -> None:
    write_lines(f"{prepared_path}.demands", (json.dumps(it.demands, ensure_ascii=False) for it in prepared))


def finished_lines(translation: StrPath, prepared_path: StrPath) -> Iterator[str]:
    for line, demands in read_parallel([translation, f"{prepared_path}.demands"]):
        yield finished(line, [Demand(*demand) for demand in json.loads(demands)])
