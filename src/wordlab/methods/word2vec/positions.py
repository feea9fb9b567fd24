"""Positional CBOW's windows: the mean of weight * word, with a row of weights for each position.

A block's windows overlap, so each word is fetched once for all the centres that see it, while
the weights of its positions slide through registers.
"""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.jit import inline
from wordlab.kernels.simd import (
    WIDTH,
    Pointer,
    address,
    fma,
    load,
    registers,
    rolled,
    splat,
    sqrt,
    store,
)
from wordlab.methods.word2vec.cbow import MEANS, STEPS, ZEROS
from wordlab.methods.word2vec.examples import Block, Examples, window_size
from wordlab.methods.word2vec.gradient_step import BATCH, Rule, row_at

WEIGHT_PERIOD = 2  # position weights learn from the first word of every second block,
WEIGHT_RATE = 0.375  # at this share of the rate


class Positions(NamedTuple):
    spare: int  # the first of the lane's spare rows
    weights: int  # the row of the centre's own position, with those of the others on each side
    by_distance: Pointer  # at d, from -(window + BATCH) on: the row that multiplies word t + d


@inline
def normalise(positions: Positions, window: int, rule: Rule) -> None:
    """Give each column of weights a mean square of 1. Left free, they grow until rows diverge."""
    rows = range(positions.weights - window, positions.weights + window + 1)
    for column in range(0, rule.stride, WIDTH):
        squares = splat(1e-12)  # keeps the padding at zero
        for row in rows:
            weight = load(row_at(rule, row, column), 0)
            squares = fma(weight, weight, squares)
        scale = sqrt(np.float32(2 * window) / squares)
        for row in rows:
            store(row_at(rule, row, column), 0, load(row_at(rule, row, column), 0) * scale)


@inline
def set_radius(positions: Positions, radius: int) -> None:
    """Past the radius, and at the centre itself, the weights are zero."""
    distance = -radius - BATCH
    while distance <= radius + BATCH:
        is_seen = (abs(distance) <= radius) & (distance != 0)
        positions.by_distance[distance] = (
            positions.weights + distance if is_seen else positions.spare + ZEROS
        )
        distance = rolled(distance + 1)


@inline
def gather_weighted(examples: Examples, block: Block, positions: Positions, rule: Rule) -> None:
    """Work out each centre's mean."""
    shares = registers(0.0, BATCH)
    for b in range(BATCH):
        t = min(block.first + b, block.stop - 1)
        shares[b] = splat(np.float32(1) / np.float32(window_size(block, t)))
    column = 0
    while column < rule.stride:
        means = registers(0.0, BATCH)
        _sweep(examples, block, positions, column, means, False, rule)
        for b in range(BATCH):
            store(row_at(rule, positions.spare + MEANS + b, column), 0, means[b] * shares[b])
        column = rolled(column + WIDTH)


@inline
def scatter_weighted(examples: Examples, block: Block, positions: Positions, rule: Rule) -> None:
    """word += weight * step, for each mean that it is in. As in gensim, the step is undivided."""
    column = 0
    while column < rule.stride:
        steps = registers(0.0, BATCH)
        for b in range(BATCH):
            spare = STEPS + b if block.first + b < block.stop else ZEROS
            steps[b] = load(row_at(rule, positions.spare + spare, column), 0)
        _sweep(examples, block, positions, column, steps, True, rule)
        column = rolled(column + WIDTH)


@inline
def _sweep(
    examples: Examples,
    block: Block,
    positions: Positions,
    column: int,
    centres: Pointer,
    to_words: bool,
    rule: Rule,
) -> None:
    """For each word and centre, centre += weight * word, or else word += weight * centre."""
    weights, distances = registers(0.0, BATCH), address(positions.by_distance, -block.first)
    for u in range(1 - BATCH, 0):
        _slide(weights, row_at(rule, distances[block.left + u], column))
    u = block.left
    while True:
        for _ in range(BATCH):  # written out, so that sliding only renames the registers
            _slide(weights, row_at(rule, distances[u], column))
            word = row_at(rule, examples.inputs[u], column)
            if to_words:
                even, odd = splat(0.0), splat(0.0)
                for b in range(BATCH):
                    even, odd = odd, fma(centres[b], weights[b], even)
                store(word, 0, load(word, 0) + (even + odd))
            else:
                for b in range(BATCH):
                    centres[b] = fma(load(word, 0), weights[b], centres[b])
            u += 1
            if u == block.right:
                return


@inline
def move_weights(examples: Examples, block: Block, positions: Positions, rule: Rule) -> None:
    """weight += WEIGHT_RATE * word * step, for the window of the block's first centre."""
    strip, t = rule.strip, block.first
    column = 0
    while column < rule.stride:
        step, steps = row_at(rule, positions.spare + STEPS, column), registers(0.0, strip)
        for k in range(strip):
            steps[k] = load(step, k * WIDTH) * WEIGHT_RATE
        i = block.left
        while i < min(t + block.radius, block.right - 1):
            u = i + (i >= t)
            word = row_at(rule, examples.inputs[u], column)
            weight = row_at(rule, positions.weights + u - t, column)
            for k in range(strip):
                moved = fma(steps[k], load(word, k * WIDTH), load(weight, k * WIDTH))
                store(weight, k * WIDTH, moved)
            i = rolled(i + 1)
        column += strip * WIDTH


@inline
def _slide(weights: Pointer, row: Pointer) -> None:
    """Go on to the next word: each centre sees it as the centre before saw the last."""
    weight = load(row, 0)
    for b in range(BATCH):
        weights[b], weight = weight, weights[b]
