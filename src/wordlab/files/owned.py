"""Which files in a results folder wordlab wrote. It replaces and deletes no others.

For each such file, .wordlab/written/ holds one of the same name with the hashes that its
content may have, so a file that the user has edited or replaced is no longer wordlab's.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.files.atomic import PARTIAL, atomic
from wordlab.files.hashing import hash_file

STATE_FOLDER = ".wordlab"


class Owned:
    def __init__(self, results: Path, hash_of: Callable[[Path], str] = hash_file) -> None:
        self._results, self._hash_of = results, hash_of
        self._written = results / STATE_FOLDER / "written"

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """Like `atomic`. A file that the user has saved there since `require` is set aside."""
        with atomic(path) as partial:
            yield partial
            if not self.owns(path):
                names = (path.with_stem(f"{path.stem}-yours-{number}") for number in count(1))
                path.rename(free := next(name for name in names if not name.exists()))
                print(f"{path} was saved during this run: it is now {free}", file=sys.stderr)
            # Noted before the rename, and beside the old hash: a kill may fall on either side.
            old, new = [hash_file(path)] if path.is_file() else [], hash_file(partial)
            self._note(path, *old, new)
        if old:
            self._note(path, new)

    def remove(self, path: Path) -> None:
        """Delete `path` if it is wordlab's."""
        if self.owns(path):
            path.unlink(missing_ok=True)
        self._entry(path).unlink(missing_ok=True)

    def listed(self, folder: Path) -> list[Path]:
        """What wordlab wrote in `folder`, whether or not it is still there."""
        entries = (entry for entry in self._entry(folder).glob("*") if entry.is_file())
        return [folder / entry.name for entry in entries if not entry.name.startswith(PARTIAL)]

    def owns(self, path: Path) -> bool:
        """Whether writing to `path` would lose nothing of the user's."""
        if not path.exists():
            return not path.is_symlink()
        return path.is_file() and self._hash_of(path) in self.noted(path)

    def noted(self, path: Path) -> list[str]:
        """The hashes of what wordlab wrote there."""
        entry = self._entry(path)
        return entry.read_text().split() if entry.is_file() else []

    def require(self, paths: Iterable[Path]) -> None:
        if foreign := [str(path) for path in paths if not self.owns(path)]:
            more = f" and {len(foreign) - 5} more" if foreign[5:] else ""
            them = "them" if foreign[1:] else "it"
            raise WordlabError(
                f"{', '.join(foreign[:5])}{more}: this run would replace what wordlab did not "
                f"write, or what was edited since; move or delete {them}, or run in another folder"
            )

    def seal(self, path: Path) -> None:
        """Own `path` only as long as it holds what it holds now."""
        self._note(path, *([hash_file(path)] if path.is_file() else []))

    def _note(self, path: Path, *hashes: str) -> None:
        with atomic(self._entry(path)) as partial:
            partial.write_text("\n".join(hashes))

    def _entry(self, path: Path) -> Path:
        return self._written / path.relative_to(self._results)
