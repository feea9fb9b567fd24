"""Counting more distinct integers than memory holds: sorted runs in a file, merged by ranges."""

from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

KEYS_IN_A_RUN = 1 << 21
ENTRIES_IN_A_PAGE = 1 << 9  # memory holds the first key of each
PAGES_IN_A_RANGE = 1 << 11

type Longs = NDArray[np.int64]

_ENTRY = np.dtype([("key", np.int64), ("count", np.int32)])


class _Run(NamedTuple):
    offset: int
    entries: int
    page_keys: Longs


class Tally:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._runs: list[_Run] = []
        self._waiting, self._filled = np.empty(KEYS_IN_A_RUN, np.int64), 0

    def add(self, keys: Longs) -> None:
        """Keys must not be negative."""
        while len(keys):
            taken = min(len(keys), len(self._waiting) - self._filled)
            self._waiting[self._filled : self._filled + taken] = keys[:taken]
            keys, self._filled = keys[taken:], self._filled + taken
            if self._filled == len(self._waiting):
                self._write_run()

    def totals(self) -> Iterator[tuple[Longs, Longs]]:
        """Every distinct key with its count, in ascending order."""
        if self._filled:
            self._write_run()
        if not self._runs:
            return
        page_keys = np.sort(np.concatenate([run.page_keys for run in self._runs]))
        lows = np.unique(page_keys[::PAGES_IN_A_RANGE]).tolist()
        for low, high in zip(lows, [*lows[1:], np.iinfo(np.int64).max], strict=True):
            parts = [self._read(run, low, high) for run in self._runs]
            keys = np.concatenate([part["key"] for part in parts])
            counts = np.concatenate([part["count"] for part in parts], dtype=np.int64)
            order = keys.argsort(kind="stable")  # which merges the sorted parts
            starts = _group_starts(keys := keys[order])
            yield keys[starts], np.add.reduceat(counts[order], starts)

    def _write_run(self) -> None:
        keys, self._filled = self._waiting[: self._filled], 0
        keys.sort()
        starts = _group_starts(keys)
        entries = np.empty(len(starts), _ENTRY)
        entries["key"], entries["count"] = keys[starts], np.diff(starts, append=len(keys))
        self._runs.append(_Run(self._file.tell(), len(entries), keys[starts[::ENTRIES_IN_A_PAGE]]))
        self._file.write(entries.view(np.uint8).data)

    def _read(self, run: _Run, low: int, high: int) -> NDArray[np.void]:
        first, stop = ENTRIES_IN_A_PAGE * run.page_keys.searchsorted([low, high])
        first, stop = max(first - ENTRIES_IN_A_PAGE, 0), min(stop, run.entries)
        self._file.seek(run.offset + int(first) * _ENTRY.itemsize)
        entries = np.frombuffer(self._file.read(int(stop - first) * _ENTRY.itemsize), _ENTRY)
        return entries[slice(*entries["key"].searchsorted([low, high]))]


def _group_starts(ordered: Longs) -> Longs:
    return np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
