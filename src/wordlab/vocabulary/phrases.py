"""Collocations, as gensim's Phrases finds and joins them at its defaults.

The text is word ids, in batches of whole articles. Nothing joins across a negative id.
"""

from collections.abc import Callable, Iterable
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.strings import Ids
from wordlab.vocabulary.phrases_tally import Tally

DELIMITER = "_"
MIN_COUNT = 5
THRESHOLD = 10.0

Keys = NDArray[np.int64]  # a pair of ids, the first in the upper half

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_SLOTS_PER_PHRASE = 32


class Phrases:
    """Phrase k joins the words pairs[k], and has the id word_count + k."""

    def __init__(self, keys: Keys, word_count: int) -> None:
        self.pairs: Ids = np.column_stack(_halves(keys)).astype(np.int32)
        self._keys, self._word_count = keys, word_count
        self._sieve_bits = (_SIEVE_SLOTS_PER_PHRASE * len(keys) + 1).bit_length()
        self._sieve = np.zeros(1 << self._sieve_bits, bool)  # rules out most pairs without a search
        self._sieve[self._slots(keys)] = True

    def join(self, ids: Ids) -> Ids:
        """The same text, with one id for each phrase. Of two that overlap, the first wins."""
        keys = _pair_keys(ids)
        places = np.flatnonzero(self._sieve.take(self._slots(keys)))
        numbers = self._keys.searchsorted(keys[places])
        found = self._keys.take(numbers, mode="clip") == keys[places]
        places, numbers = places[found], numbers[found]
        taken = _every_other_of_each_run(places)
        joined = ids.copy()
        joined[places[taken]] = self._word_count + numbers[taken]
        return np.delete(joined, places[taken] + 1)

    def _slots(self, keys: Keys) -> NDArray[np.int64]:
        return (keys.view(np.uint64) * _MULTIPLIER >> (64 - self._sieve_bits)).view(np.int64)


def find_phrases(
    batches: Iterable[Ids], word_count: int, scratch: Callable[[], IO[bytes]] = TemporaryFile
) -> Phrases:
    """Two words are a phrase if (their count together - MIN_COUNT) / the product of their counts,
    times the number of distinct words and pairs, is above THRESHOLD.

    `batches` is read once. `scratch` opens a file for the counts that do not stay in memory.
    """
    word_counts = np.zeros(word_count, np.int64)
    frequent = [(np.empty(0, np.int64), np.empty(0, np.int64))]
    with scratch() as file:
        tally = Tally(file)
        for batch in batches:
            np.add.at(word_counts, batch[batch >= 0], 1)
            keys = _pair_keys(batch)
            tally.add(keys[keys >= 0])
        distinct = np.count_nonzero(word_counts)
        for keys, counts in tally.totals():
            distinct += len(keys)
            frequent.append((keys[counts > MIN_COUNT], counts[counts > MIN_COUNT]))

    def phrases_among(keys: Keys, counts: NDArray[np.int64]) -> Keys:
        first, second = (word_counts[ids].astype(float) for ids in _halves(keys))
        return keys[(counts - MIN_COUNT) / (first * second) * distinct > THRESHOLD]

    return Phrases(np.concatenate([phrases_among(*some) for some in frequent]), word_count)


def _pair_keys(ids: Ids) -> Keys:
    """Of each id and the next. A key is negative if either is."""
    wide = ids.astype(np.int64)
    return wide[:-1] << 32 | wide[1:]


def _halves(keys: Keys) -> tuple[Keys, Keys]:
    return keys >> 32, keys & 0xFFFFFFFF


def _every_other_of_each_run(places: NDArray[np.int64]) -> NDArray[np.bool_]:
    starts_run = np.diff(places, prepend=-2) > 1
    run_starts = np.maximum.accumulate(np.where(starts_run, places, 0))
    return (places - run_starts) % 2 == 0
