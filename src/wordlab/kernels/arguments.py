"""A kernel's arguments as it receives them: one row of 64-bit words."""

import struct
from typing import Any

import numpy as np


class Fixed(int):
    """A number that is compiled into the kernel, so that loops up to it are written out."""


class Packed:
    """`kinds` describes the arguments as far as compiling needs, and `words` holds them.

    The kind of an array is (dtype, dimensions, whether contiguous), that of a tuple is (its class,
    the kinds of its items), and that of a number is its class.
    """

    def __init__(self, arguments: tuple[Any, ...]) -> None:
        self.words: list[int] = []
        self.fixed: list[int] = []
        self.kinds = tuple(map(self._add, arguments))

    def _add(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            # Numba's layout: two owners, the size, an item's size, the address, shape and strides.
            self.words += 0, 0, value.size, value.itemsize, value.ctypes.data
            self.words += value.shape + value.strides
            return value.dtype, value.ndim, value.flags.c_contiguous
        if isinstance(value, tuple):
            return type(value), tuple(map(self._add, value))
        if isinstance(value, Fixed):
            self.fixed.append(int(value))
            return Fixed
        if isinstance(value, float | np.floating):
            self.words += struct.unpack("q", struct.pack("d", value))
        elif isinstance(value, int | np.integer | np.bool):
            self.words.append(int(value))
        else:
            raise TypeError(f"a kernel takes arrays, numbers and tuples, not {type(value)}")
        return type(value)
