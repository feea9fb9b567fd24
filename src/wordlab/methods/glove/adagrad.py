"""The arithmetic of GloVe, a tile of records at a time.

A record costs f(X) (w.c + b + b' - ln X)^2 / 2, with f(X) = min(1, (X / x_max)^exponent). AdaGrad
keeps one sum for a vector, of the mean square of rate * gradient, and one for a bias, whose
gradient takes no rate. The WIDTH records of a batch take their gradients from the same values,
so a bias's sum already includes the step that it scales: repeats in a batch would else overshoot.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.cooccurrence.records import CLASSES
from wordlab.kernels.jit import inline, kernel
from wordlab.kernels.padded_rows import Floats, prefetch_row
from wordlab.kernels.simd import (
    WIDTH,
    Pointer,
    address,
    fma,
    load,
    places,
    prefetch,
    registers,
    rolled,
    splat,
    sqrt,
    store,
    sums,
    total,
    where_less,
)
from wordlab.kernels.threads import Board, finish_task, take_task
from wordlab.kernels.vector_math import exp, log

BIAS, BIAS_SUM, VECTOR_SUM = range(3)
SCALARS = 4
# A step that would overshoot is shortened, but no more than this: a wild rate should be an error.
MOST_DAMPING = 4.0

type Sides = tuple[Floats, Floats]  # the rows of a tile, and its columns

# Where things stand in scratch, for a batch of WIDTH records. Each place has one meaning, and
# all but the first three are there twice: for the records' words, then for their contexts.
_COUNT = 0  # X
_BIAS_SUM_GAIN = _COUNT + WIDTH  # the same for both sides
_PRODUCTS = _BIAS_SUM_GAIN + WIDTH  # a register for each record: w * c, not yet summed
_SQUARES = _PRODUCTS + WIDTH * WIDTH  # likewise w * w, then c * c
_BIAS = _SQUARES + 2 * WIDTH * WIDTH
_BIAS_SUM = _BIAS + 2 * WIDTH
_VECTOR_SUM = _BIAS_SUM + 2 * WIDTH
_BIAS_STEP = _VECTOR_SUM + 2 * WIDTH
_VECTOR_STEP = _BIAS_STEP + 2 * WIDTH  # times the other side's vector
_VECTOR_SUM_GAIN = _VECTOR_STEP + 2 * WIDTH
SCRATCH_FLOATS = _VECTOR_SUM_GAIN + 2 * WIDTH


class Parameters(NamedTuple):
    """Indexed by [side * CLASSES + class, place], with side 0 for words and 1 for contexts."""

    vectors: Floats
    scalars: Floats


class Formula(NamedTuple):
    rate: float
    log_x_max: float
    exponent: float
    vector_size: int
    stride: int
    strip: int


class Diagonals(NamedTuple):
    """Diagonals in training order, and room for the cost of each of their tiles."""

    diagonals: NDArray[np.int64]
    costs: NDArray[np.float64]


@kernel
def train_diagonals(
    board: Board,
    model: Parameters,
    records: NDArray[np.void],
    tile_starts: NDArray[np.int64],
    formula: Formula,
    schedule: Diagonals,
    scratch: Floats,
) -> None:
    while True:
        turn, _, first_class = take_task(board)
        if turn < 0:
            return
        # The cost treats words and contexts alike, so a transposed tile only swaps the sides.
        diagonal = schedule.diagonals[turn]
        side, diagonal = int(diagonal < 0), abs(diagonal)
        rows = side * CLASSES + first_class
        columns = (1 - side) * CLASSES + (first_class + diagonal) % CLASSES
        tile = diagonal * CLASSES + first_class
        schedule.costs[turn * CLASSES + first_class] = _train_tile(
            records[tile_starts[tile] : tile_starts[tile + 1]],
            (model.vectors[rows], model.vectors[columns]),
            (model.scalars[rows], model.scalars[columns]),
            formula,
            address(scratch[first_class], 0),
        )
        finish_task(board)


@inline
def _train_tile(
    records: NDArray[np.void], vectors: Sides, scalars: Sides, formula: Formula, scratch: Pointer
) -> float:
    """Each batch takes three passes: measure its records, work out their steps, take those."""
    cost, stride, last = 0.0, formula.stride, len(records) - 1
    for start in range(0, len(records), WIDTH):
        size = min(WIDTH, len(records) - start)
        # Each pass fetches one side of the next batch, which spreads the memory traffic.
        i = 0
        while i < WIDTH:
            coming = records[np.uint64(min(start + WIDTH + i, last))]
            prefetch_row(_rows(vectors, formula.stride, coming)[0], stride, formula.strip)
            _measure(
                records[np.uint64(min(start + i, last))], vectors, scalars, formula, scratch, i
            )
            i = rolled(i + 1)
        cost += _work_out_steps(scratch, size, formula)
        i = 0
        while i < size:
            coming = records[np.uint64(min(start + WIDTH + i, last))]
            prefetch_row(_rows(vectors, formula.stride, coming)[1], stride, formula.strip)
            for own in _rows(scalars, SCALARS, coming):
                prefetch(own, 0)
            _step(records[np.uint64(start + i)], vectors, scalars, formula, scratch, i)
            i = rolled(i + 1)
    return cost


@inline
def _rows(sides: Sides, width: int, record: np.void) -> tuple[Pointer, Pointer]:
    return address(sides[0], record["row"] * width), address(sides[1], record["column"] * width)


@inline
def _measure(
    record: np.void, vectors: Sides, scalars: Sides, formula: Formula, scratch: Pointer, i: int
) -> None:
    """Note what the steps of record i depend on: its products, count, biases and sums."""
    word, context = _rows(vectors, formula.stride, record)
    product = word_square = context_square = splat(0.0)
    column = 0
    while column < formula.stride:
        for k in range(formula.strip):
            w, c = load(word, column + k * WIDTH), load(context, column + k * WIDTH)
            product = fma(w, c, product)
            word_square, context_square = fma(w, w, word_square), fma(c, c, context_square)
        column += formula.strip * WIDTH
    store(scratch, _PRODUCTS + i * WIDTH, product)
    store(scratch, _SQUARES + i * WIDTH, word_square)
    store(scratch, _SQUARES + (WIDTH + i) * WIDTH, context_square)
    scratch[_COUNT + i] = record["count"]
    for side in range(2):
        own, at = _rows(scalars, SCALARS, record)[side], side * WIDTH + i
        scratch[_BIAS + at] = own[BIAS]
        scratch[_BIAS_SUM + at] = own[BIAS_SUM]
        scratch[_VECTOR_SUM + at] = own[VECTOR_SUM]


@inline
def _work_out_steps(scratch: Pointer, size: int, formula: Formula) -> float:
    """From what was measured, fill in the steps and the gains of the sums. Return the cost."""
    log_count = log(load(scratch, _COUNT))
    weight = exp(
        where_less(log_count, formula.log_x_max, log_count - formula.log_x_max, 0.0)
        * formula.exponent
    )
    biases = load(scratch, _BIAS) + load(scratch, _BIAS + WIDTH)
    shortfall = log_count - biases - sums(address(scratch, _PRODUCTS))
    # Minus the cost's slope in w.c, or zero past the batch's last record.
    descent = where_less(places(), np.float32(size), weight * shortfall, 0.0)
    square = descent * descent
    store(scratch, _BIAS_SUM_GAIN, square)

    rates = registers(0.0, 2)
    reach = splat(0.0)  # the share of its error that a record's steps would remove
    for side in range(2):
        at = side * WIDTH
        store(scratch, _BIAS_STEP + at, descent / sqrt(load(scratch, _BIAS_SUM + at) + square))
        other_square = sums(address(scratch, _SQUARES + (1 - side) * WIDTH * WIDTH))
        rates[side] = formula.rate / sqrt(load(scratch, _VECTOR_SUM + at))
        reach = fma(rates[side] * weight, other_square, reach)
        gain = square * other_square * (formula.rate * formula.rate / formula.vector_size)
        store(scratch, _VECTOR_SUM_GAIN + at, gain)

    damping = where_less(reach, 1.0, 1.0, where_less(reach, MOST_DAMPING, reach, MOST_DAMPING))
    for side in range(2):
        store(scratch, _VECTOR_STEP + side * WIDTH, rates[side] * (descent / damping))
    return total(descent * shortfall) / 2


@inline
def _step(
    record: np.void, vectors: Sides, scalars: Sides, formula: Formula, scratch: Pointer, i: int
) -> None:
    """w += step * c and c += step * w, and likewise for the biases and the sums."""
    word, context = _rows(vectors, formula.stride, record)
    word_step = splat(scratch[_VECTOR_STEP + i])
    context_step = splat(scratch[_VECTOR_STEP + WIDTH + i])
    column = 0
    while column < formula.stride:
        for k in range(formula.strip):
            w, c = load(word, column + k * WIDTH), load(context, column + k * WIDTH)
            store(word, column + k * WIDTH, fma(word_step, c, w))
            store(context, column + k * WIDTH, fma(context_step, w, c))
        column += formula.strip * WIDTH
    for side in range(2):
        own, at = _rows(scalars, SCALARS, record)[side], side * WIDTH + i
        own[BIAS] += scratch[_BIAS_STEP + at]
        own[BIAS_SUM] += scratch[_BIAS_SUM_GAIN + i]
        own[VECTOR_SUM] += scratch[_VECTOR_SUM_GAIN + at]
