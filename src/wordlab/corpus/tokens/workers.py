"""Threads for reading. They gain because Arrow and NumPy release the GIL."""

import ctypes
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext


class Workers(ThreadPoolExecutor):
    def __init__(self, threads: int = 1) -> None:
        super().__init__(threads)
        self.threads = threads

    @staticmethod
    def of(threads: int | Workers) -> AbstractContextManager[Workers]:
        """So many new ones for a `with` block, or shared ones that outlive it."""
        return nullcontext(threads) if isinstance(threads, Workers) else Workers(threads)

    def each[Item, Result](
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        """The results in order. `items` is read on the caller's thread, only a little ahead."""
        if self.threads == 1:
            return map(work, items)
        return self.map(work, items, buffersize=self.threads + 2)


def return_freed_memory() -> None:
    """glibc would keep what each thread has freed, where no other can use it."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
