"""A model's result on each item of an exam, and how much each unit of the exam sways its score.

A unit is what the exam could as well have had another of: a word pair of an analogy, or an
article. `shifts` are those of the jackknife, which leaves out one unit at a time. They are scaled
so that their squares sum to the score's variance, and two models' shifts may be subtracted.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordlab.score.outcomes import Outcome

type Places = NDArray[np.integer]

_MOST_BLOCKS = 100


@dataclass(frozen=True)
class RightOrWrong:
    outcomes: NDArray[np.int8]
    units: NDArray[np.int32]  # a row for each item, with the units that it rests on
    strata: NDArray[np.int32]  # the mix of these is the exam's design, and not chance

    def __len__(self) -> int:
        return len(self.outcomes)

    def score(self, places: Places) -> float | None:
        return 100 * float(np.mean(self.outcomes[places] == Outcome.RIGHT))

    def coverage(self, places: Places) -> float:
        return 100 * float(np.mean(self.outcomes[places] != Outcome.UNKNOWN_WORD))

    def unit_sizes(self, places: Places) -> Places:
        return np.unique(self.units[places], return_counts=True)[1]

    def shifts(self, places: Places) -> NDArray[np.float64]:
        right = self.outcomes[places] == Outcome.RIGHT
        _, strata, sizes = np.unique(self.strata[places], return_inverse=True, return_counts=True)
        residuals = right - (np.bincount(strata, right) / sizes)[strata]
        # A cell holds the items of one unit in one stratum.
        keys = self.units[places].astype(np.int64) * len(sizes) + strata[:, None]
        cells, cell_of, held = np.unique(keys.ravel(), return_inverse=True, return_counts=True)
        units, stratum = np.divmod(cells, len(sizes))
        sums = np.bincount(cell_of, residuals.repeat(keys.shape[1]))
        moves = sums / np.maximum(sizes[stratum] - held, 1) * sizes[stratum] / len(right)
        moves *= np.sqrt(1 - 1 / np.bincount(stratum))[stratum]
        return 100 * np.bincount(np.unique(units, return_inverse=True)[1], moves).astype(float)


@dataclass(frozen=True)
class Ranked:
    """The score is Spearman's correlation over all pairs, times 100."""

    cosines: NDArray[np.float64]
    ratings: NDArray[np.float64]
    known: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.known)

    def score(self, places: Places) -> float | None:
        found = spearman(self.cosines[places], self.ratings[places])
        return None if found is None else 100 * found

    def coverage(self, places: Places) -> float:
        return 100 * float(np.mean(self.known[places]))

    def unit_sizes(self, places: Places) -> Places:
        return np.ones(len(places), int)

    def shifts(self, places: Places) -> NDArray[np.float64]:
        """Many pairs are dealt at random into blocks, and a block is left out at a time."""
        count = min(len(places), _MOST_BLOCKS)
        blocks = np.random.default_rng(0).permutation(len(places)) % count
        x, y = (_levels(values[places]) for values in (self.cosines, self.ratings))
        rest = (blocks != block for block in range(count))
        scores = np.array([pearson(_ranks(x[kept]), _ranks(y[kept])) or 0.0 for kept in rest])
        return 100 * (scores.mean() - scores) * np.sqrt(1 - 1 / count)


type Marks = RightOrWrong | Ranked


def spearman(x: NDArray[np.float64], y: NDArray[np.float64]) -> float | None:
    """SciPy has this, but takes longer to import than scoring takes."""
    return pearson(_ranks(_levels(x)), _ranks(_levels(y)))


def pearson(x: NDArray[np.float64], y: NDArray[np.float64]) -> float | None:
    if len(x) < 3 or x.min() == x.max() or y.min() == y.max():
        return None
    x, y = x - x.mean(), y - y.mean()
    return float(np.clip(x @ y / np.sqrt((x @ x) * (y @ y)), -1, 1))


def _levels(values: NDArray[np.float64]) -> Places:
    return np.unique(values, return_inverse=True)[1]


def _ranks(levels: Places) -> NDArray[np.float64]:
    """Ties share their mean rank."""
    ties = np.bincount(levels)
    return (ties.cumsum() - ties / 2)[levels]
