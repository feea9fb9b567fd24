"""Finding the best answers to many analogy questions at once.

An exam has few distinct words, so their cosines with a block of the vocabulary are computed once,
and a question's scores are then made of three of those rows.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.alignment import aligned_zeros
from wordlab.kernels.blas import one_blas_thread
from wordlab.vectors.words import WordVectors

TOP = 5
NO_ANSWER = -1
BLOCK_WORDS = 256
# With fewer scores than this to compare, NumPy is done sooner than Numba starts.
KERNEL_FROM_SCORES = 100_000_000
# gensim's 1e-6, doubled because these cosines are shifted to 0..2 and not to 0..1.
EPSILON = np.float32(2e-6)


class Best(NamedTuple):
    """For each question, the best rows of the vocabulary so far and their scores, best first."""

    scores: NDArray[np.float32]
    rows: NDArray[np.int64]

    @classmethod
    def empty(cls, questions: int, count: int) -> Best:
        shape = (questions, count)
        return cls(np.full(shape, -np.inf, np.float32), np.full(shape, NO_ANSWER, np.int64))


def best_answers(
    vectors: WordVectors, triples: NDArray[np.int64], threads: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For the rows (a, b, c) of each question: the TOP answers by 3CosAdd, and 3CosMul's one.

    A tie goes to the earlier row. Blocks do not depend on `threads`, so neither does the result.
    """
    asked, places = np.unique(triples, return_inverse=True)
    questions, original = np.unique(places.reshape(-1, 3), axis=0, return_inverse=True)
    asked_units = vectors.units(asked)
    asked_place = np.full(len(vectors), -1)
    asked_place[asked] = np.arange(len(asked))
    asked_place = asked_place[vectors.leaders]
    not_zero = vectors.lengths > 0
    scan = _choose_scan(len(questions) * len(vectors))

    def search(first_block: int) -> tuple[Best, Best]:
        added, multiplied = Best.empty(len(questions), TOP), Best.empty(len(questions), 1)
        cosines = aligned_zeros(len(asked), BLOCK_WORDS)
        for start in range(first_block * BLOCK_WORDS, len(vectors), threads * BLOCK_WORDS):
            block = slice(start, start + BLOCK_WORDS)
            usable = not_zero[block]
            np.matmul(asked_units, vectors.units(block).T, out=cosines[:, : len(usable)])
            # NaN never wins: it rules out zero vectors, and any spelling of a question's own words.
            cosines[:, len(usable) :] = cosines[:, np.flatnonzero(~usable)] = np.nan
            own = np.flatnonzero(asked_place[block] >= 0)
            cosines[asked_place[block][own], own] = np.nan
            scan(cosines, start, questions, added, multiplied)
        return added, multiplied

    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        added, multiplied = zip(*pool.map(search, range(threads)), strict=True)
    return _merge(added)[original], _merge(multiplied)[original, 0]


def scan_block(
    cosines: NDArray[np.float32],
    start: int,
    questions: NDArray[np.int64],
    added: Best,
    multiplied: Best,
) -> None:
    """3CosAdd is b - a + c. 3CosMul is b c / (a + epsilon), on cosines shifted to be positive."""
    for first in range(0, len(questions), 128):
        some = slice(first, first + 128)
        a, b, c = cosines[questions[some].T]
        _keep_best(b - a + c, start, added.scores[some], added.rows[some])
        products = (b + 1) / (a + 1 + EPSILON) * (c + 1)
        _keep_best(products, start, multiplied.scores[some], multiplied.rows[some])


def _keep_best(
    new: NDArray[np.float32], start: int, scores: NDArray[np.float32], rows: NDArray[np.int64]
) -> None:
    count, each = rows.shape[1], np.arange(len(rows))
    earlier_rows = rows.copy()
    candidates = np.fmax(np.hstack([scores, new]), -np.inf)
    for rank in range(count):
        best = candidates.argmax(axis=1)
        scores[:, rank] = candidates[each, best]
        row = np.where(best < count, earlier_rows[each, best % count], start + best - count)
        rows[:, rank] = np.where(scores[:, rank] > -np.inf, row, NO_ANSWER)
        candidates[each, best] = -np.inf


def _choose_scan(scores: int) -> Callable[..., None]:
    if scores < KERNEL_FROM_SCORES:
        return scan_block
    from wordlab.score import search_kernel

    return partial(search_kernel.scan_block, epsilon=EPSILON)


def _merge(parts: tuple[Best, ...]) -> NDArray[np.int64]:
    scores, rows = (np.hstack(arrays) for arrays in zip(*parts, strict=True))
    order = np.lexsort((rows, -scores))[:, : parts[0].rows.shape[1]]
    return np.take_along_axis(rows, order, axis=1)
