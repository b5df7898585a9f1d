"""A learnt word order, and its file."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import atomic_paths
from moses_plugins.formats.languages import Languages
from moses_plugins.formats.lines import StrPath
from moses_plugins.reorder.agreement import Agreement
from moses_plugins.reorder.clauses import MAX_CLAUSE_TOKENS, clauses_of
from moses_plugins.reorder.features import features_of, numbered
from moses_plugins.reorder.network import Weights, one_thread, swap_logits
from moses_plugins.reorder.search import best_order
from moses_plugins.text.clauses import UNBREAKABLE, Gap, Structure, structure_of
from moses_plugins.text.matching import PhraseMatcher, longest_first
from moses_plugins.text.sentence import Place, Sentence

FORMAT_VERSION = 1


_POSITIONS = np.arange(MAX_CLAUSE_TOKENS)
# Near pairs count for more: they make the phrases, and there are far fewer of them.
PAIR_WEIGHTS = np.triu(np.maximum(_POSITIONS - _POSITIONS[:, None], 1) ** -0.5, 1).astype(np.float32)


@dataclass(frozen=True)
class Reorderer:
    """Without `weights`, it leaves the order alone. The phrases that are `kept` move whole."""

    languages: Languages
    features: Sequence[str] = field(default=(), repr=False)
    weights: Weights = field(default_factory=dict, repr=False)
    agreement: Agreement | None = None
    kept: Sequence[str] = ()

    @cached_property
    def rows_of(self) -> Callable[[str], list[int]]:
        """A token's embeddings."""
        rows = numbered(self.features)
        return lru_cache(1 << 18)(lambda token: [rows.get(feature, 0) for feature in features_of(token)])

    @cached_property
    def _matcher(self) -> PhraseMatcher:
        return PhraseMatcher(self.kept)

    def keeping(self, phrases: Iterable[str]) -> Reorderer:
        return replace(self, kept=sorted({*self.kept, *phrases}))

    def order(self, sentence: Sentence, whole: Iterable[Place] = ()) -> list[int]:
        """The positions of the tokens in their new order. Nothing moves inside the characters that are `whole`."""
        order = list(range(len(sentence.tokens)))
        if not self.weights:
            return order
        kept = [sentence.place_of(start, end) for start, end, _ in longest_first(self._matcher.find(sentence.tokens))]
        structure = structure_of(sentence, [*whole, *kept])
        depths, gaps = np.array(structure.depths, np.int64), np.array(structure.gaps, np.int64)
        levels, may_swap = depths * len(Gap) + gaps, (gaps == Gap.WORD) & (depths < UNBREAKABLE)
        rows = np.array(list(map(self.rows_of, sentence.tokens)), np.int32)
        commas = set(structure.commas)
        for start, end in clauses_of(structure):
            if end in commas and not depths[end - 1]:  # a comma that ends a clause stays there
                levels[end - 1], may_swap[end - 1] = Gap.STOP, False
            if may_swap[start + 1 : end].any():
                with one_thread():
                    logits, _ = swap_logits(self.weights, rows[start:end, None])
                leanings = np.tanh(logits[0] / 2)
                swaps = leanings * PAIR_WEIGHTS[: end - start, : end - start]
                joints = ((leanings.diagonal() + 1) / 2) ** 2
                found = best_order(swaps, joints, levels[start:end], may_swap[start:end])
                order[start:end] = _without_stray_commas((found + start).tolist(), structure, commas)
        return order

    def __bytes__(self) -> bytes:
        """A NumPy archive: the weights, and all else as JSON under the name `header`."""
        record = {it.name: getattr(self, it.name) for it in fields(self) if it.name != "weights"}
        header = np.frombuffer(json.dumps({"format_version": FORMAT_VERSION, **record}).encode(), np.uint8)
        arrays = {name: values.astype(np.float16) for name, values in self.weights.items()}
        np.savez(stream := io.BytesIO(), allow_pickle=False, header=header, **arrays)
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes, name: StrPath) -> Reorderer:
        try:
            arrays = dict(np.lib.npyio.NpzFile(io.BytesIO(stored)))
            record = json.loads(arrays.pop("header").tobytes())
        except zipfile.BadZipFile, KeyError, ValueError, EOFError:
            raise UserError(f"{name} is not a whole model of word order; make one with 'reorder train'") from None
        if record["format_version"] > FORMAT_VERSION:
            raise UserError(f"{name} was written by a later release; upgrade moses_plugins")
        weights = {name: values.astype(np.float32) for name, values in arrays.items()}
        agreement = Agreement(*record["agreement"])
        return cls(tuple(record["languages"]), record["features"], weights, agreement, record["kept"])

    def write(self, path: StrPath) -> None:
        with atomic_paths(path) as (partial,):
            partial.write_bytes(bytes(self))


def _without_stray_commas(order: list[int], structure: Structure, commas: set[int]) -> list[int]:
    """When two parts change places, the comma between them can end up at an edge. It goes between them again."""
    first, last = min(order), max(order)
    body = order[:-1] if structure.gaps[last] is Gap.STOP else order
    for token in (body[0], body[-1]):
        is_free = token + 1 in commas and first < token < last and not any(structure.depths[token : token + 2])
        if is_free and first != next(it for it in order if it != token):
            order.remove(token)
            order.insert(order.index(first), token)
    return order


def read_reorderer(path: StrPath) -> Reorderer:
    return Reorderer.from_bytes(Path(path).read_bytes(), path)
