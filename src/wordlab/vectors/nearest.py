"""Cosines with every row of a matrix. No length is kept, since users edit matrices in place."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.blas import one_blas_thread
from wordlab.vectors.ranking import best_places

_COSINES_AT_ONCE = 1 << 24  # on each thread
_ROWS_AT_ONCE = 16, 256


class Nearest(NamedTuple):
    """A row for each word that was asked about, with its nearest word first."""

    rows: NDArray[np.int64]
    cosines: NDArray[np.float32]


def row_lengths(matrix: NDArray[np.floating]) -> NDArray[np.floating]:
    """In single precision where that is enough, which is several times as fast."""
    with np.errstate(over="ignore"):
        lengths = np.sqrt(np.vecdot(matrix, matrix, dtype=np.result_type(matrix, np.float32)))
    extreme = np.flatnonzero((lengths < 1e-15) | (lengths == np.inf))
    lengths[extreme] = np.linalg.norm(matrix[extreme].astype(np.float64), axis=1)
    return lengths


def unit_rows(matrix: NDArray[np.floating]) -> NDArray[np.floating]:
    """A copy with each row at length 1. A zero row stays zero."""
    lengths = row_lengths(matrix)
    return matrix / np.where(lengths, lengths, 1)[:, None]


def cosines_with(
    matrix: NDArray[np.floating], vector: NDArray[np.floating], of_zeros: float = 0.0
) -> NDArray[np.floating]:
    """Each row's cosine with `vector`. A row of zeros gets `of_zeros`."""
    lengths = row_lengths(matrix)
    cosines = matrix @ unit_rows(vector[None])[0].astype(lengths.dtype)
    with np.errstate(invalid="ignore", divide="ignore"):
        cosines /= lengths
    cosines[~(lengths > 0)] = of_zeros
    return cosines


def nearest_rows(
    matrix: NDArray[np.float32], asked: NDArray[np.integer], count: int, threads: int
) -> Nearest:
    """For each asked row, the `count` others nearest by cosine, or as many as there are."""
    units = unit_rows(matrix)
    zeros = np.flatnonzero(~units.any(axis=1))
    shape = len(asked), max(min(count, len(units) - len(zeros) - 1), 0)
    found = Nearest(np.empty(shape, np.int64), np.empty(shape, np.float32))
    step = int(np.clip(_COSINES_AT_ONCE // max(len(units), 1), *_ROWS_AT_ONCE))

    def search(first: int) -> None:
        some = asked[first : first + step]
        block = units[some] @ units.T
        block[np.arange(len(some)), some] = block[:, zeros] = -np.inf
        for place, cosines in enumerate(block, first):
            found.rows[place] = best = best_places(cosines, shape[1])
            found.cosines[place] = cosines[best]

    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        list(pool.map(search, range(0, len(asked), step)))
    return found
