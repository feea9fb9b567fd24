"""The words that two sets of vectors share, ordered by how much text stands behind them."""

from collections.abc import Sequence
from itertools import repeat
from operator import lt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.errors import WordlabError
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.folding import fold

FEWEST_SHARED = 50
LEAST_SHARE = 0.05  # of the smaller vocabulary

type Rows = NDArray[np.int64]


class Shared(NamedTuple):
    """Common words come first. A word is as rare as it is on the side where it is rarer."""

    rows_a: list[Rows]  # for each run, the row of each shared word
    rows_b: list[Rows]
    by_frequency: bool  # false if both sides are in alphabetical order, which tells nothing


def share_words(
    a: Sequence[WordVectors], b: Sequence[WordVectors], names: tuple[str, str]
) -> Shared:
    """The words that have a vector other than zero in every run of both sides."""
    in_a, in_b = np.arange(len(a[0])), _rows_in(a[0], b[0])
    in_a, in_b = in_a[in_b >= 0], in_b[in_b >= 0]
    runs = [*a, *b]
    rows = [_rows_in(a[0], run)[in_a] for run in a] + [_rows_in(b[0], run)[in_b] for run in b]
    usable = np.all(
        [(own >= 0) & (run.lengths[own] > 0) for run, own in zip(runs, rows, strict=True)], axis=0
    )
    rows = [own[usable] for own in rows]
    _refuse_too_few(len(rows[0]), a[0], b[0], names)

    # Vector files hold no counts, but trainers write the commonest words first.
    sides = [(a[0], rows[0]), (b[0], rows[len(a)])]
    ranks = [own.argsort().argsort() for side, own in sides if not _is_alphabetical(side.words)]
    order = np.argsort(np.max(ranks or [rows[0]], axis=0), kind="stable")
    rows = [own[order] for own in rows]
    return Shared(rows[: len(a)], rows[len(a) :], bool(ranks))


def _rows_in(own: WordVectors, other: WordVectors) -> Rows:
    """For each word of `own`, its row in `other`, or -1.

    Where only one side has capitals, its first spelling of a word stands for that word.
    """
    if own is other or own.words == other.words:
        return np.arange(len(own))
    if _has_capitals(own) != _has_capitals(other):
        own, other = _lower_cased(own), _lower_cased(other)
    rows = np.fromiter(map(other.rows.get, own.words, repeat(-1)), np.int64, len(own))
    is_first = np.zeros(len(own), bool)
    is_first[np.fromiter(own.rows.values(), np.int64)] = True
    return np.where(is_first, rows, -1)


def _has_capitals(vectors: WordVectors) -> bool:
    """More than the few that marks such as <UNK> bring."""
    some = vectors.words[:10_000]
    return sum(word != fold(word) for word in some) > len(some) / 100


def _lower_cased(vectors: WordVectors) -> WordVectors:
    return WordVectors([fold(word) for word in vectors.words], vectors.matrix)


def _is_alphabetical(words: list[str]) -> bool:
    """Judged by words far apart, since trainers sort the words of equal count."""
    some = words[:: len(words) // 50 + 1]
    rises = (sum(map(lt, each, each[1:])) for each in (some, [fold(word) for word in some]))
    return max(rises) >= 0.95 * (len(some) - 1)


def _refuse_too_few(count: int, a: WordVectors, b: WordVectors, names: tuple[str, str]) -> None:
    needed = max(FEWEST_SHARED, round(LEAST_SHARE * min(len(a), len(b))))
    if count < needed:
        starts = "; ".join(
            f"{name} begins with {', '.join(repr(word[:30]) for word in side.words[:3])}"
            for name, side in zip(names, (a, b), strict=True)
        )
        raise WordlabError(
            f"{names[0]} and {names[1]} share only {count:,} of their {len(a):,} and {len(b):,} "
            f"words, and a comparison needs {needed:,}; give vectors of one language and token "
            f"rule ({starts})"
        )
