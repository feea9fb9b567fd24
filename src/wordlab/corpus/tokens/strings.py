"""Millions of strings in one Arrow array, with no Python object for any of them.

Arrays pass between Arrow and NumPy as buffers, since `pa.array` and `to_numpy` import pandas.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordlab.corpus.tokens.sampling import line_bounds

STRINGS_IN_A_SLICE = 1 << 15

# Arrow's own allocator would keep what reading used, all through the training.
_POOL = pa.system_memory_pool()

type Ids = NDArray[np.int32]
type Mask = NDArray[np.bool_]
type Text = bytes | NDArray[np.uint8]  # UTF-8


@dataclass(frozen=True)
class Strings:
    """None of them holds a line end, or begins or ends with an ASCII space."""

    array: pa.LargeStringArray

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        return cls.of_lines("".join([f"{string}\n" for string in strings]).encode())

    @classmethod
    def of_lines(cls, lines: Text) -> Self:
        return cls(_trimmed(_between(lines, line_bounds(lines))))

    @classmethod
    def between(cls, bounds: NDArray[np.int64], codes: NDArray[np.uint8]) -> Self:
        """From what `bounds_and_bytes` gave."""
        return cls(_between(codes, bounds))

    @classmethod
    def joined(cls, pieces: Iterable[Strings]) -> Self:
        return cls(pa.concat_arrays([piece.array for piece in pieces], _POOL))

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, wanted: slice | NDArray[Any]) -> Strings:
        if isinstance(wanted, slice):
            return Strings(self.array[wanted])
        places = np.flatnonzero(wanted) if wanted.dtype == bool else wanted
        return Strings(pc.take(self.array, _to_arrow(places), memory_pool=_POOL))

    def __iter__(self) -> Iterator[str]:
        for some in self.slices():
            yield from some.lines().decode().split("\n")[:-1]

    def slices(self) -> Iterator[Strings]:
        """At least one, and each small enough to become Python objects."""
        for start in range(0, len(self) or 1, STRINGS_IN_A_SLICE):
            yield self[start : start + STRINGS_IN_A_SLICE]

    def lines(self) -> bytes:
        ended = Strings(
            pc.binary_join_element_wise(self.array, _NOTHING, _LINE_FEED, memory_pool=_POOL)
        )
        bounds, codes = ended.bounds_and_bytes()
        return codes[bounds[0] : bounds[-1]].tobytes()

    def bounds_and_bytes(self) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        _, bounds, codes = self.array.buffers()
        bounds = np.frombuffer(bounds, np.int64, len(self) + 1, 8 * self.array.offset)
        return bounds, np.frombuffer(codes, np.uint8, bounds[-1])

    def sizes(self) -> NDArray[np.int64]:
        """In bytes."""
        return np.diff(self.bounds_and_bytes()[0])

    def are_ascii(self) -> Mask:
        return _mask(pc.string_is_ascii(self.array, memory_pool=_POOL))

    def match(self, pattern: str) -> Mask:
        return _mask(pc.match_substring_regex(self.array, pattern, memory_pool=_POOL))

    def among(self, others: Strings) -> Mask:
        return _mask(pc.is_in(self.array, others.array, memory_pool=_POOL))

    def order(self) -> NDArray[np.uint64]:
        """The places that would sort them by their bytes."""
        return _to_numpy(pc.sort_indices(self.array, memory_pool=_POOL), np.uint64)

    def numbered(self) -> tuple[Ids, Strings]:
        """Each one's place among the distinct strings, and those, in the order of first use."""
        encoded = pc.dictionary_encode(self.array, memory_pool=_POOL)
        return _to_numpy(encoded.indices, np.int32), Strings(encoded.dictionary)

    def rewritten(self, change: Callable[[str], str], chosen: Mask) -> Strings:
        """`change` gets the chosen strings as lines, and returns as many."""
        if not chosen.any():
            return self
        changed = Strings.of_lines(change(self[chosen].lines().decode()).encode())
        places = np.where(chosen, len(self) + chosen.cumsum() - 1, np.arange(len(self)))
        return Strings.joined([self, changed])[places]

    def commonest(self, counts: NDArray[np.int64], most: int) -> list[tuple[str, int]]:
        """Those with the highest counts above zero."""
        least = np.partition(counts, -most)[-most] if len(counts) > most else 0
        ids = self.ranked(counts, counts >= max(least, 1))[:most]
        return list(zip(self[ids], counts[ids].tolist(), strict=True))

    def ranked(self, counts: NDArray[np.int64], chosen: Mask) -> NDArray[np.int64]:
        """The chosen places by falling count. Ties go by bytes, which no split of a text moves."""
        ids = np.flatnonzero(chosen)
        ids = ids[self[ids].order()]
        return ids[np.argsort(-counts[ids], kind="stable")]


class Split(NamedTuple):
    """Lines as ids into `strings`, which may repeat. An empty string follows each line."""

    ids: Ids
    lengths: NDArray[np.int64]  # of each line, with that end
    strings: Strings


def split_lines(lines: Text) -> Split:
    """Split at ASCII spaces. A piece runs to the start of the next, so that nothing is copied."""
    codes = np.frombuffer(lines, np.uint8)
    line_feeds = np.flatnonzero(codes == ord("\n"))
    spaces = codes - ord("\t") <= ord("\r") - ord("\t")
    spaces |= codes == ord(" ")
    begins = np.ones(len(codes) + 1, bool)
    np.logical_not(spaces, out=begins[:-1])
    begins[1:-1] &= spaces[:-1]
    begins[line_feeds] = True
    bounds = np.flatnonzero(begins)
    ids, pieces = Strings(_between(codes, bounds)).numbered()
    lengths = np.diff(bounds.searchsorted(line_feeds), prepend=-1)
    return Split(ids, lengths, Strings(_trimmed(pieces.array)))


def _between(text: Text, bounds: NDArray[np.int64]) -> pa.LargeStringArray:
    buffers = [None, pa.py_buffer(bounds), pa.py_buffer(text)]
    return pa.Array.from_buffers(pa.large_string(), len(bounds) - 1, buffers)


def _trimmed(strings: pa.LargeStringArray) -> pa.LargeStringArray:
    return pc.ascii_trim_whitespace(strings, memory_pool=_POOL)


def _to_arrow(numbers: NDArray[np.integer]) -> pa.Array:
    buffers = [None, pa.py_buffer(np.ascontiguousarray(numbers))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), buffers)


def _to_numpy(numbers: pa.Array, dtype: type) -> NDArray[Any]:
    return np.frombuffer(numbers.buffers()[1], dtype, len(numbers))


def _mask(truths: pa.BooleanArray) -> Mask:
    return _to_numpy(pc.cast(truths, pa.uint8(), memory_pool=_POOL), bool)


_NOTHING, _LINE_FEED = _between(b"\n", np.array([0, 0, 1], np.int64))
