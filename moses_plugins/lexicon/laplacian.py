"""The normalized regularized Laplacian, applied without ever forming the similarity matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator, cg

type Vector = NDArray[np.float64]


class Kernel:
    """(I + beta L)^-1 with L = I - D^-1/2 A D^-1/2, where A = X X^T for an entry-by-pattern matrix X."""

    def __init__(self, patterns: Any) -> None:
        self._patterns = patterns
        degrees = self._similarity(np.ones(patterns.shape[0]))
        self.scale = np.divide(1, np.sqrt(degrees), out=np.zeros_like(degrees), where=degrees > 0)

    def _similarity(self, vector: Vector) -> Vector:
        # In the matrix's own precision, or SciPy would copy it at every step.
        return np.asarray(self._patterns @ (self._patterns.T @ vector.astype(self._patterns.dtype)), np.float64)

    def spread(self, vector: Vector) -> Vector:
        """D^-1/2 A D^-1/2 times the vector: the kernel's first term, which decides the order for a small beta."""
        return self.scale * self._similarity(self.scale * vector)

    def apply(self, seeds: Vector, beta: float) -> Vector:
        def regularized(vector: Vector) -> Vector:
            return (1 + beta) * vector - beta * self.spread(vector)

        tolerance = 10 * float(np.finfo(self._patterns.dtype).resolution)
        # The matrix is symmetric with eigenvalues from 1 to 1 + beta, so conjugate gradients need few steps.
        scores, _ = cg(
            LinearOperator((len(seeds),) * 2, regularized, dtype=np.float64),
            seeds,
            maxiter=500,
            rtol=tolerance,
        )
        return np.asarray(scores)
