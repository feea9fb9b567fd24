"""Which articles a sample holds: article k, if the k-th value of random.Random(seed) < ratio."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.files.atomic import atomic

_SKIP_STEP = 1 << 20


class Kept(NamedTuple):
    lines: bytes
    draws: NDArray[np.float64]  # the value that each line drew

    def size(self) -> int:
        return len(self.lines)


class Sampler:
    def __init__(self, ratio: float, seed: int, earlier_articles: int = 0) -> None:
        self._ratio = ratio
        # NumPy's legacy generator is Python's, and can draw many values in one call.
        *key, position = random.Random(seed).getstate()[1]
        self._generator = np.random.RandomState(0)
        self._generator.set_state(("MT19937", np.array(key, np.uint32), position, 0, 0.0))
        for done in range(0, earlier_articles, _SKIP_STEP):
            self._generator.random_sample(min(_SKIP_STEP, earlier_articles - done))

    def draw(self, block: bytes) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The bounds of the next block's lines, and the value that each draws."""
        bounds = line_bounds(block)
        return bounds, self._generator.random_sample(len(bounds) - 1)

    def sample(self, blocks: Iterable[bytes]) -> Iterator[Kept]:
        for block in blocks:
            bounds, draws = self.draw(block)
            kept = draws < self._ratio
            if kept.all():
                yield Kept(block, draws)
            elif kept.any():
                # A run of kept lines is copied in one piece.
                edges = bounds[np.flatnonzero(np.diff(kept, prepend=False, append=False))].tolist()
                runs = map(slice, edges[::2], edges[1::2])
                yield Kept(b"".join([block[run] for run in runs]), draws[kept])


def line_bounds(text: bytes | NDArray[np.uint8]) -> NDArray[np.int64]:
    """Line i, with its LF, is text[bounds[i] : bounds[i + 1]]."""
    return np.concatenate(([0], np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1))


def write_sample(blocks: Iterable[bytes], ratio: float, seed: int, output: Path) -> None:
    with atomic(output) as partial, partial.open("wb") as file:
        file.writelines(lines for lines, _ in Sampler(ratio, seed).sample(blocks))
