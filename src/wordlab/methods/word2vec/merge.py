"""Bringing the lanes' changes to shared rows into the model, at the end of a round."""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.jit import inline
from wordlab.kernels.padded_rows import Floats, Indices, Longs, padded_rows, prefetch_row
from wordlab.kernels.simd import (
    WIDTH,
    Pointer,
    address,
    fma,
    load,
    registers,
    rolled,
    splat,
    store,
    total,
)
from wordlab.methods.word2vec.lanes import LANES, PAGE, Lanes, row_of
from wordlab.methods.word2vec.recipe import Recipe

_NONE = -1


class Copies(NamedTuple):
    """Each shared row's slots, as a linked list."""

    boldness: np.float32
    most_shares: Floats  # [row]
    bounds: Longs  # ranges of pages, a task each
    scratch: Floats  # a row for each task
    latest: Indices  # [row]: the head of its list
    earlier: Indices  # [slot]: the next in that list
    touched: Indices  # the distinct rows of each range of pages


def make_copies(lanes: Lanes, recipe: Recipe) -> Copies:
    return Copies(
        boldness=np.float32(recipe.boldness),
        most_shares=recipe.most_shares,
        bounds=recipe.merge_bounds,
        scratch=padded_rows(len(recipe.merge_bounds), lanes.stride),
        latest=np.full(lanes.model_rows, _NONE, np.int32),
        earlier=np.zeros(len(lanes.rows), np.int32),
        touched=np.zeros(len(lanes.shared) * PAGE + len(recipe.merge_bounds), np.int32),
    )


@inline
def merge_pages(lanes: Lanes, copies: Copies, task: int, strip: int) -> None:
    first, stop = copies.bounds[task], copies.bounds[task + 1]
    stride = lanes.stride
    latest, earlier, touched = copies.latest, copies.earlier, copies.touched[first * PAGE + task :]
    count = 0
    for lane in range(LANES):
        for slot in range(lanes.first_slots[lane, first], lanes.first_slots[lane, stop]):
            row = np.uint32(lanes.rows[np.uint32(slot)])
            before = earlier[np.uint32(slot)] = latest[row]
            latest[row] = slot
            prefetch_row(row_of(lanes, lanes.model_rows + slot), stride, strip)
            touched[np.uint32(count)] = row
            count += before == _NONE

    for i in range(count):
        prefetch_row(row_of(lanes, touched[min(i + 4, count - 1)]), stride, strip, True)
        _merge_row(lanes, copies, touched[i], address(copies.scratch[task], 0), strip)
        latest[touched[i]] = _NONE


@inline
def _merge_row(lanes: Lanes, copies: Copies, index: int, merged: Pointer, strip: int) -> None:
    """row += min(most share, boldness * sum |d|^2 / |sum d|^2) * sum d, over the lanes' changes d.

    Orthogonal changes add up, and equal ones count little more than once: a plain sum would
    repeat one correction to a frequent word in every lane, and diverge.
    """
    stride = lanes.stride
    row, head = row_of(lanes, index), copies.latest[index]
    squares, squared_sums = splat(0.0), splat(0.0)
    column = 0
    while column < stride:
        change_sums, before = registers(0.0, strip), registers(0.0, strip)
        for k in range(strip):
            before[k] = load(row, column + k * WIDTH)
        slot = head
        while slot != _NONE:
            copy, square = row_of(lanes, lanes.model_rows + slot), splat(0.0)
            for k in range(strip):
                change = load(copy, column + k * WIDTH) - before[k]
                square = fma(change, change, square)
                change_sums[k] = change_sums[k] + change
            squares = squares + square
            slot = rolled(copies.earlier[np.uint32(slot)])
        for k in range(strip):
            squared_sums = fma(change_sums[k], change_sums[k], squared_sums)
            store(merged, column + k * WIDTH, change_sums[k])
        column += strip * WIDTH
    apart, together = total(squares) * copies.boldness, total(squared_sums)
    scale = min(apart / max(together, np.float32(1e-30)), copies.most_shares[index])
    column = 0
    while column < stride:
        for k in range(strip):
            at = column + k * WIDTH
            store(row, at, fma(scale, load(merged, at), load(row, at)))
        column += strip * WIDTH
