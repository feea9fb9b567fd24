"""Writing a long stream of arrays to a file that will be mapped."""

from collections.abc import Iterable
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

# Linux caches a file in the pieces that it was written in, and maps a piece whole. With large
# ones, the scattered reads of one training step would bring the whole text into memory.
_BYTES_IN_A_WRITE = 1 << 16


def append_all(file: IO[bytes], arrays: Iterable[NDArray[Any]]) -> None:
    for array in arrays:
        piece = array.view(np.uint8)
        for start in range(0, len(piece), _BYTES_IN_A_WRITE):
            file.write(piece[start : start + _BYTES_IN_A_WRITE].data)
