"""Hashes of files' contents. Each is read once, and again only when its size or dates change."""

import hashlib
import sys
import time
from contextlib import suppress
from pathlib import Path

from wordlab.files.atomic import read_json, write_json

# A file system's clock ticks coarsely, so a file this fresh could change and keep its dates.
_SETTLED_NS = 2 * 10**9
_SLOW_BYTES = 500 * 10**6


def hash_file(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def size_and_dates(path: Path) -> list[int]:
    """No program can set ctime back, so it shows an edit that keeps the size and the date."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


class Hashes:
    def __init__(self, store: Path) -> None:
        self._store = store
        self._known: dict[str, list] = {}
        self._unsaved = False
        with suppress(OSError, ValueError):
            self._known = read_json(store)

    def of(self, path: Path) -> str:
        size, _, changed = stamp = size_and_dates(path)
        *known_stamp, known = self._known.get(str(path), [""])
        if known_stamp == stamp:
            return known
        settled = abs(time.time_ns() - changed) > _SETTLED_NS
        if size > _SLOW_BYTES:
            print(f"Reading {path} once, to tell when it changes.", file=sys.stderr)
        found = hash_file(path)
        if settled:
            self._known[str(path)] = [*stamp, found]
            self._unsaved = True
        return found

    def save(self) -> None:
        if self._unsaved:
            with suppress(OSError, ValueError):  # it only saves time
                write_json(self._store, self._known)
            self._unsaved = False
