"""A hash table that numbers 16-byte keys, a whole array of them at a time."""

import numpy as np
from numpy.typing import NDArray

FIRST_CAPACITY = 1 << 14

type Keys = NDArray[np.uint64]  # a row of two integers for each key, never both zero

_FREE = -1
_SLOTS_PER_KEY = 4  # few keys then need a second probe
_REHASH_STEP = 1 << 16
_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class HashTable:
    """Open addressing with linear probing. A slot holds an id, which is a row of `keys`."""

    def __init__(self) -> None:
        self._size = 0
        # The last row stays zero, so that a free slot's id, -1, matches no key.
        self._keys = np.zeros((FIRST_CAPACITY, 2), np.uint64)
        self._slots = np.full(_SLOTS_PER_KEY * FIRST_CAPACITY, _FREE, np.int32)

    @property
    def keys(self) -> Keys:
        return self._keys[: self._size]

    def ids(self, keys: Keys) -> NDArray[np.int32]:
        """The id of each key. New keys get the next ids, in no particular order."""
        while self._size + len(keys) >= len(self._keys):
            self._double()
        slots = self._first_slots(keys)
        ids = self._slots.take(slots)
        pending = self._mismatches(ids, keys)
        slots = slots[pending]
        while len(pending):
            pending_keys = keys.take(pending, axis=0)
            slots = self._wrap(slots + (ids[pending] != _FREE))
            new = self._claim(slots)
            self._slots[slots[new]] = np.arange(self._size, self._size + len(new))
            self._keys[self._size : self._size + len(new)] = pending_keys[new]
            self._size += len(new)
            ids[pending] = found = self._slots.take(slots)
            wrong = self._mismatches(found, pending_keys)
            pending, slots = pending[wrong], slots[wrong]
        return ids

    def _first_slots(self, keys: Keys) -> NDArray[np.int64]:
        digest = keys[:, 1] * _MULTIPLIERS[0]
        digest += keys[:, 0]
        digest ^= digest >> 29
        digest *= _MULTIPLIERS[1]
        digest >>= 65 - len(self._slots).bit_length()
        return digest.view(np.int64)

    def _wrap(self, slots: NDArray[np.int64]) -> NDArray[np.int64]:
        return slots & (len(self._slots) - 1)

    def _mismatches(self, ids: NDArray[np.int32], keys: Keys) -> NDArray[np.int64]:
        halves_differ = self._keys.take(ids, axis=0) != keys
        return np.flatnonzero(halves_differ.view(np.uint16) != 0)

    def _claim(self, slots: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each free slot among these, the place of one entry that asks for it."""
        asking = np.flatnonzero(self._slots.take(slots) == _FREE)
        self._slots[slots[asking]] = asking
        return asking[self._slots[slots[asking]] == asking]

    def _double(self) -> None:
        keys, self._keys = self.keys, np.zeros((2 * len(self._keys), 2), np.uint64)
        self._keys[: self._size] = keys
        self._slots = np.full(_SLOTS_PER_KEY * len(self._keys), _FREE, np.int32)
        for start in range(0, self._size, _REHASH_STEP):
            ids = np.arange(start, min(start + _REHASH_STEP, self._size))
            slots = self._first_slots(self._keys[ids])
            while len(ids):
                placed = self._claim(slots)
                self._slots[slots[placed]] = ids[placed]
                ids, slots = np.delete(ids, placed), self._wrap(np.delete(slots, placed) + 1)
