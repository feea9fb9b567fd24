"""The shared words that moved most between two sets of vectors.

These are leads. Only documents can show what chance would do: see verdicts.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.alignment import Floats, Moves, Space, moves
from wordlab.comparison.shared_words import share_words
from wordlab.errors import WordlabError
from wordlab.vectors.loading import AnyVectors, as_vectors
from wordlab.vectors.words import WordVectors

STRATUM_WORDS = 250
LEAST_SPREAD = 0.01  # of distances, so that rounding between like files is no change
# Where distances hardly vary, a small one would count as much as a new meaning, so each stratum's
# spread is drawn this far towards that of the common words.
SPREAD_POOLING = 0.25
# Each doubling of rank holds twice the words, and so twice the chances of a fluke.
RARE_FROM_RANK = 10_000
RARITY_COST = 1.5
NEIGHBOURS = 5
MOST_WITH_NEIGHBOURS = 1000

NO_FREQUENCIES = (
    "both sides list their words in alphabetical order, so rare words cannot be told from common "
    "ones, and may lead the list by chance"
)


@dataclass(frozen=True)
class WordChange:
    word: str
    change: float  # its move, in standard deviations above that of words of like frequency
    distance: float  # 1 - cosine, between the sides
    seed_distance: float | None  # the same between the runs of one side, if there are several
    changed: None  # vectors alone give no verdict
    neighbours_a: list[str]
    neighbours_b: list[str]


@dataclass(frozen=True)
class Leads:
    shared: int
    changed: None
    median_distance: float
    by_frequency: bool  # false if neither side's order tells which words are rare
    words: list[WordChange]  # most changed first


def compare_sources(
    a: AnyVectors | Sequence[AnyVectors], b: AnyVectors | Sequence[AnyVectors], count: int | None
) -> Leads:
    """As `compare_runs`, for sides that may be paths, gensim's vectors, or lists of them."""
    if count is not None and not (isinstance(count, int | np.integer) and count > 0):
        raise WordlabError(f"count: {count!r} is not a whole number above 0, or None for all")
    sides: list[Any] = [side if isinstance(side, list | tuple) else [side] for side in (a, b)]
    if not all(sides):
        raise WordlabError("a side of the comparison is an empty list")
    name_a, name_b = (
        str(side[0]) if isinstance(side[0], str | PathLike) else name
        for side, name in zip(sides, "ab", strict=True)
    )
    runs_a, runs_b = ([*map(as_vectors, side)] for side in sides)
    return compare_runs(runs_a, runs_b, count, (name_a, name_b))


def compare_runs(
    a: Sequence[WordVectors],
    b: Sequence[WordVectors],
    count: int | None = 30,
    names: tuple[str, str] = ("A", "B"),
) -> Leads:
    """Each side is one corpus, trained with one seed or several. `names` are for messages."""
    shared = share_words(a, b, names)
    spaces_a = [*map(Space, a, shared.rows_a)]
    spaces_b = [*map(Space, b, shared.rows_b)]
    pairs = [(spaces_a[n % len(a)], spaces_b[n % len(b)]) for n in range(max(len(a), len(b)))]
    between, rivals = _mean_moves(pairs)
    change, common = _above_like_words(between), slice(len(rivals))
    # A word that is near to nothing on the other side has a vague vector, and moves by chance.
    change[common] = _above_like_words(between[common] * np.sqrt(rivals.clip(0)))
    if shared.by_frequency:
        ranks = np.maximum(np.arange(len(change)), RARE_FROM_RANK)
        change -= RARITY_COST * np.log(ranks / RARE_FROM_RANK)
    repeats = [*pairwise(spaces_a), *pairwise(spaces_b)]
    within = _mean_moves(repeats).distances if repeats else None

    listed = np.argsort(-change, kind="stable")[:count]
    near_a, near_b = (
        _nearest_words(side, rows[listed[:MOST_WITH_NEIGHBOURS]])
        + [[] for _ in listed[MOST_WITH_NEIGHBOURS:]]
        for side, rows in ((a[0], shared.rows_a[0]), (b[0], shared.rows_b[0]))
    )
    words = [
        WordChange(
            word=a[0].words[shared.rows_a[0][place]],
            change=float(change[place]),
            distance=float(between[place]),
            seed_distance=None if within is None else float(within[place]),
            changed=None,
            neighbours_a=in_a,
            neighbours_b=in_b,
        )
        for place, in_a, in_b in zip(listed.tolist(), near_a, near_b, strict=True)
    ]
    typical = float(np.median(between))
    return Leads(len(change), None, typical, shared.by_frequency, words)


def _mean_moves(pairs: list[tuple[Space, Space]]) -> Moves:
    return Moves(*(np.mean(each, axis=0) for each in zip(*starmap(moves, pairs), strict=True)))


def _nearest_words(vectors: WordVectors, rows: NDArray[np.int64]) -> list[list[str]]:
    nearest = vectors.all_neighbours(NEIGHBOURS, rows=rows).rows
    return [[vectors.words[row] for row in own] for own in nearest.tolist()]


def _above_like_words(distance: Floats) -> NDArray[np.float64]:
    """A z-score among words of like rank, by medians, which the changed words hardly move."""
    places = np.arange(len(distance))
    strata = np.array_split(places, max(len(places) // STRATUM_WORDS, 1))
    middles = [(stratum[0] + stratum[-1]) / 2 for stratum in strata]

    def running_median(values: NDArray[np.floating]) -> NDArray[np.float64]:
        return np.interp(places, middles, [np.median(values[stratum]) for stratum in strata])

    excess = distance - running_median(distance)
    spread = 1.4826 * running_median(abs(excess))  # for normal noise, its standard deviation
    spread = np.maximum(spread, LEAST_SPREAD)
    spread *= (np.median(spread[:RARE_FROM_RANK]) / spread) ** SPREAD_POOLING
    return excess / spread
