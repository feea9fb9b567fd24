"""Which words hold which character n-grams, found for a whole vocabulary at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LONGEST_WORD = 64  # characters; the rest of a longer word is not read
MAX_WORDS = 1 << 24  # later ones are not read either

type Hashes = NDArray[np.uint64]

_START, _END = 0x110000, 0x110001  # fastText's < and >, but past Unicode, so that no word has them
# Chinese, Japanese and Korean. Their words are short, so each character counts as three letters.
_SYLLABLES = [(0x3040, 0x9FFF), (0xAC00, 0xD7A3), (0x20000, 0x3FFFF)]
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# A row shares 64 bits with an n-gram's hash, so that one sort groups them.
_ROW_MASK = np.uint64(MAX_WORDS - 1)
_SIEVE_BITS = 20


class Holders(NamedTuple):
    """N-gram i is held by the words rows[starts[i] : starts[i + 1]], each named once."""

    ngrams: Hashes  # ascending
    starts: NDArray[np.int64]
    rows: NDArray[np.int32]

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def only(self, wanted: NDArray[np.bool_]) -> Holders:
        counts, places = self.counts, np.flatnonzero(wanted)
        starts = np.append(0, counts[places].cumsum())
        return Holders(self.ngrams[places], starts, self.rows[wanted.repeat(counts)])


class Ngrams:
    """Those of `min_n` to `max_n` characters, in words that have a mark at each end."""

    def __init__(
        self, words: Sequence[str], min_n: int, max_n: int, apart: NDArray[np.bool_] | None = None
    ) -> None:
        """Words that are marked in `apart` share n-grams only with each other."""
        self._sizes = range(min_n, max_n + 1)
        self._codes = _marked_characters(words[:MAX_WORDS])
        ends = np.flatnonzero(self._codes == _END) + 1
        lengths = np.diff(ends, prepend=0)
        self._rows = np.arange(len(ends), dtype=np.uint32).repeat(lengths)
        self._room = (ends.repeat(lengths) - np.arange(len(self._codes))).astype(np.uint8)
        self._shortest = np.full(len(self._codes), _MULTIPLIER)  # each place's first hash
        if apart is not None:
            self._shortest[apart[self._rows]] >>= 1
        for offset in range(min_n):
            following = self._codes[offset:]
            self._shortest[: len(following)] += following
            self._shortest *= _MULTIPLIER
        self._shortest_slots = _slots(self._shortest)

    def holders(self, among: Hashes | None = None) -> Holders:
        """Of every n-gram, or of those that another list's `holders` found."""
        if among is None:
            return _grouped(np.concatenate(list(self._keys())))
        sieve = np.zeros(1 << _SIEVE_BITS, bool)
        sieve[_slots(among)] = True
        holders = _grouped(np.concatenate(list(self._keys(sieve))))
        return holders.only(np.isin(holders.ngrams, among, assume_unique=True))

    def shared(self) -> list[Holders]:
        """Of the n-grams that several words hold: one length at a time, which saves memory."""
        return [holders.only(holders.counts > 1) for holders in map(_grouped, self._keys())]

    def _keys(self, sieve: NDArray[np.bool_] | None = None) -> Iterator[Hashes]:
        """For each length, the hash and row of each place where an n-gram starts.

        A sieve rules out most places at once, since a wanted n-gram's beginning is wanted too.
        """
        wanted = True if sieve is None else sieve.take(self._shortest_slots)
        places = np.flatnonzero(wanted & (self._room >= self._sizes.start))
        hashes = self._shortest[places]
        for size in self._sizes:
            if size > self._sizes.start:
                hashes += self._codes.take(places + (size - 1), mode="clip")
                hashes *= _MULTIPLIER
                wanted = True if sieve is None else sieve.take(_slots(hashes))
                kept = np.flatnonzero(wanted & (self._room[places] >= size))
                places, hashes = places[kept], hashes[kept]
            keys = hashes & ~_ROW_MASK
            keys |= self._rows[places]
            yield keys


def _grouped(keys: Hashes) -> Holders:
    keys.sort()
    keys = keys[_is_first(keys)]
    rows = (keys & _ROW_MASK).astype(np.int32)
    keys &= ~_ROW_MASK
    starts = np.flatnonzero(_is_first(keys))
    return Holders(keys[starts], np.append(starts, len(keys)), rows)


def _marked_characters(words: Sequence[str]) -> NDArray[np.uint32]:
    words = [word[:LONGEST_WORD] for word in words]
    lengths = np.fromiter(map(len, words), np.int64, len(words)) + 2
    ends = lengths.cumsum()
    text = f" {'  '.join(words)} " if words else ""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()
    codes[ends - lengths], codes[ends - 1] = _START, _END
    wide = np.any([(first <= codes) & (codes <= last) for first, last in _SYLLABLES], axis=0)
    return codes.repeat(1 + 2 * wide) if wide.any() else codes


def _slots(hashes: Hashes) -> NDArray[np.int64]:
    return (hashes >> (64 - _SIEVE_BITS)).view(np.int64)


def _is_first(ordered: Hashes) -> NDArray[np.bool_]:
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first
