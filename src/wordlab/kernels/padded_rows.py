"""Matrices laid out for the kernels: aligned, with rows padded to whole strips of registers."""

import math

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.alignment import LINE, aligned_zeros
from wordlab.kernels.arguments import Fixed
from wordlab.kernels.jit import inline
from wordlab.kernels.simd import WIDTH, Pointer, prefetch, prefetch_to_write

type Floats = NDArray[np.float32]
type Indices = NDArray[np.int32]
type Longs = NDArray[np.int64]

_LONGEST_STRIP = 13  # AVX2 has 16 registers, and the loops need three more


def even_length(count: int, most: int) -> int:
    """The length of the fewest equal pieces that cover `count`, none longer than `most`."""
    return Fixed(math.ceil(count / math.ceil(count / most)))


def strip_length(vector_size: int) -> int:
    return even_length(math.ceil(vector_size / WIDTH), _LONGEST_STRIP)


def padded_rows(rows: int, vector_size: int) -> Floats:
    """Zeros. The padding stays zero through training, so it changes no product."""
    strip = strip_length(vector_size) * WIDTH
    return aligned_zeros(rows, math.ceil(vector_size / strip) * strip)


def fill_uniform(rows: Floats, vector_size: int, bound: float, rng: np.random.Generator) -> None:
    """Fill unpadded columns from -bound to bound, in blocks so that no second matrix is needed."""
    for start in range(0, len(rows), 1024):
        block = rows[start : start + 1024, :vector_size]
        block[:] = (rng.random(block.shape, np.float32) - 0.5) * (2 * bound)


@inline
def prefetch_row(row: Pointer, stride: int, strip: int, to_write: bool = False) -> None:
    column = 0
    while column < stride:
        for line in range((strip * WIDTH + LINE - 1) // LINE):
            if to_write:
                prefetch_to_write(row, column + line * LINE)
            else:
                prefetch(row, column + line * LINE)
        column += strip * WIDTH
