"""Keeping the lanes of a round apart.

Each lane marks the rows that it needs in a bitmap. A row that one lane alone needs is trained
where it stands. Of any other, each lane trains a copy. A lane's copies stand in row order, so a
row's slot is the number of copies before it, and a range of rows is a range of slots.

Rows are fetched and copied in the order of their first use, just ahead of it, so that the wait
for memory is spent on training.
"""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.arguments import Fixed
from wordlab.kernels.jit import inline
from wordlab.kernels.padded_rows import Floats, Indices, Longs, padded_rows, prefetch_row
from wordlab.kernels.simd import WIDTH, Pointer, address, count_bits, load, rolled, store

LANES = 16
PAGE = 64  # rows to a word of the bitmap

AHEAD = 24  # rows between a prefetch and its use


class Lanes(NamedTuple):
    matrix: Floats  # the model's rows, then an equal share of slots for each lane
    stride: int
    model_rows: int
    marks: Longs  # [lane, page]: rows needed
    shared: Longs  # [page]: rows that several lanes need
    first_slots: Indices  # [lane, page]: the slot of the page's first copy
    rows: Indices  # [slot]: the row that it copies
    needed: Indices  # [lane]: its rows, in the order of their first use
    copies: Indices  # [lane]: those of them that it copies, and where to
    copied: Indices  # [lane, i]: how many of its first i rows it copies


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
        needed=np.zeros((LANES, most + AHEAD + WIDTH), np.int32),
        copies=np.zeros((LANES, most + AHEAD + WIDTH, 2), np.int32),
        copied=np.zeros((LANES, most + AHEAD + WIDTH), np.int32),
    )


@inline
def end_of_slots(lanes: Lanes, lane: int) -> int:
    """The row of the matrix after the lane's share."""
    return lanes.model_rows + (lane + 1) * (len(lanes.rows) // LANES)


@inline
def need(marks: Longs, needed: Indices, count: int, row: int) -> int:
    """Mark a row, and list it if it is new. Return the length of the list."""
    page, bit = np.uint32(row >> 6), 1 << (row & 63)
    needed[np.uint32(count)] = row
    is_new = marks[page] & bit == 0
    marks[page] |= bit
    return count + is_new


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
def give_slots(lanes: Lanes, lane: int, count: int) -> None:
    """Decide where the lane trains each of its `count` rows."""
    marks, first_slots = lanes.marks[lane], lanes.first_slots[lane]
    slot = lane * (len(lanes.rows) // LANES)
    for page in range(len(marks)):
        first_slots[page] = slot
        slot += count_bits(marks[page] & lanes.shared[page])
    first_slots[len(marks)] = slot
    needed, copies = lanes.needed[lane], lanes.copies[lane]
    copied = 0
    for i in range(count):
        home = home_of(lanes, lane, needed[i])
        copies[np.uint32(copied), 0], copies[np.uint32(copied), 1] = needed[i], home
        copied += home != needed[i]
        lanes.copied[lane, i + 1] = copied


@inline
def home_of(lanes: Lanes, lane: int, row: int) -> int:
    """The row of the matrix in which this lane trains this row of the model."""
    page, bit = np.uint32(row >> 6), 1 << (row & 63)
    copied = lanes.marks[lane, page] & lanes.shared[page]
    copy = lanes.model_rows + lanes.first_slots[lane, page] + count_bits(copied & (bit - 1))
    is_copied = -np.int64(copied & bit != 0)  # a mask, since a branch here is a coin toss
    return row + (is_copied & (copy - row))


@inline
def bring_rows(lanes: Lanes, lane: int, done: int, stop: int, strip: int) -> int:
    """Make the lane's first `stop` rows ready, of which `done` are. Return how many are now."""
    stride = lanes.stride
    needed, copies = address(lanes.needed[lane], 0), address(lanes.copies[lane], 0)
    i, copies_stop = lanes.copied[lane, np.uint32(done)], lanes.copied[lane, np.uint32(stop)]
    while i < copies_stop:
        prefetch_row(row_of(lanes, copies[2 * (i + AHEAD // 2) + 1]), stride, strip, True)
        row, copy = copies[2 * i], copies[2 * i + 1]
        lanes.rows[np.uint32(copy - lanes.model_rows)] = row
        source, sink, column = row_of(lanes, row), row_of(lanes, copy), 0
        while column < stride:
            for k in range(strip):
                store(sink, column + k * WIDTH, load(source, column + k * WIDTH))
            column += strip * WIDTH
        i = rolled(i + 1)
    while done < stop:
        prefetch_row(row_of(lanes, needed[done + AHEAD]), stride, strip)
        done = rolled(done + 1)
    return done


@inline
def row_of(lanes: Lanes, row: int) -> Pointer:
    return address(lanes.matrix, row * lanes.stride)
