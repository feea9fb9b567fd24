"""Threads that share numbered tasks without returning to Python.

Work comes in rounds, a round in phases, and a phase in tasks. The tasks of one phase are
independent, so the result is the same whichever thread takes which; a task starts only when all
those of earlier phases have finished.

A thread that loses its core in the middle of a task stalls all the others. So a thread takes a
task only when it can start, and offers its core between tasks before the system would take it.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.jit import inline
from wordlab.kernels.simd import address, atomic_add, atomic_load, atomic_replace, c_function

_TAKEN, _FINISHED = 0, 16  # on separate cache lines
_SPIN_NANOSECONDS = 1_000_000  # then it sleeps, so that a stalled thread can have its core
_TURN_NANOSECONDS = 1_000_000  # less than the system's time slice
_CLOCK = time.CLOCK_MONOTONIC

_yield_core = c_function("sched_yield")
_sleep_microseconds = c_function("usleep")
_read_clock = c_function("clock_gettime")
_SECONDS, _NANOSECONDS, _TURN_BEGAN = range(3)


class Board(NamedTuple):
    counters: NDArray[np.int64]  # shared: the tasks taken, and those finished
    phase_starts: NDArray[np.int64]  # the first task of each phase of a round, and their number
    last_task: int
    clock: NDArray[np.int64]  # this thread's own


class Team(ThreadPoolExecutor):
    def __init__(self, threads: int) -> None:
        super().__init__(threads)
        self.threads = threads

    def share(
        self,
        worker: Callable[..., None],
        phases: Sequence[int],
        tasks: int,
        *arguments: Any,
        most_threads: int | None = None,
    ) -> None:
        """Run the kernel `worker(board, *arguments)` on each thread, for `tasks` tasks in all.

        `phases` gives the number of tasks in each phase of a round.
        """
        counters, starts = np.zeros(2 * _FINISHED, np.int64), np.cumsum([0, *phases])
        clocks = np.zeros((self.threads, 2 * _FINISHED), np.int64)
        boards = [Board(counters, starts, tasks, clock) for clock in clocks[:most_threads]]
        for job in [self.submit(worker, board, *arguments) for board in boards]:
            job.result()


@inline
def take_task(board: Board) -> tuple[int, int, int]:
    """Wait for a task that can start. Return its round, phase and number; round -1 is the end."""
    starts, began = board.phase_starts, _now(board)
    while True:
        now = _now(board)
        if now - began > _SPIN_NANOSECONDS:
            _sleep_microseconds(50)
        elif now - board.clock[_TURN_BEGAN] > _TURN_NANOSECONDS:
            _yield_core()
            board.clock[_TURN_BEGAN] = _now(board)
        taken = atomic_load(board.counters, _TAKEN)
        if taken >= board.last_task:
            return -1, 0, 0
        round_, place = divmod(taken, starts[-1])
        phase = 0
        while starts[phase + 1] <= place:
            phase += 1
        task = place - starts[phase]
        can_start = atomic_load(board.counters, _FINISHED) >= taken - task
        if can_start and atomic_replace(board.counters, _TAKEN, taken, taken + 1):
            return round_, phase, task


@inline
def finish_task(board: Board) -> None:
    atomic_add(board.counters, _FINISHED, 1)


@inline
def _now(board: Board) -> int:
    _read_clock(_CLOCK, address(board.clock, _SECONDS))
    return board.clock[_SECONDS] * 10**9 + board.clock[_NANOSECONDS]
