"""The neighbours of many words."""

import numpy as np
from numpy.typing import NDArray

from wordlab.vectors.ranking import best_places
from wordlab.vectors.words import WordVectors

NEIGHBOURS = 5
_COSINES_AT_ONCE = 1 << 23


def nearest_words(vectors: WordVectors, rows: NDArray[np.int64], count: int) -> list[list[str]]:
    """What `vectors.neighbours` gives for each of many rows, several times as fast."""
    lengths = vectors.lengths
    zeros, found = np.flatnonzero(lengths == 0), []
    scales = (1 / np.where(lengths, lengths, 1)).astype(np.float32)
    step = _COSINES_AT_ONCE // len(vectors) + 16
    for some in np.split(rows, range(step, len(rows), step)):
        for row, cosines in zip(some, vectors.units(some) @ vectors.matrix.T, strict=True):
            cosines *= scales
            cosines[row] = cosines[zeros] = -np.inf
            found.append([vectors.words[near] for near in best_places(cosines, count)])
    return found
