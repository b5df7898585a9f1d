"""A small network that says, for each two tokens of a clause, whether the target has them the other way round.

Embeddings go through two bidirectional LSTM layers. A batch holds clauses of one length, so nothing is padded.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from moses_plugins.reorder import kernels
from moses_plugins.reorder.kernels import Floats

type Weights = dict[str, Floats]
# From the slopes at a stage's output to those at its input. It puts the gradients of the stage's weights in the dict.
type Backward = Callable[[Floats, Weights], Floats]


_STATE = 64
_WIDTH = 2 * _STATE
_EMBEDDING = 64
_PAIR_UNITS = 64
_LAYERS = 2


@cache
def _blas() -> ThreadpoolController:
    import_module("scipy.linalg.cython_blas")  # Numba's, which is not NumPy's
    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Threads only slow matrices of this size down, and their number could change the last digit."""
    limit: AbstractContextManager[object] = _blas().limit(limits=1)
    return limit


def first_weights(features: int, random: np.random.Generator) -> Weights:
    def drawn(*shape: int, scale: float | None = None) -> Floats:
        return (random.standard_normal(shape) * (scale or shape[-2] ** -0.5)).astype(np.float32)

    weights = {"embeddings": drawn(features + 1, _EMBEDDING, scale=0.05)}
    weights["embeddings"][0] = 0
    for layer in range(_LAYERS):
        weights[f"gates{layer}"] = drawn(_WIDTH if layer else _EMBEDDING, 8 * _STATE)
        weights[f"gates{layer}_bias"] = np.zeros(8 * _STATE, np.float32)
        weights[f"recurrent{layer}"] = drawn(2, _STATE, 4 * _STATE, scale=_STATE**-0.5 / 2)
    weights["roles"] = drawn(_WIDTH, 3 * _PAIR_UNITS)
    weights["roles_bias"] = np.zeros(3 * _PAIR_UNITS, np.float32)
    weights["distances"] = drawn(kernels.DISTANCES, _PAIR_UNITS, scale=0.05)
    weights["output"] = drawn(_PAIR_UNITS, scale=0.1)
    weights["joints"] = drawn(_PAIR_UNITS, scale=0.1)
    weights["joints_bias"] = np.zeros(_PAIR_UNITS, np.float32)
    return weights


def swap_logits(
    weights: Weights, rows: NDArray[np.int32], dropout: Callable[[tuple[int, ...]], Floats] | None = None
) -> tuple[Floats, Backward]:
    """`rows` has embeddings by position, clause and feature. The logits are by clause and two positions.

    Above the diagonal they say whether two tokens change places, and on it whether a token stays right behind the one
    before it.
    """
    stages: list[Backward] = []

    def dropped(values: Floats) -> Floats:
        if dropout is None:
            return values
        mask = dropout(values.shape)
        stages.append(lambda slopes, _: slopes * mask)
        return values * mask

    values = weights["embeddings"][rows].sum(axis=2)
    for layer in range(_LAYERS):
        values, backward = _recurrent(weights, layer, dropped(values))
        stages.append(backward)
    logits, backward = _pairs(weights, dropped(values))
    stages.append(backward)

    def through_all(slopes: Floats, gradients: Weights) -> Floats:
        for stage in reversed(stages):
            slopes = stage(slopes, gradients)
        return slopes

    return logits, through_all


def _linear(weights: Weights, name: str, values: Floats) -> tuple[Floats, Backward]:
    flat = values.reshape(-1, values.shape[-1])
    outputs = flat @ weights[name]
    outputs += weights[f"{name}_bias"]

    def backward(slopes: Floats, gradients: Weights) -> Floats:
        slopes = slopes.reshape(len(flat), -1)
        gradients[name], gradients[f"{name}_bias"] = flat.T @ slopes, slopes.sum(axis=0)
        return (slopes @ weights[name].T).reshape(values.shape)

    return outputs, backward


def _recurrent(weights: Weights, layer: int, values: Floats) -> tuple[Floats, Backward]:
    """Each layer but the first adds to its input."""
    length, batch, _ = values.shape
    recurrent = weights[name := f"recurrent{layer}"]
    gates, to_input = _linear(weights, f"gates{layer}", values)
    gates = gates.reshape(length, batch, 2, -1)
    cells, states = np.empty((2, length, batch, 2, recurrent.shape[1]), np.float32)
    kernels.lstm(gates, recurrent, cells, states)

    def backward(slopes: Floats, gradients: Weights) -> Floats:
        kernels.lstm_gradient(gates, recurrent.transpose(0, 2, 1).copy(), cells, slopes.reshape(states.shape))
        before, after = states.reshape(length * batch, 2, -1), gates.reshape(length * batch, 2, -1)
        gradients[name] = np.stack([before[:-batch, 0].T @ after[batch:, 0], before[batch:, 1].T @ after[:-batch, 1]])
        return to_input(gates, gradients) + (slopes if layer else 0)

    return states.reshape(length, batch, -1) + (values if layer else 0), backward


def _pairs(weights: Weights, values: Floats) -> tuple[Floats, Backward]:
    length, batch, _ = values.shape
    flat, to_input = _linear(weights, "roles", values)
    roles = flat.reshape(length, batch, 3, -1)
    inputs = roles, weights["distances"], weights["output"]
    logits, gaps = np.zeros((batch, length, length), np.float32), np.arange(1, length)
    kernels.pair_logits(*inputs, logits)
    neighbours = np.maximum(roles[:-1, :, 0] + roles[1:, :, 1] + weights["joints_bias"], 0)
    logits[:, gaps, gaps] = (neighbours @ weights["joints"]).T

    def backward(slopes: Floats, gradients: Weights) -> Floats:
        at_roles, at_distances, at_output = map(np.zeros_like, inputs)
        kernels.pair_gradient(*inputs, slopes, (at_roles, at_distances, at_output))
        at_gaps = slopes[:, gaps, gaps].T[:, :, None]
        at_neighbours = at_gaps * weights["joints"] * (neighbours > 0)
        at_roles[:-1, :, 0] += at_neighbours
        at_roles[1:, :, 1] += at_neighbours
        gradients.update(distances=at_distances, output=at_output)
        gradients.update(joints=(at_gaps * neighbours).sum(axis=(0, 1)), joints_bias=at_neighbours.sum(axis=(0, 1)))
        return to_input(at_roles, gradients)

    return logits, backward
