"""How far each word moves between two sets of vectors, once they are turned to fit each other."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.vectors.nearest import unit_rows
from wordlab.vectors.words import WordVectors

type Floats = NDArray[np.float32]

# The fit is made on the commonest words, whose vectors are the surest.
MOST_ANCHORS = 10_000
# With fewer anchors than this to a dimension, a rotation could fit any change away.
ANCHORS_PER_DIMENSION = 4
# The search for rivals takes time in proportion to both.
MOST_RIVALS, MOST_WITH_RIVALS = 4_000, 25_000
_ROWS_AT_ONCE = 1000


class Space:
    """One run's shared words as unit vectors about the anchors' mean, made a block at a time."""

    def __init__(self, vectors: WordVectors, rows: NDArray[np.int64]) -> None:
        self._vectors, self._rows = vectors, rows
        self._mean = vectors.units(rows[:MOST_ANCHORS]).mean(axis=0)
        self.anchors = self[:MOST_ANCHORS]
        self.axes = np.eye(vectors.dimensions, dtype=np.float32)
        if (room := len(self.anchors) // ANCHORS_PER_DIMENSION) < vectors.dimensions:
            self.axes = np.linalg.svd(self.anchors, full_matrices=False)[2][:room].T

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, words: slice) -> Floats:
        return unit_rows(self._vectors.units(self._rows[words]) - self._mean)


class Moves(NamedTuple):
    """How the words fare between two sets of vectors."""

    distances: Floats  # 1 - the cosine of each word's two vectors
    # For the first MOST_WITH_RIVALS words: the cosine of the nearest other common word on the
    # other side, as the mean of both ways. It tells how near the word could have stayed.
    rivals: Floats


def moves(a: Space, b: Space) -> Moves:
    """After orthogonal Procrustes.

    With U S V' the SVD of A'B over the anchors, AU and BV are as close as rotations can bring
    them. Of unequal dimensions, that keeps the directions of the wider side that fit best.
    """
    u, _, v = np.linalg.svd(a.axes.T @ (a.anchors.T @ b.anchors) @ b.axes, full_matrices=False)
    turn_a, turn_b = a.axes @ u, b.axes @ v.T

    def aligned(words: slice) -> tuple[Floats, Floats]:
        return unit_rows(a[words] @ turn_a), unit_rows(b[words] @ turn_b)

    common_a, common_b = aligned(slice(MOST_RIVALS))
    cosines, rivals = [], []
    for start in range(0, len(a), _ROWS_AT_ONCE):
        x, y = aligned(slice(start, start + _ROWS_AT_ONCE))
        cosines.append(np.einsum("ij,ij->i", x, y))
        if start < MOST_WITH_RIVALS:
            rivals.append((_best_other(x, common_b, start) + _best_other(y, common_a, start)) / 2)
    return Moves(np.clip(1 - np.concatenate(cosines), 0, 2), np.concatenate(rivals))


def _best_other(block: Floats, common: Floats, start: int) -> Floats:
    """`block` holds the words from `start` on, and `common` those from the first."""
    cosines = block @ common.T
    np.fill_diagonal(cosines[:, start:], 0)
    return cosines.max(axis=1)
