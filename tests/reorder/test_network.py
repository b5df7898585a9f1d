"""The network's gradients and the tree search, against slow ways of getting the same."""

from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.reorder.network import first_weights, swap_logits
from moses_plugins.reorder.search import best_order


def test_gradients_equal_finite_differences():
    random = np.random.default_rng(1)
    weights = first_weights(20, random)
    weights["embeddings"] *= 10
    rows = random.integers(1, 21, (7, 3, 2)).astype(np.int32)
    slopes = np.triu(random.standard_normal((3, 7, 7))).astype(np.float32)
    gradients = {"embeddings": np.zeros_like(weights["embeddings"])}
    at_input = swap_logits(weights, rows)[1](slopes, gradients)
    np.add.at(gradients["embeddings"], rows, at_input[:, :, None])
    assert gradients.keys() == weights.keys()
    for name, gradient in gradients.items():
        step = 0.003 * gradient / np.linalg.norm(gradient)
        low, high = (swap_logits(weights | {name: weights[name] + it}, rows)[0] for it in (-step, step))
        assert ((high - low) * slopes).sum() / 2 == pytest.approx((gradient * step).sum(), rel=0.03), name


@given(st.integers(1, 6), st.integers(0, 10**6))
def test_the_search_finds_the_best_order_that_a_tree_can_give(length, seed):
    random = np.random.default_rng(seed)
    swaps, joints = random.standard_normal((length, length), np.float32), random.random(length, np.float32)
    levels, may_swap = random.integers(0, 2, length), random.random(length) < 0.8

    @cache
    def orders(start, end):
        splits = [at for at in range(start + 1, end) if levels[at] == levels[start + 1 : end].min()]
        halves = [(at, left, right) for at in splits for left in orders(start, at) for right in orders(at, end)]
        return {a + b for _, a, b in halves} | {b + a for at, a, b in halves if may_swap[at]} or {(start,)}

    def worth(order):
        swapped = sum(swaps[j, i] for i, j in combinations(order, 2) if i > j)
        return swapped + sum(joints[j] for i, j in pairwise(order) if j == i + 1)

    found = tuple(best_order(swaps, joints, levels, may_swap))
    assert found in orders(0, length)
    assert worth(found) == pytest.approx(max(map(worth, orders(0, length))), abs=1e-5)
