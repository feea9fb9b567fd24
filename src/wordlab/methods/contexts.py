"""Joining a model's word and context vectors. It reads only the two matrices and the counts."""

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.blas import one_blas_thread
from wordlab.kernels.padded_rows import Floats
from wordlab.vectors.spelling import to_unit_length

CONTEXT_WEIGHT = 1.5
JOINED_CONTEXT_WEIGHT = 1.2
WHITENING = 0.3  # 0 keeps each axis's spread, and 1 makes them all equal


def word_plus_context(words: Floats, contexts: Floats) -> Floats:
    """The sum of word2vec's two matrices, each centred and with its rows at unit length."""
    vectors = to_unit_length(contexts - contexts.mean(axis=0, dtype=float).astype(np.float32))
    vectors *= CONTEXT_WEIGHT
    vectors += to_unit_length(words - words.mean(axis=0, dtype=float).astype(np.float32))
    return vectors


def word_beside_context(words: Floats, contexts: Floats, counts: NDArray[np.int64]) -> Floats:
    """The two matrices side by side, reduced to their main axes and partly whitened.

    Position weights rescale each dimension between the two, so a plain sum partly cancels.
    A word counts by the square root of its count, or the many rare words would choose the axes.
    """
    size = words.shape[1]
    weights = np.sqrt(counts / counts.sum()).astype(np.float32)
    joined = np.hstack([words, contexts])
    with one_blas_thread():
        for side in joined[:, :size], joined[:, size:]:
            to_unit_length(side)
            side -= weights @ side / weights.sum()
            to_unit_length(side)
        joined[:, size:] *= JOINED_CONTEXT_WEIGHT
        joined *= np.sqrt(weights)[:, None]  # a row's length is set afresh at the end
        variances, axes = np.linalg.eigh((joined.T @ joined).astype(float))
        variances, axes = variances[: -size - 1 : -1], axes[:, : -size - 1 : -1]
        # With fewer words than dimensions, the last axes hold only rounding errors.
        scales = np.maximum(variances, 1e-6 * variances[0] + 1e-30) ** (-WHITENING / 2)
        return to_unit_length(joined @ (with_fixed_signs(axes) * scales).astype(np.float32))


def with_fixed_signs[Real: np.floating](axes: NDArray[Real]) -> NDArray[Real]:
    """In place, make each column's largest entry positive. A solver's signs differ between CPUs."""
    axes *= np.where(axes.max(axis=0) < -axes.min(axis=0), -1, 1).astype(axes.dtype)
    return axes
