"""Which neighbours come back when a model is trained again with another seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.errors import WordlabError
from wordlab.vectors.ranking import best_places
from wordlab.vectors.words import WordVectors

NEIGHBOURS = 5
BANDS = 8
WORDS_PER_BAND = 60
TRUSTED_SHARE = 0.5
_COSINES_AT_ONCE = 1 << 23


class Recurring(NamedTuple):
    word: str
    cosine: float  # in the first run
    runs: int  # that have it among as many nearest words, the first included


class Band(NamedTuple):
    least_count: int
    most_count: int
    words: int  # in the band, of which at most WORDS_PER_BAND were tried
    share: float  # of a word's neighbours in one run that another run has too, from 0 to 1


@dataclass(frozen=True)
class Stability:
    bands: list[Band]  # rarest first

    @property
    def trusted_from(self) -> int | None:
        """The count from which at least half of the neighbours recur, or None if there is none."""
        for place, band in enumerate(self.bands):
            commoner = fmean(one.share for one in self.bands[place:])
            if min(band.share, commoner) >= TRUSTED_SHARE:
                return band.least_count
        return None


def recurring_neighbours(
    runs: Sequence[WordVectors], word: str, count: int = NEIGHBOURS
) -> list[Recurring]:
    """The first run's neighbours of a word that it knows, nearest first."""
    others = [dict(run.neighbours(word, count)) for run in runs[1:] if word in run]
    return [
        Recurring(near, cosine, 1 + sum(near in other for other in others))
        for near, cosine in runs[0].neighbours(word, count)
    ]


def stability_by_count(
    runs: Sequence[WordVectors], counts: NDArray[np.integer], count: int = NEIGHBOURS
) -> Stability:
    """`runs` have one vocabulary, and `counts` says how often each of its words was seen."""
    if len(runs) < 2 or len(counts) != len(runs[0]) or any(r.words != runs[0].words for r in runs):
        raise WordlabError("stability needs two or more runs with the same words, and their counts")
    bands = _bands(counts)
    random = np.random.default_rng(0)
    tried = [random.permutation(band)[:WORDS_PER_BAND] for band in bands]
    lists = [nearest_words(run, np.concatenate(tried), count) for run in runs]
    shares = np.mean([[*map(_overlap, *pair)] for pair in combinations(lists, 2)], axis=0)
    by_band = np.split(shares, np.cumsum([len(rows) for rows in tried])[:-1])
    return Stability(
        [
            Band(int(counts[band].min()), int(counts[band].max()), len(band), float(own.mean()))
            for band, own in zip(bands, by_band, strict=True)
        ]
    )


def nearest_words(vectors: WordVectors, rows: NDArray[np.int64], count: int) -> list[list[str]]:
    """What `vectors.neighbours` gives for each of many rows, several times as fast."""
    zeros, found = np.flatnonzero(vectors.lengths == 0), []
    scales = (1 / np.where(vectors.lengths, vectors.lengths, 1)).astype(np.float32)
    step = _COSINES_AT_ONCE // len(vectors) + 16
    for some in np.split(rows, range(step, len(rows), step)):
        for row, cosines in zip(some, vectors.units(some) @ vectors.matrix.T, strict=True):
            cosines *= scales
            cosines[row] = cosines[zeros] = -np.inf
            found.append([vectors.words[near] for near in best_places(cosines, count)])
    return found


def _bands(counts: NDArray[np.integer]) -> list[NDArray[np.int64]]:
    """Rows by count, in steps of one factor. The last step is open, and is never a thin one."""
    top = np.sort(counts)[-min(WORDS_PER_BAND, len(counts))]
    edges = np.unique(np.geomspace(max(int(counts.min()), 1), max(int(top), 1), BANDS).round())
    bands = [(counts >= low) & (counts < high) for low, high in pairwise([0, *edges[1:], np.inf])]
    return [np.flatnonzero(band) for band in bands if band.any()]


def _overlap(one: list[str], other: list[str]) -> float:
    return len(set(one) & set(other)) / max(len(one), 1)
