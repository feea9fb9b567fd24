"""Saving a run between steps, and taking it up again."""

import json
import time
import zipfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from wordlab.files.atomic import atomic
from wordlab.kernels.padded_rows import Floats
from wordlab.kernels.threads import Team

LONGEST_GAP_SECONDS = 300
SHORTEST_GAP_SECONDS = 2
_BYTES_IN_SHORTEST_GAP = 10e6  # a larger state waits longer, so that saving takes a hundredth


class Checkpoints:
    """Saves `state` every tenth of the run or every five minutes, while training goes on."""

    def __init__(
        self, path: Path | None, identity: str, state: list[Floats], total_steps: int
    ) -> None:
        """With no path, nothing is saved."""
        self._path, self._identity, self._state = path, identity, state if path else []
        self._steps_apart = max(1, total_steps // 10)
        size = sum(array.nbytes for array in self._state) / _BYTES_IN_SHORTEST_GAP
        self._shortest_gap = min(SHORTEST_GAP_SECONDS * max(size, 1), LONGEST_GAP_SECONDS)
        self._snapshot = [np.empty_like(array) for array in self._state]
        self._saved_at, self._saved_steps = time.monotonic(), 0
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None

    def restore(self) -> list[Any]:
        """Load the state and return its history, or an empty one if nothing usable was saved."""
        if not self._path:
            return []
        try:
            with np.load(self._path) as saved:
                if saved["identity"].item() != self._identity:
                    return []
                history = json.loads(saved["history"].tobytes())
                arrays = [saved[f"arr_{i}"] for i in range(len(self._state))]
        except FileNotFoundError, zipfile.BadZipFile, EOFError, KeyError, ValueError:
            return []
        for array, values in zip(self._state, arrays, strict=True):
            array[:] = values
        self._saved_steps = len(history)
        return history

    def save_if_due(self, history: list[Any], team: Team) -> None:
        """`history` has an entry for each step done."""
        gap = time.monotonic() - self._saved_at
        tenth_done = len(history) - self._saved_steps >= self._steps_apart
        if not self._state or gap < (self._shortest_gap if tenth_done else LONGEST_GAP_SECONDS):
            return
        self._wait()
        for copy, array in zip(self._snapshot, self._state, strict=True):
            pieces = (np.array_split(whole, team.threads) for whole in (copy, array))
            list(team.map(np.copyto, *pieces))
        self._writing = self._writer.submit(self._write, list(history))
        self._saved_at, self._saved_steps = time.monotonic(), len(history)

    def close(self) -> None:
        self._wait()
        self._writer.shutdown()
        self._snapshot.clear()

    def _wait(self) -> None:
        if self._writing:
            self._writing.result()

    def _write(self, history: list[Any]) -> None:
        assert self._path
        text = np.frombuffer(json.dumps(history).encode(), np.uint8)
        with atomic(self._path) as partial:
            np.savez(partial, *self._snapshot, identity=self._identity, history=text)
