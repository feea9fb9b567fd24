"""Bringing a lane's rows from memory, in the order of their first use and just ahead of it.

A row is fetched between two parts of a step, and not in a burst with others, so that the wait for
it is spent on training.
"""

from typing import NamedTuple

from wordlab.kernels.jit import inline
from wordlab.kernels.padded_rows import prefetch_row
from wordlab.kernels.simd import WIDTH, Pointer, address, load, prefetch, store

AHEAD = 12  # rows between a prefetch and the copy
LEAD = 24  # and at most, between the copy and its use

_DONE, _WANTED = range(2)


class Queue(NamedTuple):
    matrix: Pointer
    stride: int
    strip: int
    moves: Pointer  # pairs: a row of the model, and the row in which it is trained
    counts: Pointer  # of the moves that are done, and of those that are wanted soon


@inline
def fetch_one(queue: Queue) -> None:
    """A row that is trained in place is copied onto itself, which is quicker than a branch."""
    done, matrix, stride = queue.counts[_DONE], queue.matrix, queue.stride
    if done < queue.counts[_WANTED]:
        queue.counts[_DONE] = done + 1
        move = address(queue.moves, 2 * done)
        source, home = address(matrix, move[0] * stride), address(matrix, move[1] * stride)
        column = 0
        while column < stride:
            for k in range(queue.strip):
                store(home, column + k * WIDTH, load(source, column + k * WIDTH))
            column += queue.strip * WIDTH
        prefetch_row(address(matrix, move[2 * AHEAD + 1] * stride), stride, queue.strip, True)
        prefetch_row(address(matrix, move[2 * AHEAD] * stride), stride, queue.strip)
        prefetch(move, 2 * AHEAD + 64)


@inline
def fetch_first(queue: Queue, rows: int, of: int) -> None:
    """See that the first `rows` of the lane's are there, and let `fetch_one` bring a few more."""
    queue.counts[_WANTED] = min(rows + LEAD, of)
    while queue.counts[_DONE] < rows:
        fetch_one(queue)
