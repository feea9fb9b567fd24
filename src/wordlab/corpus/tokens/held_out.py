"""The articles with the highest draws, which only a sample of nearly everything holds."""

import heapq
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from wordlab.corpus.tokens.sampling import Sampler
from wordlab.files.atomic import atomic

LEAST_DRAW = 0.95
MAX_ARTICLES = 20_000
MAX_BYTES = 16_000_000


class HeldOut:
    """Which articles are kept does not depend on how the corpus is split into parts."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, bytes]] = []
        self._bytes = 0
        self._least_draw = LEAST_DRAW

    def add(self, draw: float, line: bytes) -> None:
        if draw < self._least_draw or not line.strip():
            return
        heapq.heappush(self._heap, (draw, line))
        self._bytes += len(line)
        while len(self._heap) > MAX_ARTICLES or self._bytes - len(self._heap[0][1]) >= MAX_BYTES:
            self._least_draw, dropped = heapq.heappop(self._heap)
            self._bytes -= len(dropped)

    def watch(self, blocks: Iterable[bytes], seed: int, earlier_articles: int) -> Iterator[bytes]:
        """Pass a part's blocks on, and keep its held-out articles."""
        sampler = Sampler(1, seed, earlier_articles)
        for block in blocks:
            bounds, draws = sampler.draw(block)
            for at in np.flatnonzero(draws >= self._least_draw).tolist():
                self.add(float(draws[at]), block[bounds[at] : bounds[at + 1] - 1])
            yield block

    def articles(self) -> list[tuple[float, bytes]]:
        return sorted(self._heap, reverse=True)

    def write(self, path: Path) -> None:
        with atomic(path) as partial, partial.open("wb") as file:
            file.writelines(b"%r\t%b\n" % article for article in self.articles())


def read_held_out(paths: Iterable[Path]) -> list[tuple[float, bytes]]:
    """The draw and the text of a corpus's held-out articles, the highest draw first."""
    held_out = HeldOut()
    for path in paths:
        with path.open("rb") as file:
            for line in file:
                draw, _, text = line[:-1].partition(b"\t")
                held_out.add(float(draw), text)
    return held_out.articles()
