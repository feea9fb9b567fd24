"""What spelling says about vectors: guesses for unknown words, and a blend for known ones.

In both, a character n-gram stands for the unit vectors of the words that hold it.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordlab.vectors.ngrams import Holders, Ngrams

type Floats = NDArray[np.float32]

GUESS_SIZES = 3, 10
GUESS_EXPONENT = 0.4  # an n-gram's weight is its holders to minus this, so stems outweigh endings
GUESS_HOLDERS = 50  # only the first, which in most files are the commonest, make an n-gram's mean

BLEND_WEIGHT = 0.6  # for the rarest words
BLEND_COUNT = 50  # a word seen far more often than this has little to gain from its spelling
EVIDENCE_RANGE = 0.07, 0.14  # from no trust to full; English words have about 0.3, random IDs 0

_GUESSES_AT_ONCE = 8192
_DOUBT = 10.0  # so that a few words that agree by chance are no evidence
_DIGIT = re.compile(r"\d")


class Guesser:
    """Vectors for unknown words, from the known words that share their n-grams."""

    def __init__(self, words: Sequence[str], matrix: Floats) -> None:
        self._matrix, self._ngrams = matrix, Ngrams(words, *GUESS_SIZES)

    def guess(self, unknown: Sequence[str]) -> Floats:
        """A row of length 1 for each word, or of zeros if no known word shares an n-gram."""
        guesses = np.zeros((len(unknown), self._matrix.shape[1]), np.float32)
        for first in range(0, len(unknown), _GUESSES_AT_ONCE):
            some = slice(first, first + _GUESSES_AT_ONCE)
            guesses[some] = self._sum_ngrams(unknown[some])
        return to_unit_length(guesses)

    def _sum_ngrams(self, unknown: Sequence[str]) -> Floats:
        asking = Ngrams(unknown, *GUESS_SIZES).holders()
        known = self._ngrams.holders(among=asking.ngrams)
        taken = np.minimum(known.counts, GUESS_HOLDERS)
        within = np.arange(len(known.rows)) - known.starts[:-1].repeat(known.counts)
        rows, places = np.unique(known.rows[within < GUESS_HOLDERS], return_inverse=True)
        means = _sum_groups(to_unit_length(self._matrix[rows].astype(np.float32)), places, taken)
        means *= (known.counts**-GUESS_EXPONENT / taken)[:, None]

        asking = asking.only(np.isin(asking.ngrams, known.ngrams, assume_unique=True))
        by_word = np.arange(len(means)).repeat(asking.counts)[asking.rows.argsort(kind="stable")]
        return _sum_groups(means, by_word, np.bincount(asking.rows, minlength=len(unknown)))


def blend(
    words: Sequence[str], matrix: Floats, counts: NDArray[np.int64], min_n: int, max_n: int
) -> Floats:
    """Unit vectors, moved towards words that are spelled alike, as far as spelling earns it."""
    from wordlab.vectors.spelling_kernel import add_other_holders

    # Apart, so that `user17` neither borrows the trust that `users` earns nor spoils it.
    numbered = np.array([_DIGIT.search(word) is not None for word in words], bool)
    shared = Ngrams(words, min_n, max_n, apart=numbered).shared()
    units = to_unit_length(np.array(matrix, np.float32, order="C"))
    sums = np.zeros((len(units), 2, units.shape[1]), np.float32)
    for holders in shared:
        add_other_holders(holders.starts, holders.rows, units, np.empty_like(units[0]), sums)
    spelled, general = to_unit_length(sums[:, 0]), to_unit_length(sums[:, 1])

    # All of `user17`, `user18` and `user93` look alike, which is no reason to join the first two.
    # So spelling is credited only with what it adds to the commonest n-grams' prediction.
    evidence = _pooled(_partial_cosines(units, spelled, given=general), shared)
    weights = np.interp(evidence, EVIDENCE_RANGE, (0, BLEND_WEIGHT))
    weights *= np.sqrt(BLEND_COUNT / (BLEND_COUNT + counts))
    spelled *= weights.astype(np.float32)[:, None]
    units += spelled
    return to_unit_length(units)


def to_unit_length(rows: Floats) -> Floats:
    """In place. A zero row stays zero."""
    lengths = np.sqrt(_dots(rows, rows))
    rows /= np.where(lengths == 0, 1, lengths)[:, None]
    return rows


def _sum_groups(rows: Floats, members: NDArray[np.int64], sizes: NDArray[np.int64]) -> Floats:
    """For short runs of `members`. SciPy would take longer to import than a guess takes."""
    order = np.argsort(-sizes, kind="stable")
    starts = (sizes.cumsum() - sizes)[order]
    sums = np.zeros((len(sizes), rows.shape[1]), np.float32)
    for place in range(sizes.max(initial=0)):
        longer = np.count_nonzero(sizes > place)
        sums[:longer] += rows[members[starts[:longer] + place]]
    return sums[order.argsort()]


def _pooled(values: Floats, shared: list[Holders]) -> NDArray[np.float64]:
    """For each word, the mean over all that share its n-grams, since its own value may be luck."""
    total, weight = np.zeros(len(values)), np.full(len(values), _DOUBT)
    for holders in shared:
        sizes = holders.counts
        roots, sums = np.sqrt(sizes), np.add.reduceat(values[holders.rows], holders.starts[:-1])
        np.add.at(total, holders.rows, (sums / roots).repeat(sizes))
        np.add.at(weight, holders.rows, roots.repeat(sizes))
    return total / weight


def _partial_cosines(left: Floats, right: Floats, given: Floats) -> Floats:
    """Between unit rows, each without its part along `given`. A short remainder counts less."""
    along_left, along_right = _dots(left, given), _dots(right, given)
    remainders = np.maximum(1 - along_left**2, 0.05) * np.maximum(1 - along_right**2, 0.05)
    partial = (_dots(left, right) - along_left * along_right) / np.sqrt(remainders)
    return partial.astype(np.float32, copy=False)


def _dots(left: Floats, right: Floats) -> Floats:
    return np.einsum("ij,ij->i", left, right)
