"""Numbering the distinct strings of a text.

A string of up to 16 bytes is its own key, so a few array operations look up a whole block of
text. That is as fast as a compiled loop, whose cache misses cannot overlap, and spares each of
the many small jobs the start of Numba.
"""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.hash_table import HashTable, Keys

LINE_END = 0

_KEY_BYTES = 16
_SPACE = ord(" ")
_MARK = b"\xff"  # no UTF-8 text holds this byte
# Row n keeps the first n bytes of a key.
_MASKS = (255 * np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, np.uint8)).view(np.uint64)
_KEYS_AT_A_TIME = 1 << 18


class Interner:
    """Turns text into ids: one for each string between ASCII spaces, and LINE_END for each LF."""

    def __init__(self) -> None:
        self._table = HashTable()
        self._long_strings: defaultdict[bytes, int] = defaultdict(count(1).__next__)
        self.intern(b"\n")

    def __len__(self) -> int:
        return len(self._table.keys)

    def intern(self, lines: bytes) -> NDArray[np.int32]:
        return self._table.ids(self._keys(lines))

    def strings(self) -> bytes:
        """The table as text: line i holds the string with id i. LINE_END's line is empty."""
        long_strings = [b"", *self._long_strings]
        text = [b"\n"]
        for start in range(1, len(self), _KEYS_AT_A_TIME):
            keys = self._table.keys[start : start + _KEYS_AT_A_TIME]
            rows = np.full((len(keys), _KEY_BYTES + 1), ord("\n"), np.uint8)
            rows[:, :-1] = keys.view(np.uint8) ^ _SPACE
            long = keys[:, 0] == 0
            rows[long, :-1] = np.frombuffer(_MARK.ljust(_KEY_BYTES), np.uint8)
            first, *others = rows.tobytes().translate(None, b" ").split(_MARK)
            numbered = zip(keys[long, 1].tolist(), others, strict=True)
            text.append(first + b"".join([long_strings[n] + after for n, after in numbered]))
        return b"".join(text)

    def _keys(self, lines: bytes) -> Keys:
        """Each string XOR spaces, so that only padding is zero; or 0 and a long one's number."""
        text = b" ".join([b"", lines.replace(b"\n", b" " + _MARK + b" "), b" " * _KEY_BYTES])
        codes = np.frombuffer(text, np.uint8)
        is_space = (codes == _SPACE) | (codes - ord("\t") <= ord("\r") - ord("\t"))
        edges = np.flatnonzero(is_space[1:] != is_space[:-1])
        starts, lengths = edges[::2] + 1, edges[1::2] - edges[::2]
        # Element i is the 16 bytes from i on. NumPy copies them fastest as a complex number.
        windows = np.ndarray(len(text) - _KEY_BYTES, np.complex128, codes ^ _SPACE, strides=(1,))
        keys = windows[starts].view(np.uint64).reshape(-1, 2)
        keys &= _MASKS.take(lengths, axis=0, mode="clip")
        long = np.flatnonzero(lengths > _KEY_BYTES)
        if len(long):
            spans = zip(starts[long].tolist(), lengths[long].tolist(), strict=True)
            keys[long, 0] = 0
            keys[long, 1] = [self._long_strings[text[at : at + length]] for at, length in spans]
        return keys
