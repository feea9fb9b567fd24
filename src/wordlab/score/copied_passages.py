"""Finding the passages of held-out text that a model may have trained on, as a copy elsewhere."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PASSAGE_WORDS = 8  # that stand in the same order in both texts; a power of two

_MULTIPLIER = 0x9E3779B97F4A7C15


class NumberedText(NamedTuple):
    """Each batch has whole articles as places in `words`, with -1 between them."""

    words: Sequence[str]
    batches: Iterable[NDArray[np.int32]]


def copied_places(
    words: Sequence[str], ids: NDArray[np.int32], articles: NDArray[np.int32], trained: NumberedText
) -> NDArray[np.bool_]:
    """Which of `ids` are copies of the trained text, or of an earlier article among them.

    They are numbered as in a NumberedText, and `articles` has the number of each one's article.
    An article is a copy as a whole if another has the very same words, or if most of it is copied.
    """
    # Each word gets a random code. All that the exam lacks share one, and -1 finds the code 0.
    *drawn, other = np.random.default_rng(0).integers(1, 2**63, len(words) + 1).tolist()
    code_of = dict(zip(words, drawn, strict=True))
    own = np.array([*drawn, 0], np.uint64)[ids]
    words_ahead = np.convolve(ids >= 0, np.ones(PASSAGE_WORDS), "valid")
    passages = np.flatnonzero(words_ahead == PASSAGE_WORDS)
    starts = np.concatenate([passages, _article_starts(own)])
    if not len(starts):
        return np.zeros(len(ids), bool)
    hashes = np.concatenate([_passage_hashes(own)[passages], _article_hashes(own)])
    distinct, firsts, numbers = np.unique(hashes, return_index=True, return_inverse=True)

    seen = np.zeros(len(distinct), bool)
    codes = np.array([*(code_of.get(word, other) for word in trained.words), 0], np.uint64)
    for batch in trained.batches:
        text = codes[batch]
        theirs = np.sort(np.concatenate([_passage_hashes(text), _article_hashes(text)]))
        places = distinct[:-1].searchsorted(theirs)
        seen[places[distinct[places] == theirs]] = True
    found = seen[numbers] | (articles[starts[firsts]][numbers] != articles[starts])

    passage_found, article_found = np.split(found, [len(passages)])
    copied = np.zeros(len(ids), bool)
    for offset in range(PASSAGE_WORDS):
        copied[passages[passage_found] + offset] = True
    whole = 2 * np.bincount(articles, copied) > np.bincount(articles, ids >= 0)
    whole[articles[starts[len(passages) :][article_found]]] = True
    return (copied | whole[articles]) & (ids >= 0)


def _passage_hashes(codes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Of the PASSAGE_WORDS from each place on. Each step joins two runs into one twice as long."""
    length = 1
    while length < PASSAGE_WORDS:
        codes = codes[:-length] * np.uint64(pow(_MULTIPLIER, length, 2**64)) + codes[length:]
        length *= 2
    return codes


def _article_starts(codes: NDArray[np.uint64]) -> NDArray[np.int64]:
    return np.flatnonzero(np.diff(codes != 0, prepend=False))[::2]


def _article_hashes(codes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """In any order of its words. They find the copies of a text that is shorter than a passage."""
    return np.add.reduceat(codes, _article_starts(codes))
