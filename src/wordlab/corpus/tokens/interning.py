"""One numbering for the strings of many pieces of text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.strings import Ids, Strings
from wordlab.corpus.tokens.workers import Workers, return_freed_memory

LINE_END = 0  # the id of the empty string

SHARDS = 16
FEW_STRINGS = 50_000  # are not worth dealing out
_MANY_STRINGS = 1_000_000


class _Shard(NamedTuple):
    strings: Strings
    ids: Ids


class _Dealt(NamedTuple):
    """Some of a piece's strings, and their places in it."""

    strings: Strings
    places: NDArray[np.int64]


class Interner:
    """Strings are dealt to shards by their bytes, so that threads can number a shard each.

    A call passes over all the earlier strings again, so it should bring many new ones.
    """

    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self._found = [Strings.of([""])]
        self._shards: list[_Shard] = []

    def __len__(self) -> int:
        return sum(map(len, self._found))

    def strings(self) -> Strings:
        """String i has the id i."""
        if len(self._found) > 1:
            self._found = [Strings.joined(self._found)]
        return self._found[0]

    def intern(self, pieces: Sequence[Strings]) -> list[Ids]:
        """The ids of each piece's strings. They do not depend on the number of threads."""
        if not any(piece.sizes().any() for piece in pieces):  # spares the pass over the rest
            return [np.full(len(piece), LINE_END, np.int32) for piece in pieces]
        self._shrink()
        if not self._shards:
            first = _Shard(self._found[0], np.array([LINE_END], np.int32))
            empty = _Shard(first.strings[:0], first.ids[:0])
            self._shards = [first] + [empty] * (SHARDS - 1) * (sum(map(len, pieces)) > FEW_STRINGS)
        dealt = list(self.workers.each(self._deal, pieces))
        ids = [np.empty(len(piece), np.int32) for piece in pieces]

        def number(shard: int) -> tuple[Ids, Strings]:
            hands = (hands[shard].strings for hands in dealt)
            return Strings.joined([self._shards[shard].strings, *hands]).numbered()

        def hand_back(shard: int) -> None:
            found = self._shards[shard].ids.take(numbers[shard])
            for piece_ids, hands in zip(ids, dealt, strict=True):
                places = hands[shard].places
                piece_ids[places], found = found[: len(places)], found[len(places) :]

        numbers, every_shard = [], range(len(self._shards))
        for shard, (places, strings) in enumerate(self.workers.each(number, every_shard)):
            old = self._shards[shard].ids
            new = np.arange(len(strings) - len(old), dtype=np.int32) + len(self)
            self._shards[shard] = _Shard(strings, np.append(old, new))
            self._found.append(strings[len(old) + np.arange(len(new))])  # a copy, and no slice
            numbers.append(places[len(old) :])
        list(self.workers.each(hand_back, every_shard))
        return ids

    def finish(self) -> None:
        """Free the memory that only `intern` needs."""
        del self._shards
        self._shrink()

    def _shrink(self) -> None:
        """Else the heap would grow with every call, to several times the size of the strings."""
        if len(self) > _MANY_STRINGS:
            return_freed_memory()

    def _deal(self, piece: Strings) -> list[_Dealt]:
        bounds, codes = piece.bounds_and_bytes()
        if len(self._shards) == 1 or not len(codes):
            shards = np.zeros(len(piece), np.uint8)
        else:
            sizes, lasts = np.diff(bounds), bounds[1:] - 1
            mixed = sizes + codes.take(lasts) + 3 * codes.take(lasts - sizes // 2)
            shards = (mixed * (sizes > 0)).astype(np.uint8) % len(self._shards)
        order = shards.argsort(kind="stable")
        edges = shards[order].searchsorted(np.arange(len(self._shards) + 1, dtype=np.uint8))
        piece = piece[order]
        return [_Dealt(piece[a:b], order[a:b]) for a, b in pairwise(edges.tolist())]
