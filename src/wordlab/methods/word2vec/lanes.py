"""Keeping the lanes of a round apart.

Each lane marks the rows that it needs in a bitmap. A row that one lane alone needs is trained
where it stands. Of any other, each lane trains a copy. A lane's copies stand in row order, so a
row's slot is the number of copies before it, and a range of rows is a range of slots.
"""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.arguments import Fixed
from wordlab.kernels.jit import inline
from wordlab.kernels.padded_rows import Floats, Indices, Longs, padded_rows
from wordlab.kernels.simd import Pointer, address, count_bits, rolled
from wordlab.methods.word2vec.fetching import AHEAD

LANES = 16
PAGE = 64  # rows to a word of the bitmap


class Lanes(NamedTuple):
    matrix: Floats  # the model's rows, then an equal share of slots for each lane
    stride: int
    model_rows: int
    marks: Longs  # [lane, page]: rows needed
    shared: Longs  # [page]: rows that several lanes need
    first_slots: Indices  # [lane, page]: the slot of the page's first copy
    rows: Indices  # [slot]: the row that it copies
    moves: Indices  # [lane]: pairs of a row and where it is trained, in the order of first use


class Homes(NamedTuple):
    """One lane's part of `Lanes`, from which the place of any of its rows follows."""

    marks: Pointer
    first_slots: Pointer
    model_rows: int


def make_lanes(model_rows: int, rows_per_lane: int, spare_rows: int, vector_size: int) -> Lanes:
    """Each lane's share of slots ends with `spare_rows` for its own use."""
    pages, most = -(-model_rows // PAGE), min(rows_per_lane, model_rows)
    slots = LANES * (most + spare_rows)
    matrix = padded_rows(model_rows + slots, vector_size)
    return Lanes(
        matrix=matrix,
        stride=Fixed(matrix.shape[1]),
        model_rows=model_rows,
        marks=np.zeros((LANES, pages), np.int64),
        shared=np.zeros(pages, np.int64),
        first_slots=np.zeros((LANES, pages + 1), np.int32),
        rows=np.zeros(slots, np.int32),
        moves=np.zeros((LANES, 2 * (most + AHEAD + 1)), np.int32),
    )


@inline
def end_of_slots(lanes: Lanes, lane: int) -> int:
    """The row of the matrix after the lane's share."""
    return lanes.model_rows + (lane + 1) * (len(lanes.rows) // LANES)


@inline
def need(marks: Pointer, moves: Pointer, count: int, row: int) -> int:
    """Mark a row, and list it if it is new. Return the length of the list."""
    moves[2 * count], before, bit = row, marks[row >> 6], 1 << (row & 63)
    marks[row >> 6] = before | bit
    return count + (before & bit == 0)


@inline
def find_shared_rows(lanes: Lanes, first: int, stop: int) -> None:
    """Once all lanes have marked their rows, fill in this range of pages of `shared`."""
    for page in range(first, stop):
        once = twice = 0
        for lane in range(LANES):
            bits = lanes.marks[lane, np.uint32(page)]
            twice |= once & bits
            once |= bits
        lanes.shared[np.uint32(page)] = twice


@inline
def give_slots(lanes: Lanes, lane: int, count: int) -> Homes:
    """Decide where the lane trains each of its `count` rows. Only its copies stay marked."""
    marks, first_slots = address(lanes.marks[lane], 0), address(lanes.first_slots[lane], 0)
    share = len(lanes.rows) // LANES
    slot = lane * share
    for page in range(len(lanes.shared)):
        first_slots[page] = slot
        marks[page] &= lanes.shared[page]
        slot += count_bits(marks[page])
    first_slots[len(lanes.shared)] = slot

    homes, moves = Homes(marks, first_slots, lanes.model_rows), address(lanes.moves[lane], 0)
    rows, unread = address(lanes.rows, -lanes.model_rows), end_of_slots(lanes, lane) - 1
    for i in range(count):
        row = moves[2 * i]
        home = moves[2 * i + 1] = home_of(homes, row)
        rows[home + (rolled(-(home == row)) & (unread - home))] = row
    return homes


@inline
def home_of(homes: Homes, row: int) -> int:
    """The row of the matrix in which a lane trains this row of the model."""
    copied, place = homes.marks[row >> 6], row & 63
    copy = homes.model_rows + homes.first_slots[row >> 6] + count_bits(copied & ((1 << place) - 1))
    return row + (rolled(-(copied >> place & 1)) & (copy - row))  # a branch here is a coin toss


@inline
def row_of(lanes: Lanes, row: int) -> Pointer:
    return address(lanes.matrix, row * lanes.stride)
