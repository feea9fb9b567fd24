"""The compiled form of `search.scan_block`, for large vocabularies. Its results are the same.

For most questions no word of a block beats the best scores so far, which one pass with no
branch shows.
"""

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.alignment import aligned_zeros
from wordlab.kernels.jit import inline, kernel
from wordlab.kernels.simd import WIDTH, Vector, load, registers, store, total, where_less

_STRIP = 4  # independent maxima, so that none waits for another
_ONE = np.float32(1)


@inline
def _larger(best: Vector, new: Vector) -> Vector:
    return where_less(best, new, new, best)  # NaN is passed over


@inline
def _winners(
    offsets: NDArray[np.float32],
    ratios: NDArray[np.float32],
    c: NDArray[np.float32],
    to_add: float,
    to_mul: float,
) -> Vector:
    """Not zero at place i if a word i, i + WIDTH, i + 2 WIDTH or so on beats either score."""
    sums, products = registers(to_add, _STRIP), registers(to_mul, _STRIP)
    first = 0
    while first < len(c):
        for k in range(_STRIP):
            at = first + k * WIDTH
            sums[k] = _larger(sums[k], load(offsets, at) + load(c, at))
            products[k] = _larger(products[k], load(ratios, at) * (load(c, at) + _ONE))
        first += _STRIP * WIDTH
    for k in range(1, _STRIP):
        sums[0], products[0] = _larger(sums[0], sums[k]), _larger(products[0], products[k])
    return where_less(to_add, sums[0], _ONE, where_less(to_mul, products[0], _ONE, 0.0))


@inline
def _beats(score: float, row: int, other_score: float, other_row: int) -> bool:
    """A tie goes to the earlier row."""
    return score > other_score or (score == other_score and row < other_row)


@inline
def _insert(scores: NDArray[np.float32], rows: NDArray[np.int64], score: float, row: int) -> None:
    place = len(scores) - 1
    if _beats(score, row, scores[place], rows[place]):
        while place > 0 and _beats(score, row, scores[place - 1], rows[place - 1]):
            scores[place], rows[place] = scores[place - 1], rows[place - 1]
            place -= 1
        scores[place], rows[place] = score, row


@kernel
def _scan(
    cosines: NDArray[np.float32],
    start: int,
    questions: NDArray[np.int64],
    added: tuple[NDArray[np.float32], NDArray[np.int64]],
    multiplied: tuple[NDArray[np.float32], NDArray[np.int64]],
    epsilon: float,
    scratch: NDArray[np.float32],
) -> None:
    offsets, ratios, winners = scratch[0], scratch[1], scratch[2]
    last_a = last_b = -1
    for question in range(len(questions)):
        # Questions come sorted, so b - a and b / a are computed once for each pair.
        if questions[question, 0] != last_a or questions[question, 1] != last_b:
            last_a, last_b = questions[question, 0], questions[question, 1]
            a, b = cosines[last_a], cosines[last_b]
            for word in range(len(a)):
                offsets[word] = b[word] - a[word]
                ratios[word] = (b[word] + _ONE) / (a[word] + _ONE + epsilon)
        c = cosines[questions[question, 2]]
        sums, products = added[0][question], multiplied[0][question]
        found = _winners(offsets, ratios, c, sums[-1], products[-1])
        if not total(found):
            continue
        store(winners, 0, found)
        for place in range(WIDTH):
            if winners[place]:
                for word in range(place, len(c), WIDTH):
                    _insert(sums, added[1][question], offsets[word] + c[word], start + word)
                    product = ratios[word] * (c[word] + _ONE)
                    _insert(products, multiplied[1][question], product, start + word)


def scan_block(
    cosines: NDArray[np.float32],
    start: int,
    questions: NDArray[np.int64],
    added: tuple[NDArray[np.float32], NDArray[np.int64]],
    multiplied: tuple[NDArray[np.float32], NDArray[np.int64]],
    epsilon: np.float32,
) -> None:
    assert cosines.shape[1] % (_STRIP * WIDTH) == 0
    scratch = aligned_zeros(3, cosines.shape[1])
    _scan(cosines, start, questions, tuple(added), tuple(multiplied), epsilon, scratch)
