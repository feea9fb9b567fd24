"""Kernels that count whole rows of X: find a word's occurrences, then add up its neighbours.

Weights are summed as integers, so a count depends on no order of addition.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.cooccurrence.records import CLASSES, DIAGONALS
from wordlab.kernels.jit import inline, kernel
from wordlab.kernels.simd import prefetch
from wordlab.vocabulary.encoded import ARTICLE_END

type Longs = NDArray[np.int64]

# Divides exactly by every distance up to 16, and by the others to float32's precision.
UNIT = 720720 * 1024
_AHEAD = 8


class Occurrences(NamedTuple):
    """Word first + k occurs at places[starts[k]:starts[k + 1]]. A lone word needs no list."""

    first: int
    starts: Longs
    places: Longs


class Tally(NamedTuple):
    weights: Longs  # by distance
    sums: Longs  # by neighbour; zero between rows
    met: NDArray[np.int32]  # the neighbours whose sums are not zero


class RecordBuffer(NamedTuple):
    records: NDArray[np.void]
    tiles: NDArray[np.uint16]


def distance_weights(window: int) -> Longs:
    return np.array([0, *(round(UNIT / distance) for distance in range(1, window + 1))], np.int64)


@kernel
def find_occurrences(tokens: NDArray[np.int32], first: int, cursors: Longs, places: Longs) -> None:
    words = np.uint32(len(cursors))
    for place in range(len(tokens)):
        k = np.uint32(tokens[place] - first)
        if k < words:
            places[cursors[k]] = place
            cursors[k] += 1


@kernel
def count_rows(
    tokens: NDArray[np.int32],
    occurrences: Occurrences,
    word: int,
    tally: Tally,
    batch: RecordBuffer,
) -> tuple[int, int]:
    """Count X[i, :i + 1] from `word` on, while there is room. Return the next word and the size."""
    first, starts, places = occurrences
    size = 0
    while word < first + len(starts) - 1:
        met = 0
        if len(starts) == 2:
            for place in range(len(tokens)):
                if tokens[place] == word:
                    met = _add_neighbours(tokens, place, tally, met)
        else:
            for i in range(starts[word - first], starts[word - first + 1]):
                coming = places[min(i + _AHEAD, len(places) - 1)]
                prefetch(tokens, coming - 8)
                prefetch(tokens, coming + 8)
                met = _add_neighbours(tokens, places[i], tally, met)
        size = _emit_row(word, tally, met, batch, size)
        word += 1
        if size + 2 * (word + 1) > len(batch.records):
            break
    return word, size


@inline
def _add_neighbours(tokens: NDArray[np.int32], place: int, tally: Tally, met: int) -> int:
    # A rarer neighbour counts the pair in its own row. Here all of them share one unread cell.
    rarer = tokens[place] + 1
    for step, room in ((-1, place), (1, len(tokens) - 1 - place)):
        for distance in range(1, min(room + 1, len(tally.weights))):
            neighbour = tokens[np.uint64(place + step * distance)]
            if neighbour == ARTICLE_END:
                break
            cell = np.uint32(min(neighbour, rarer))
            tally.met[np.uint32(met)] = cell
            met += tally.sums[cell] == 0
            tally.sums[cell] += tally.weights[distance]
    return met


@inline
def _emit_row(word: int, tally: Tally, met: int, batch: RecordBuffer, size: int) -> int:
    for neighbour in tally.met[:met]:
        count = tally.sums[neighbour] / UNIT
        tally.sums[neighbour] = 0
        if neighbour <= word:
            size = _emit(word, neighbour, count, batch, size)
        if neighbour < word:
            size = _emit(neighbour, word, count, batch, size)
    return size


@inline
def _emit(row: int, column: int, count: float, batch: RecordBuffer, size: int) -> int:
    """Write the cell, and keep it if its diagonal is a stored one."""
    classes = np.uint32(CLASSES)
    diagonal = np.uint32(column + row * (CLASSES - 1)) % classes
    record = batch.records[size]
    record["row"], record["column"] = np.uint32(row) // classes, np.uint32(column) // classes
    record["count"] = count
    batch.tiles[size] = diagonal * classes + np.uint32(row) % classes
    return size + int(diagonal < DIAGONALS)


@kernel
def deal(batch: RecordBuffer, size: int, tile_starts: Longs, dealt: NDArray[np.void]) -> None:
    """Group the records by tile. `tile_starts` comes in as zeros, one more than the tiles."""
    for tile in batch.tiles[:size]:
        tile_starts[tile] += 1
    for tile in range(1, len(tile_starts)):
        tile_starts[tile] += tile_starts[tile - 1]
    for i in range(size):
        tile_starts[batch.tiles[i]] -= 1
        dealt[tile_starts[batch.tiles[i]]] = batch.records[i]
