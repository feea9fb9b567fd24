"""Tables of millions of strings, held as one text with a string on each line."""

from collections.abc import Iterator
from heapq import nsmallest

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.sampling import line_bounds

SLICE_BYTES = 1 << 20


def slices(table: bytes) -> Iterator[bytes]:
    """Whole lines, few enough at a time to become Python objects."""
    start = 0
    while start < len(table):
        end = table.find(b"\n", start + SLICE_BYTES) + 1 or len(table)
        yield table[start:end]
        start = end


def each_string(table: bytes) -> Iterator[str]:
    for lines in slices(table):
        yield from lines.decode().split("\n")[:-1]


def select(table: bytes, wanted: NDArray[np.bool_]) -> bytes:
    """The lines for which `wanted` is true."""
    return np.frombuffer(table, np.uint8)[wanted.repeat(np.diff(line_bounds(table)))].tobytes()


def lines_at(table: bytes, ids: NDArray[np.integer]) -> list[bytes]:
    """These lines, without their ends."""
    bounds = line_bounds(table)
    spans = zip(bounds[ids].tolist(), bounds[ids + 1].tolist(), strict=True)
    return [table[start : end - 1] for start, end in spans]


def count_bytes(table: bytes, wanted: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each line, how many of its bytes have a value for which `wanted` is true."""
    flags = wanted.tobytes()
    return np.concatenate(
        [
            np.add.reduceat(
                np.frombuffer(lines.translate(flags), bool), line_bounds(lines)[:-1], dtype=np.int32
            )
            for lines in slices(table)
        ]
    )


def commonest(table: bytes, counts: NDArray[np.int64], most: int) -> list[tuple[str, int]]:
    """The lines with the highest counts above zero. Ties go in the order of their bytes."""
    least = np.partition(counts, -most)[-most] if len(counts) > most else 0
    ids = np.flatnonzero(counts >= max(least, 1))
    ranked = nsmallest(most, zip((-counts[ids]).tolist(), lines_at(table, ids), strict=True))
    return [(line.decode(), -count) for count, line in ranked]
