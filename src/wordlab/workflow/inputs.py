"""The user's files. They enter identities by their content, and must not change under a job."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from wordlab.errors import WordlabError
from wordlab.files.atomic import read_json
from wordlab.files.hashing import Hashes, size_and_dates
from wordlab.files.naming import digest
from wordlab.workflow.places import STATE, WORK


class Input(NamedTuple):
    path: Path  # a file, or a folder of questions
    stamp: str  # its content when the run was planned
    source: str = ""  # of a download

    @property
    def files(self) -> list[Path]:
        if self.path.is_dir():
            return [file for file in sorted(self.path.rglob("*")) if file.is_file()]
        return [self.path]

    @property
    def identity(self) -> str:
        return self.source + self.stamp


def stamped(path: Path, source: str = "") -> Input:
    if source:
        return Input(path, _download_stamp(path), source)
    if not path.is_dir():
        return Input(path, hashes().of(path))
    files = Input(path, "").files
    return Input(path, digest([(str(one.relative_to(path)), hashes().of(one)) for one in files]))


def existing(text: str, key: str, hint: str = "", folder_too: bool = False) -> Input:
    path = Path(text)
    if path.is_file() or (folder_too and path.is_dir()):
        return stamped(path)
    cause = "is a folder, not a file" if path.is_dir() else "no such file"
    raise WordlabError(f"{key}: {text}: {cause}{hint}")


def hashes() -> Hashes:
    return _hashes(STATE.absolute() / "hashes.json")


def in_a_file(text: str) -> Path:
    """For what is too long for a command."""
    path = WORK / "arguments" / digest(text)
    content = text.encode(errors="surrogateescape")
    if not path.exists() or path.stat().st_size != len(content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path


def listed(value: Any) -> str:
    return str(in_a_file(json.dumps(value, default=str)))


def read_inputs(listing: Path) -> list[Input]:
    return [Input(Path(path), *rest) for path, *rest in read_json(listing)]


def fingerprints(inputs: Iterable[Input]) -> dict[Path, list[int]]:
    """These differ after any write, even one that has been undone."""
    return {file: size_and_dates(file) for one in inputs for file in one.files}


def _download_stamp(path: Path) -> str:
    """Empty, also before the download, unless the file has changed since it was first fetched."""
    record = STATE / "downloads" / path.name
    seen = record.read_text().split() if record.exists() else []
    if path.is_file() and seen[-1:] != [hashes().of(path)]:
        seen = [*seen[:1], hashes().of(path)]
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(" ".join(seen))
    return seen[-1] if len(set(seen)) > 1 else ""


_hashes = cache(Hashes)
