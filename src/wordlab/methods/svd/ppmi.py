"""The PPMI matrix, which is never stored: its products are computed from the records.

M[i, j] = max(0, log(X[i, j] / (X[i] * P[j]))), where X[i] is a row's sum, and P is those sums to
the power `context_exponent`, scaled to add up to 1.

Dense matrices have the shape (CLASSES, places, columns), so that a tile's rows lie together.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wordlab.cooccurrence.records import CLASSES, DIAGONALS, Records
from wordlab.kernels.jit import kernel
from wordlab.kernels.padded_rows import Floats
from wordlab.kernels.threads import Team

type Places = NDArray[np.uint16]


class Ppmi:
    def __init__(self, records: Records, context_exponent: float, budget: int, team: Team) -> None:
        """`budget` is the bytes of records that may be mapped at once."""
        self._records, self._budget = records, budget // team.threads
        self._starts = records.tile_starts.tolist()
        self.places = math.ceil(records.index["words"] / CLASSES)
        sums = np.array(list(team.map(self._row_sums, range(CLASSES))))
        smoothed = np.where(sums > 0, sums**context_exponent, 0)
        self._word_logs, self._context_logs = (
            np.log(np.where(sums > 0, values, 1)).astype(np.float32)
            for values in (sums, smoothed / smoothed.sum())
        )

    def multiply(self, own: int, dense: Floats, product: Floats, transposed: bool) -> None:
        """Write the rows of one class of M @ dense, or of its transpose @ dense, into `product`."""
        near_logs, far_logs = self._word_logs, self._context_logs
        if transposed:
            near_logs, far_logs = far_logs, near_logs
        rows = product[own]
        rows[:] = 0
        for other, near, far, counts in self._tiles(own):
            logs = np.log(counts)
            _add_tile(near, far, logs, near_logs[own], far_logs[other], dense[other], rows)

    def _row_sums(self, own: int) -> NDArray[np.float64]:
        sums = np.zeros(self.places)
        for _, near, _, counts in self._tiles(own):
            sums += np.bincount(near, counts, self.places)
        return sums

    def _tiles(self, own: int) -> Iterator[tuple[int, Places, Places, Floats]]:
        """The cells of a class's rows, by the class of their columns."""
        mapped, touched = self._records.mapped(), 0
        for other in range(CLASSES):
            ahead = (other - own) % CLASSES
            stored = ahead < DIAGONALS
            number = ahead * CLASSES + own if stored else (CLASSES - ahead) * CLASSES + other
            if touched > self._budget:
                mapped, touched = self._records.mapped(), 0
            tile = mapped[self._starts[number] : self._starts[number + 1]]
            touched += tile.nbytes
            if len(tile):
                near, far = ("row", "column") if stored else ("column", "row")
                yield other, tile[near], tile[far], tile["count"]


@kernel
def _add_tile(
    near: Places,
    far: Places,
    logs: Floats,
    near_logs: Floats,
    far_logs: Floats,
    dense: Floats,
    product: Floats,
) -> None:
    """product[i] += max(0, log X[i, j] - near_logs[i] - far_logs[j]) * dense[j], for each cell."""
    for cell in range(len(logs)):
        i, j = near[cell], far[cell]
        information = logs[cell] - near_logs[i] - far_logs[j]
        if information > 0:
            for column in range(dense.shape[1]):
                product[i, column] += information * dense[j, column]
