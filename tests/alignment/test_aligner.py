"""The aligner, on a made-up language pair whose links are known."""

import random

import numpy as np
import pytest

from moses_plugins.alignment import aligner
from moses_plugins.alignment.bitext import untagged_side


@pytest.mark.parametrize("block_cells", [aligner.BLOCK_CELLS, 30_000])
def test_links_are_right_in_any_number_of_blocks_and_the_same_on_any_cores(monkeypatch, block_cells):
    monkeypatch.setattr(aligner, "BLOCK_CELLS", block_cells)
    choose = random.Random(1)
    lines = [choose.sample(range(300), choose.randint(0, 12)) for _ in range(3000)] + [[1] * 401]
    source = untagged_side(" ".join(f"s{word}" for word in line) for line in lines)
    target = untagged_side(" ".join(f"t{word}" for word in line[3:] + line[:3]) for line in lines)
    one, many = (aligner.align(source, target, jobs) for jobs in (1, 3))
    for first, second in zip(one, many, strict=True):
        assert np.array_equal(first.partner, second.partner) and np.array_equal(first.confidence, second.confidence)
    expected = [(line[3:] + line[:3]).index(word) for line in lines[:-1] for word in line]
    assert np.mean(one[0].partner[:-401] == expected) > 0.99 and set(one[0].partner[-401:]) == {-1}
