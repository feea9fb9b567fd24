"""One request for the rest of a file, added to the bytes that earlier requests brought."""

import re
from dataclasses import asdict, dataclass
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import requests

from wordlab.files.atomic import read_json, write_json
from wordlab.terminal.progress import Progress

TIMEOUT_SECONDS = 60
USER_AGENT = f"wordlab/{version('wordlab')} (downloads text to train word vectors)"


@dataclass(frozen=True)
class Edition:
    """What tells one state of the server's file from another."""

    size: int | None
    validator: str | None  # a strong ETag, or else the date of the last change


class Transfer:
    """Each call fetches what `path` lacks, or all of it if the server's file has changed."""

    def __init__(self, url: str, path: Path) -> None:
        self._url, self._path, self._record = url, path, path.with_name(f"{path.name}.json")
        # That of the bytes in `path`, if they can be gone on from.
        self._edition = Edition(**read_json(self._record)) if self._record.exists() else None

    def __call__(self) -> None:
        # Offsets must count the bytes as they are stored.
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
        start = self._resume_from()
        if start and self._edition:
            headers["Range"] = f"bytes={start}-"
            if self._edition.validator:
                headers["If-Range"] = self._edition.validator
        with requests.get(
            self._url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS
        ) as reply:
            if reply.status_code == HTTPStatus.OK:
                self._begin(reply)
                return self._receive(reply, 0)
            if start and reply.status_code == HTTPStatus.PARTIAL_CONTENT:
                if _place_of(reply) == (start, self._edition):
                    return self._receive(reply, start)
            elif not (start and reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
                raise requests.HTTPError(f"{reply.status_code} {reply.reason}", response=reply)
        self._edition = None  # the file has changed, and the server did not heed If-Range
        return self()

    def has_validator(self) -> bool:
        return bool(self._edition and self._edition.validator)

    def _resume_from(self) -> int:
        if not (self._edition and self._path.exists()):
            return 0
        # Of a whole file the last byte is asked for, to learn whether it is still the same.
        return min(self._path.stat().st_size, (self._edition.size or 1 << 63) - 1)

    def _begin(self, reply: requests.Response) -> None:
        self._record.unlink(missing_ok=True)
        self._path.write_bytes(b"")
        edition = _edition_of(reply, reply.headers.get("Content-Length", ""))
        self._edition = edition if edition and (edition.size or edition.validator) else None
        if self._edition:
            write_json(self._record, asdict(self._edition))

    def _receive(self, reply: requests.Response, start: int) -> None:
        size = self._edition.size if self._edition else None
        with (
            self._path.open("r+b") as file,
            Progress(self._path.name, size, "B", start) as progress,
        ):
            file.seek(start)
            # read1 returns what has come, so that a broken line loses none of it.
            while data := reply.raw.read1(1 << 20, decode_content=True):
                file.write(data)
                progress.advance(len(data))
            if size and file.tell() != size:
                raise ConnectionError(f"{file.tell():,} of {size:,} bytes arrived")


def _place_of(reply: requests.Response) -> tuple[int, Edition | None] | None:
    found = re.fullmatch(r"bytes (\d+)-\d+/(\d+|\*)", reply.headers.get("Content-Range", ""))
    return (int(found[1]), _edition_of(reply, found[2])) if found else None


def _edition_of(reply: requests.Response, size: str) -> Edition | None:
    """None for a body that is compressed on its way, whose offsets are not those of the file."""
    if reply.headers.get("Content-Encoding", "identity").lower() != "identity":
        return None
    tag = reply.headers.get("ETag", "")
    validator = tag if tag and not tag.startswith("W/") else reply.headers.get("Last-Modified")
    return Edition(int(size) if size.isdecimal() else None, validator)
