"""A tokenised part: batches of sampled articles, each as ids into its own table of strings."""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.stages import BATCHES_FILE, PART_FILE
from wordlab.corpus.tokens.strings import Strings
from wordlab.files.store import Place, dropping_pages, store_at

SIGNATURE = b"wordlab batches\n"  # begins the file, since an empty one cannot be mapped

_HEADER = struct.Struct("<4sq")  # an array's type and length
_ALIGNMENT = 16


class Batch(NamedTuple):
    draws: NDArray[np.float64]  # an article's decides which smaller samples hold it
    lengths: NDArray[np.int64]  # of each article, with the empty string that ends it
    ids: NDArray[np.integer]
    string_bounds: NDArray[np.integer]
    string_bytes: NDArray[np.uint8]

    @property
    def strings(self) -> Strings:
        return Strings.between(self.string_bounds.astype(np.int64), self.string_bytes)

    def packed(self) -> NDArray[np.uint8]:
        pieces = []
        for array in self:
            header = _HEADER.pack(array.dtype.str.encode(), len(array)).ljust(_ALIGNMENT)
            padding = np.zeros(-array.nbytes % _ALIGNMENT, np.uint8)
            pieces += [np.frombuffer(header, np.uint8), array.view(np.uint8), padding]
        return np.concatenate(pieces)


class TokenisedPart:
    def __init__(self, place: Place) -> None:
        self.store = store_at(place)
        self.description: dict[str, Any] = self.store.read_json(PART_FILE)

    def batches(self) -> Iterator[Batch]:
        """They are views of the file, so the thread that uses one also reads it."""
        contents, at = self.store.contents(BATCHES_FILE), len(SIGNATURE)
        with dropping_pages(contents):
            while at < len(contents):
                arrays: list[Any] = []
                for _ in Batch._fields:
                    dtype, length = _HEADER.unpack_from(contents, at)
                    at += _ALIGNMENT
                    arrays.append(np.frombuffer(contents, dtype.strip(b"\0").decode(), length, at))
                    at += arrays[-1].nbytes + -arrays[-1].nbytes % _ALIGNMENT
                yield Batch(*arrays)
