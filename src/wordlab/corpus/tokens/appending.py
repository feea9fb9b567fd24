"""Writing a long stream of arrays to one file, with several threads."""

import mmap
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.workers import Workers

# Linux caches a file in the pieces that it was written in, and maps a piece whole. With large
# ones, the scattered reads of one training step would bring the whole text into memory.
_BYTES_IN_A_WRITE = 1 << 16

type Bytes = NDArray[np.uint8]


def append_all(file: IO[bytes], arrays: Iterable[NDArray[Any]], workers: Workers) -> None:
    """Most of the time goes to finding pages, which `write` does for one thread at a time."""
    pieces = (array.view(np.uint8) for array in arrays if len(array))
    for piece in pieces:
        for start in range(0, len(piece), _BYTES_IN_A_WRITE):
            file.write(piece[start : start + _BYTES_IN_A_WRITE].data)
        on_disk = file.name is not None and file.readable()
        if on_disk and workers.threads > 1 and hasattr(os, "posix_fallocate"):
            file.flush()
            _map_all(file.fileno(), file.tell(), pieces, workers)


def _map_all(descriptor: int, end: int, pieces: Iterable[Bytes], workers: Workers) -> None:
    def placed(start: int) -> Iterator[tuple[int, Bytes]]:
        for piece in pieces:
            # A full disk is an error here. Inside a map, it would kill the process.
            os.posix_fallocate(descriptor, start, len(piece))
            yield start, piece
            start += len(piece)

    def copy(place: tuple[int, Bytes]) -> None:
        start, piece = place
        before = start % mmap.ALLOCATIONGRANULARITY
        with mmap.mmap(descriptor, before + len(piece), offset=start - before) as pages:
            pages.madvise(mmap.MADV_RANDOM)  # keeps the pieces small
            np.frombuffer(pages, np.uint8)[before:] = piece

    for _ in workers.each(copy, placed(end)):
        pass
