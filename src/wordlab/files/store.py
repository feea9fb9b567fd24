"""Where a stage keeps its files: a folder in the workflow, and memory in a single call."""

import io
import json
import mmap
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any

from wordlab.files.atomic import atomic

SECONDS_BETWEEN_DROPS = 0.1

type Contents = bytes | mmap.mmap


class Store(ABC):
    name: str  # for errors
    label: str  # shorter, for progress

    @abstractmethod
    def writing(self, file: str) -> AbstractContextManager[IO[bytes]]:
        """A stream that becomes `file` only if the block succeeds."""

    @abstractmethod
    def reading(self, file: str) -> AbstractContextManager[IO[bytes]]: ...

    @abstractmethod
    def remove(self, file: str) -> None: ...

    @abstractmethod
    def scratch(self) -> IO[bytes]:
        """A file with no name, which is gone once it is closed."""

    def contents(self, file: str) -> Contents:
        """A whole file, read-only and with no copy made."""
        with self.reading(file) as stream:
            if isinstance(stream, io.BytesIO):
                return stream.getvalue()
            return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)

    def read(self, file: str) -> bytes:
        with self.reading(file) as stream:
            return stream.read()

    def write(self, file: str, data: bytes) -> None:
        with self.writing(file) as stream:
            stream.write(data)

    def read_json(self, file: str) -> Any:
        return json.loads(self.read(file))

    def write_json(self, file: str, value: Any) -> None:
        self.write(file, f"{json.dumps(value, indent=2, ensure_ascii=False)}\n".encode())


class Folder(Store):
    def __init__(self, path: Path) -> None:
        self.path, self.name, self.label = path, str(path), path.name

    @contextmanager
    def writing(self, file: str) -> Iterator[IO[bytes]]:
        with atomic(self.path / file) as partial, partial.open("wb") as stream:
            yield stream

    def reading(self, file: str) -> IO[bytes]:
        return (self.path / file).open("rb")

    def remove(self, file: str) -> None:
        (self.path / file).unlink(missing_ok=True)

    def scratch(self) -> IO[bytes]:
        self.path.mkdir(parents=True, exist_ok=True)
        return TemporaryFile(dir=self.path)


class Memory(Store):
    """A file over `spill_bytes`, unless that is None, moves to the temporary folder.

    It has no name there, so not even a killed process leaves it behind.
    """

    def __init__(self, name: str, spill_bytes: int | None) -> None:
        self.name = self.label = name
        self._spill_bytes = spill_bytes
        self._files: dict[str, SpooledTemporaryFile[bytes]] = {}

    @contextmanager
    def writing(self, file: str) -> Iterator[IO[bytes]]:
        stream = self.scratch()
        try:
            yield stream
            stream.flush()
        except BaseException:
            with suppress(OSError):  # on a full disk, closing fails as writing did
                stream.close()
            raise
        self._files[file] = stream

    @contextmanager
    def reading(self, file: str) -> Iterator[IO[bytes]]:
        stream = self._files[file]._file
        stream.seek(0)
        yield stream

    def remove(self, file: str) -> None:
        if file in self._files:
            self._files.pop(file).close()

    def scratch(self) -> SpooledTemporaryFile[bytes]:
        return SpooledTemporaryFile(self._spill_bytes or 0)

    def close(self) -> None:
        for file in list(self._files):
            self.remove(file)


type Place = Path | Store


def store_at(place: Place) -> Store:
    return place if isinstance(place, Store) else Folder(place)


@contextmanager
def dropping_pages(contents: Contents) -> Iterator[None]:
    """Inside the block, only the pages of a mapped file that were read lately count as memory."""
    if not isinstance(contents, mmap.mmap):
        yield
        return
    ended = threading.Event()

    def drop() -> None:
        while not ended.is_set():
            ended.wait(SECONDS_BETWEEN_DROPS)
            contents.madvise(mmap.MADV_DONTNEED)  # a page comes back from the cache when it is read

    dropper = threading.Thread(target=drop, daemon=True)
    dropper.start()
    try:
        yield
    finally:
        ended.set()
        dropper.join()
