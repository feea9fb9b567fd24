"""Downloading a corpus or pretrained vectors. A file gets its name only once it is checked."""

import gzip
import hashlib
import os
import re
import shutil
from importlib.metadata import version
from io import BytesIO
from json import loads
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import gdown
import requests
import urllib3
from gdown.exceptions import DownloadError
from gdown.parse_url import is_google_drive_url

from wordlab.corpus.formats.chunks import head_of
from wordlab.errors import WordlabError
from wordlab.files.streams import WEB_PAGE, open_bytes
from wordlab.terminal.progress import Progress

DRIVE_URL = "https://drive.google.com/uc?id={}"
TIMEOUT = 60  # seconds
RETRY = urllib3.Retry(
    total=4,
    backoff_factor=1,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    raise_on_status=False,
    retry_after_max=900,
)
# Wikimedia blocks clients that do not name themselves.
_HEADERS = {"User-Agent": f"wordlab/{version('wordlab')}", "Accept-Encoding": "identity"}
_BROKEN_OFF = (urllib3.exceptions.ProtocolError, urllib3.exceptions.ReadTimeoutError, EOFError)


def download(source: str, output: Path) -> None:
    """`source` is a URL, `drive:ID`, or `gensim:NAME` for a name in gensim-data."""
    if output.exists():
        return
    kind, _, name = source.partition(":")
    address = {"drive": DRIVE_URL.format(name), "gensim": name}.get(kind, source)
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".download.", dir=output.parent) as folder:
        fetched = Path(folder, output.name)
        try:
            if kind == "gensim":
                _from_gensim(name, fetched)
            elif kind == "drive" or is_google_drive_url(address):  # gdown passes Drive's warnings
                # Its retries could join two versions. The course's parts have a checksum to tell.
                retries = 4 if kind == "drive" else 0
                gdown.download(
                    address, str(fetched), use_cookies=False, retries=retries, timeout=TIMEOUT
                )
            else:
                with fetched.open("wb") as file:
                    _get(address, file, output.name)
            _check(fetched)
        except (*_BROKEN_OFF, DownloadError, OSError, ValueError, WordlabError) as error:
            cause = " ".join(str(error).split()).removeprefix(f"{fetched}: ")
            by_hand = (
                f". Open it in a browser, save the file as data/{output.name}, and run the same "
                "command again. Parts in data/ are not downloaded."
            )
            raise WordlabError(
                f"{address}: download failed: {cause}{by_hand * (kind == 'drive')}"
            ) from error
        fetched.replace(output)


def _get(url: str, file: BinaryIO, label: str) -> None:
    """A body that breaks off starts again, so two versions of a file are never joined."""
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=RETRY))
        for retries_left in (2, 1, 0):
            with session.get(url, headers=_HEADERS, stream=True, timeout=TIMEOUT) as reply:
                if reply.status_code != requests.codes.ok:
                    raise WordlabError(f"{reply.status_code} {reply.reason}")
                # Unlike urllib3's own decoder, gzip notices a body that is cut short.
                is_packed = "gzip" in reply.headers.get("Content-Encoding", "")
                body = gzip.GzipFile(fileobj=reply.raw) if is_packed else reply.raw
                size = None if is_packed else reply.raw.length_remaining
                file.truncate(file.seek(0))
                try:
                    with Progress(label, size, "B") as progress:
                        while data := body.read(1 << 20):
                            progress.advance(file.write(data))
                    return
                except _BROKEN_OFF as error:
                    if not retries_left:
                        raise WordlabError("the connection broke three times") from error


def _from_gensim(name: str, path: Path) -> None:
    from gensim import downloader

    if (cached := Path(downloader.BASE_DIR, name, f"{name}.gz")).is_file():
        shutil.copyfile(cached, path)  # gensim has checked it
        return
    _get(downloader.DATA_LIST_URL, listed := BytesIO(), "gensim-data's list")
    listing = loads(listed.getvalue())
    if not (entry := listing["corpora" if name == "text8" else "models"].get(name)):
        names = ", ".join(listing["models"])
        raise WordlabError(f"it is neither a file nor a model in gensim-data; give one of {names}")
    with path.open("w+b") as file:
        _get(f"{downloader.DOWNLOAD_BASE_URL}/{name}/{name}.gz", file, name)
        file.seek(0)
        if hashlib.file_digest(file, "md5").hexdigest() != entry["checksum"]:
            raise WordlabError("its checksum is wrong; run the same command again")


def _check(path: Path) -> None:
    if not path.stat().st_size:
        raise WordlabError("the server sent an empty file")
    if re.match(WEB_PAGE, head_of(path)):
        raise WordlabError("the server sent a web page, not the data")
    with open_bytes(path) as stream:  # to the end, where the compression has its checksum
        while stream.read(1 << 20):
            pass
    with path.open("rb") as file:
        os.fsync(file.fileno())
