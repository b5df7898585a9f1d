"""What the pipeline keeps on disk: what it has learnt, the masked corpus, and what each translation must have."""

import base64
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
from moses_plugins.formats.atomic import write_lines, write_text
from moses_plugins.formats.corpus import Corpus, Pair, read_parallel, write_parallel
from moses_plugins.formats.lines import StrPath, read_lines
from moses_plugins.formats.remembered import remembered
from moses_plugins.parallel import map_items
from moses_plugins.progress import counted
from moses_plugins.reorder.orders import Order, format_order, in_order, moved_links, parse_order
from moses_plugins.text.tokens import tokens_of

FORMAT_VERSION = 2
# In bytes. A model of word order alone stays below this.
_LARGE_PIPELINE = 16_000_000


def pipeline_json(pipeline: Pipeline) -> str:
    masker = pipeline.masker
    learnt = {
        name: {it.name: getattr(treatment, it.name) for it in fields(treatment) if it.name != "languages"}
        for name, treatment in pipeline.all_treatments.items()
    }
    record = {"format_version": FORMAT_VERSION, "languages": masker.languages}
    record |= {"has_case": masker.has_case, "wide": masker.wide, "treatments": learnt}
    record["untrained"] = [name for name, it in pipeline.treatments.items() if it.changes_training]
    record["reorderer"] = pipeline.reorderer and base64.b64encode(bytes(pipeline.reorderer)).decode()
    return (
        json.dumps(record, ensure_ascii=False, default=lambda it: dict(it) if isinstance(it, Mapping) else sorted(it))
        + "\n"
    )


def write_pipeline(path: StrPath, pipeline: Pipeline) -> None:
    write_text(path, pipeline_json(pipeline))


def read_pipeline(path: StrPath) -> Pipeline:
    """One with large lists is ready much sooner from its second use on."""
    return remembered(lambda: _parsed_pipeline(path), [path], "pipeline", _LARGE_PIPELINE)


def _parsed_pipeline(path: StrPath) -> Pipeline:
    try:
        record = json.loads(Path(path).read_bytes())
        version = record["format_version"]
    except ValueError, KeyError, TypeError:
        raise UserError(f"{path} is not a whole pipeline; learn and write it again") from None
    if version > FORMAT_VERSION:
        raise UserError(f"{path} was written by a later release; upgrade moses_plugins")
    languages = tuple(record["languages"])

    def restored(name: str, learnt: Mapping[str, Any]) -> Treatment:
        sets = {it.name for it in fields(treatment_class(name)) if get_origin(it.type) is set}
        return treatment_class(name)(languages, **{key: set(it) if key in sets else it for key, it in learnt.items()})

    treatments = {name: restored(name, learnt) for name, learnt in record["treatments"].items()}
    training = {
        name: it for name, it in treatments.items() if it.changes_training and name not in record.get("untrained", ())
    }
    others = {name: it for name, it in treatments.items() if name not in training}
    reorderer = None
    if record.get("reorderer"):
        from moses_plugins.reorder.model import Reorderer

        reorderer = Reorderer.from_bytes(base64.b64decode(record["reorderer"]), path)
    return Pipeline(Masker(languages, training, tuple(record["has_case"]), record["wide"]), others, reorderer)


def masker_path(stem: StrPath) -> str:
    return f"{stem}.masker.json"


def write_reordered_corpus(pipeline: Pipeline, corpus: Corpus, stem: StrPath) -> None:
    """Both sides for the aligner, and beside them the order of each source."""

    def lines_for(pair: Pair) -> tuple[str, ...]:
        order = pipeline.order(pair[0])
        return in_order(pair[0], order), pair[1], format_order(order)

    write_parallel(
        [f"{stem}.{suffix}" for suffix in (*corpus.languages, "order")],
        counted(map_items(lines_for, corpus), "reordering", like=corpus),
    )


def read_orders(stem: StrPath) -> Iterator[Order]:
    return map(parse_order, read_lines(f"{stem}.order"))


def restored_alignment(alignment: StrPath, stem: StrPath) -> Iterator[str]:
    """The links of a reordered corpus, for the sources as they were written."""
    rows = read_parallel([alignment, f"{stem}.order"])
    return map_items(lambda row: format_links(moved_links(parse_links(row[0]), parse_order(row[1]))), rows)


def write_masked_corpus(
    masker: Masker,
    corpus: Corpus,
    alignment: StrPath,
    orders: Iterable[Order],
    stem: StrPath,
    masked_alignment: StrPath,
) -> None:
    """Both sides with their alignment, and beside them the masker."""

    def rows() -> Iterator[Row]:
        for number, (source, target, links) in enumerate(read_parallel([*corpus.paths, alignment]), 1):
            lengths = len(tokens_of(source)), len(tokens_of(target))
            yield (source, target), parse_links(links, lengths, f"{alignment}, line {number}")

    write_pipeline(masker_path(stem), Pipeline(masker))
    write_parallel(
        [*(f"{stem}.{language}" for language in corpus.languages), masked_alignment],
        (
            (*pair, format_links(links))
            for pair, links in counted(masker.mask_corpus(rows(), orders=orders), "masking", like=corpus)
        ),
    )


def write_demands(prepared_path: StrPath, prepared: Iterable[Prepared]) -> None:
    write_lines(f"{prepared_path}.demands", (json.dumps(it.demands, ensure_ascii=False) for it in prepared))


def finished_lines(translation: StrPath, prepared_path: StrPath) -> Iterator[str]:
    for line, demands in read_parallel([translation, f"{prepared_path}.demands"]):
        yield finished(line, [Demand(*demand) for demand in json.loads(demands)])
