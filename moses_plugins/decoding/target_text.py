"""Masking the text of a language model."""

import os
from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from moses_plugins.decoding.files import masker_path, read_pipeline
from moses_plugins.formats.corpus import Corpus
from moses_plugins.formats.lines import read_lines
from moses_plugins.parallel import map_items


def mask_text(lines: Iterable[str], corpus: Corpus, masked: Corpus) -> Iterator[str]:
    """A line of the corpus keeps the names that its source lacks, as the phrase table does.

    Such a line is found by its hash and read from the masked corpus on disk, so memory holds three numbers for each.
    """
    masker = read_pipeline(masker_path(masked.stem)).masker
    hashes = np.fromiter(map(hash, read_lines(corpus.paths[1])), np.int64)
    order = hashes.argsort(kind="stable")
    hashes = hashes[order]
    with open(masked.paths[1], "rb") as stream:
        starts = array("q", accumulate(map(len, stream), initial=0))

        def masked_line(line: str) -> str:
            at = hashes.searchsorted(hash(line), "right") - 1
            if at < 0 or hashes[at] != hash(line):
                return masker.mask_line(line)
            start, end = starts[order[at]], starts[order[at] + 1]
            return os.pread(stream.fileno(), end - start - 1, start).decode()

        yield from map_items(masked_line, lines)
