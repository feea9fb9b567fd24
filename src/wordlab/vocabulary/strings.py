"""One sample, as a stream of ids into one table of the strings of all its parts."""

from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.corpus.tokens.tokenised import TokenisedPart
from wordlab.errors import WordlabError
from wordlab.vocabulary.string_lines import select, slices


class SampledStrings:
    """`table` holds the strings, and `counts` how often the sample has each."""

    def __init__(self, parts: Sequence[TokenisedPart], ratio: float, scratch: IO[bytes]) -> None:
        """`scratch` takes each part's renumbering, since there may be thousands of parts."""
        self._parts, self._scratch = parts, scratch
        self._draws_below = ratio
        self._cut: tuple[float, int] | None = None  # an article's draw, and the strings it keeps
        self.counts = np.zeros(1, np.int64)
        interner = Interner()
        for part in parts:
            if part.description()["ratio"] < ratio:
                raise WordlabError(f"{part.store.name}: was tokenised at a ratio below {ratio}")
            strings = part.strings()
            counts = np.zeros(strings.count(b"\n"), np.int64)
            for _, ids in self._articles(part):
                np.add.at(counts, ids, 1)
            used = counts > 0
            used[LINE_END] = False
            merged_ids = np.zeros(len(counts), np.int32)
            merged = [interner.intern(lines)[::2].copy() for lines in slices(select(strings, used))]
            merged_ids[used] = np.concatenate(merged) if merged else []
            np.save(scratch, merged_ids)
            self.counts.resize(len(interner), refcheck=False)
            np.add.at(self.counts, merged_ids, counts)
        self.table = interner.strings()

    @property
    def articles(self) -> int:
        return int(self.counts[LINE_END])

    def stream(self, values: NDArray) -> Iterator[tuple[NDArray[np.float64], NDArray]]:
        """Yield batches of articles: their draws, and values[id] for each string and line end."""
        self._scratch.seek(0)
        for part in self._parts:
            values_in_part = values[np.load(self._scratch)]
            for draws, ids in self._articles(part):
                yield draws, values_in_part.take(ids)

    def limit(self, max_tokens: int, tokens_in_string: NDArray[np.int64]) -> None:
        """Keep the articles with the lowest draws, as a lower ratio would, and cut the last."""
        if self.counts @ tokens_in_string <= max_tokens:
            return
        every_id = np.arange(len(self.counts), dtype=np.int32)
        sized = [
            (draws, np.diff(tokens_in_string[ids].cumsum()[ids == LINE_END], prepend=0))
            for draws, ids in self.stream(every_id)
        ]
        draws, sizes = map(np.concatenate, zip(*sized, strict=True))
        order = draws.argsort()
        totals = sizes[order].cumsum()
        place = totals.searchsorted(max_tokens)  # the article that reaches the limit
        last_draw, room = draws[order[place]], max_tokens - totals[place] + sizes[order[place]]

        self._draws_below = np.nextafter(last_draw, 1)
        self.counts[:] = 0
        for draws, ids in self.stream(every_id):
            if last_draw in draws:
                ends = np.flatnonzero(ids == LINE_END)
                article = np.split(ids, ends + 1)[np.flatnonzero(draws == last_draw)[0]][:-1]
                fitting = tokens_in_string[article].cumsum().searchsorted(room, "right")
                self._cut = (last_draw, int(fitting))
                np.subtract.at(self.counts, article[fitting:], 1)
            np.add.at(self.counts, ids, 1)

    def _articles(
        self, part: TokenisedPart
    ) -> Iterator[tuple[NDArray[np.float64], NDArray[np.int32]]]:
        for articles, ids in part.batches():
            draws, lengths = articles["draw"], articles["length"]
            kept = (draws < self._draws_below) & (lengths > 1)  # a blank line only draws
            if kept.all() and not self._cut:
                yield draws, ids
            elif kept.any():
                wanted = kept.repeat(lengths)
                if self._cut and self._cut[0] in draws:
                    article = np.flatnonzero(draws == self._cut[0])[0]
                    start = lengths[:article].sum()
                    wanted[start + self._cut[1] : start + lengths[article] - 1] = False
                yield draws[kept], ids[wanted]
