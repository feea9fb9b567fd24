"""Downloading a corpus or pretrained vectors. A file gets its name only once it is checked."""

import hashlib
import shutil
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gdown
from gdown.exceptions import DownloadError
from gdown.parse_url import is_google_drive_url
from xopen import xopen

from wordlab.corpus.find.patience import FAILURES, cause_of, lock_for, persist, turn_at_host
from wordlab.corpus.find.transfer import TIMEOUT_SECONDS, Transfer
from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic
from wordlab.files.streams import is_web_page, open_bytes

DRIVE_URL = "https://drive.google.com/uc?id={}"
DRIVE_RESUMES = 5  # within an attempt

# How a file of each compression starts. The first three always hold a checksum of their content.
_STARTS = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ", ".zst": b"(\xb5/\xfd"}
_CHECKSUMMED = tuple(_STARTS.values())[:3]


def download(source: str, output: Path) -> None:
    """`source` is a URL, `drive:ID`, or `gensim:NAME` for a name in gensim-data."""
    if output.exists():
        return
    kind, _, name = source.partition(":")
    address = {"drive": DRIVE_URL.format(name), "gensim": name}.get(kind, source)
    # What has arrived stays in this folder, from one run to the next, until the file is whole.
    fetched = output.with_name(f".download.{output.name}") / output.name
    try:
        with lock_for(output.parent, str(output.resolve())):
            if output.exists():  # another run has fetched it meanwhile
                return
            if kind == "gensim":
                _fetch_from_gensim(name, fetched)
            else:
                _fetch(address, fetched, from_drive=kind == "drive" or is_google_drive_url(address))
            with atomic(output) as whole:
                fetched.replace(whole)
            _discard(fetched)
    except (*FAILURES, WordlabError, ValueError) as error:
        cause = cause_of(error).removeprefix(f"{fetched}: ")
        if kind == "drive":
            raise WordlabError(
                f"{output.name}: Google Drive did not send the file ({cause}). Open {address} in "
                f"a browser, save the file as data/{output.name}, and run the same command again. "
                "Parts in data/ are not downloaded."
            ) from error
        kept = _bytes_kept(fetched)
        advice = f"; {kept:,} bytes are kept for the next run" if kept else ""
        raise WordlabError(f"{address}: download failed: {cause}{advice}") from error


def _fetch(url: str, path: Path, from_drive: bool = False, md5: str | None = None) -> None:
    """Fetch and check a file. After a failure, only what a later run can go on from is left."""
    path.parent.mkdir(parents=True, exist_ok=True)
    transfer = None if from_drive else Transfer(url, path)
    attempt: Callable[[], None] = transfer or partial(_ask_drive, url, path)
    if not _outlasts_the_run(path, transfer):
        _empty(path)
    had_bytes = _bytes_kept(path) > 0
    try:
        with turn_at_host(path.parents[1], url):
            persist(attempt, partial(_bytes_kept, path))
    except BaseException:
        if not _outlasts_the_run(path, transfer):
            _discard(path)
        raise
    try:
        _check(path, md5)
    except WordlabError:
        _discard(path)
        if not had_bytes:
            raise
        _fetch(url, path, from_drive, md5)  # the kept bytes may have been of an older file


def _outlasts_the_run(path: Path, transfer: Transfer | None) -> bool:
    """Whether a change of the server's file would be noticed: by its word, or by a checksum."""
    for part in _parts(path):
        with part.open("rb") as file:
            start = file.read(8)
        return bool(start) and (
            start.startswith(_CHECKSUMMED) or bool(transfer and transfer.has_validator())
        )
    return False


def _ask_drive(url: str, path: Path) -> None:
    """gdown gets past Drive's warning pages, under the browser's name that they need."""
    if not _outlasts_the_run(path, None):
        _empty(path)
    try:
        gdown.download(
            url,
            str(path),
            use_cookies=False,
            resume=True,
            retries=DRIVE_RESUMES,
            timeout=TIMEOUT_SECONDS,
        )
    except DownloadError as error:
        if "byte range" in str(error):  # it would be refused in every later run too
            _empty(path)
        raise


def _fetch_from_gensim(name: str, path: Path) -> None:
    from gensim import downloader

    if (cached := Path(downloader.BASE_DIR, name, f"{name}.gz")).is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(cached, path)  # gensim has checked it
        return
    usual_timeout = socket.getdefaulttimeout()
    socket.setdefaulttimeout(TIMEOUT_SECONDS)  # gensim sets none, and would wait for ever
    try:
        listing = downloader.info()
    except ValueError as error:
        raise WordlabError("gensim-data's list of names could not be fetched") from error
    finally:
        socket.setdefaulttimeout(usual_timeout)
    entry = listing["corpora" if name == "text8" else "models"].get(name)
    if not entry:
        what = "text, not vectors," if name in listing["corpora"] else "neither a file nor a name"
        raise WordlabError(
            f"it is {what} in gensim-data; give one of {', '.join(listing['models'])}"
        )
    _fetch(f"{downloader.DOWNLOAD_BASE_URL}/{name}/{name}.gz", path, md5=entry["checksum"])


def _check(path: Path, md5: str | None) -> None:
    if is_web_page(path):
        raise WordlabError("the server sent a web page, not the data")
    with path.open("rb") as file:
        if not (start := file.read(8)):
            raise WordlabError("the server sent an empty file")
        file.seek(0)
        if md5 and hashlib.file_digest(file, "md5").hexdigest() != md5:
            raise WordlabError("its checksum is wrong; run the same command again")
    if not start.startswith(_STARTS.get(path.suffix.lower(), b"")):
        _compress_as_named(path)
    with open_bytes(path) as stream:  # to the end, where the compression has its checksum
        while stream.read(1 << 20):
            pass


def _compress_as_named(path: Path) -> None:
    """Some servers unpack a file as they send it, and readers go by its name."""
    sent = path.replace(path.with_name("sent"))
    packing = path.suffix.lower()[1:]
    with open_bytes(sent) as plain, xopen(path, "wb", 1, threads=0, format=packing) as packed:
        shutil.copyfileobj(plain, packed)


def _parts(path: Path) -> list[Path]:
    """The file that is being filled, under our name or gdown's, if there is one."""
    return [part for part in (path, *path.parent.glob("*.part")) if part.is_file()]


def _bytes_kept(path: Path) -> int:
    return sum(part.stat().st_size for part in _parts(path))


def _empty(path: Path) -> None:
    for part in _parts(path):
        part.unlink()


def _discard(path: Path) -> None:
    shutil.rmtree(path.parent, ignore_errors=True)
