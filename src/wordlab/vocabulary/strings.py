"""One sample, as a stream of ids into one table of the strings of all its parts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.corpus.tokens.strings import Ids, Mask, Strings
from wordlab.corpus.tokens.tokenised import Batch, TokenisedPart
from wordlab.corpus.tokens.workers import Workers
from wordlab.errors import WordlabError
from wordlab.files.store import Place

STRINGS_MERGED_AT_ONCE = 1 << 20  # or as many as are known, if that is more

type Draws = NDArray[np.float64]


class _Counted(NamedTuple):
    """Those of a batch's strings that the sample has."""

    used: Mask
    strings: Strings
    counts: NDArray[np.int64]


class SampledStrings:
    """`table` holds the strings, and `counts` how often the sample has each."""

    def __init__(
        self, tokenised: Sequence[Place], ratio: float, scratch: IO[bytes], workers: Workers
    ) -> None:
        """`scratch` takes each batch's renumbering, since there may be thousands of batches."""
        self.parts = [TokenisedPart(place) for place in tokenised]
        for part in self.parts:
            if part.description["ratio"] < ratio:
                raise WordlabError(f"{part.store.name}: was tokenised at a ratio below {ratio}")
        self.workers, self._scratch = workers, scratch
        self._table_sizes: list[int] = []
        self._draws_below = ratio
        self._cut: tuple[float, int] | None = None  # an article's draw, and the strings it keeps
        self.counts = np.zeros(1, np.int64)
        interner, waiting, strings = Interner(workers), [], 0
        for counted in workers.each(self._count, self._batches()):
            waiting.append(counted)
            strings += len(counted.strings)
            if strings >= max(STRINGS_MERGED_AT_ONCE, len(interner)):
                self._merge(waiting, interner)
                waiting, strings = [], 0
        self._merge(waiting, interner)
        self.interner = interner

    @property
    def table(self) -> Strings:
        return self.interner.strings()[: len(self.counts)]

    @property
    def articles(self) -> int:
        return int(self.counts[LINE_END])

    def each[Result](
        self, values: NDArray[Any], work: Callable[[Draws, NDArray[Any]], Result]
    ) -> Iterator[Result]:
        """Give `work` batches of whole articles, on several threads, and yield what it returns.

        It gets their draws, and values[id] for each string and line end.
        """

        def work_on(renumbered: tuple[Batch, Ids]) -> Result:
            batch, merged_ids = renumbered
            draws, ids = self._articles(batch)
            return work(draws, values.take(merged_ids).take(ids))

        self._scratch.seek(0)
        tables = (np.frombuffer(self._scratch.read(4 * n), np.int32) for n in self._table_sizes)
        return self.workers.each(work_on, zip(self._batches(), tables, strict=True))

    def limit(self, max_tokens: int, tokens_in_string: NDArray[np.int64]) -> None:
        """Keep the articles with the lowest draws, as a lower ratio would, and cut the last."""
        if self.counts @ tokens_in_string <= max_tokens:
            return

        def sized(draws: Draws, ids: Ids) -> tuple[Draws, NDArray[np.int64]]:
            return draws, np.diff(tokens_in_string[ids].cumsum()[ids == LINE_END], prepend=0)

        every_id = np.arange(len(self.counts), dtype=np.int32)
        draws, sizes = map(np.concatenate, zip(*self.each(every_id, sized), strict=True))
        order = draws.argsort()
        totals = sizes[order].cumsum()
        place = totals.searchsorted(max_tokens)  # the article that reaches the limit
        last_draw, room = draws[order[place]], max_tokens - totals[place] + sizes[order[place]]

        self._draws_below = np.nextafter(last_draw, 1)
        self.counts[:] = 0
        for draws, ids in self.each(every_id, lambda *articles: articles):
            if last_draw in draws:
                ends = np.flatnonzero(ids == LINE_END)
                article = np.split(ids, ends + 1)[np.flatnonzero(draws == last_draw)[0]][:-1]
                fitting = tokens_in_string[article].cumsum().searchsorted(room, "right")
                self._cut = (last_draw, int(fitting))
                np.subtract.at(self.counts, article[fitting:], 1)
            np.add.at(self.counts, ids, 1)

    def _batches(self) -> Iterator[Batch]:
        return chain.from_iterable(part.batches() for part in self.parts)

    def _count(self, batch: Batch) -> _Counted:
        strings = batch.strings
        counts = np.zeros(len(strings), np.int64)
        np.add.at(counts, self._articles(batch)[1], 1)  # `bincount` holds the GIL for longer
        used = counts > 0
        return _Counted(used, strings if used.all() else strings[used], counts[used])

    def _merge(self, batches: list[_Counted], interner: Interner) -> None:
        numbered = interner.intern([batch.strings for batch in batches])
        self.counts = np.append(self.counts, np.zeros(len(interner) - len(self.counts), np.int64))
        for batch, ids in zip(batches, numbered, strict=True):
            np.add.at(self.counts, ids, batch.counts)
            merged_ids = np.zeros(len(batch.used), np.int32)
            merged_ids[batch.used] = ids
            self._scratch.write(merged_ids.data)
            self._table_sizes.append(len(merged_ids))

    def _articles(self, batch: Batch) -> tuple[Draws, NDArray[np.integer]]:
        draws, lengths, ids, *_ = batch
        kept = (draws < self._draws_below) & (lengths > 1)  # a blank line only draws
        is_cut = self._cut and self._cut[0] in draws
        if kept.all() and not is_cut:
            return draws, ids
        wanted = kept.repeat(lengths)
        if self._cut and is_cut:
            article = np.flatnonzero(draws == self._cut[0])[0]
            start = lengths[:article].sum()
            wanted[start + self._cut[1] : start + lengths[article] - 1] = False
        return draws[kept], ids[wanted]
