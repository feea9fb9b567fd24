"""Respect for a server: how many connections to open, and when to ask again."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPException
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import urllib3
from filelock import BaseFileLock, FileLock, Timeout
from gdown.exceptions import DownloadError, FileURLRetrievalError
from requests.exceptions import SSLError

from wordlab.errors import WordlabError
from wordlab.files.naming import digest
from wordlab.files.user_cache import cache_root
from wordlab.terminal.progress import tell

CONNECTIONS_PER_HOST = 2
ATTEMPTS = 3  # in a row that bring no new byte
FIRST_WAIT_SECONDS = 1.0
ASKED_WAITS = 10  # in a row
LONGEST_WAIT_SECONDS = 900
UNSTATED_WAIT_SECONDS = 30  # after "too many requests" with no Retry-After

FAILURES = (DownloadError, HTTPException, OSError, urllib3.exceptions.HTTPError)


def lock_for(downloads: Path, *what: object) -> BaseFileLock:
    """A lock that all of this user's jobs and runs share. The system frees a killed job's."""
    folder = cache_root() / "downloads"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):  # then it is shared by the runs in this folder
        folder = downloads / ".locks"
        folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / f"{digest(*what)}.lock")


@contextmanager
def turn_at_host(downloads: Path, url: str) -> Iterator[None]:
    host = urlsplit(url).hostname
    locks = [lock_for(downloads, host, number) for number in range(CONNECTIONS_PER_HOST)]
    with ExitStack() as held:
        for lock in cycle(locks):
            with suppress(Timeout):
                held.enter_context(lock.acquire(timeout=0.05))
                break
        yield


def persist(attempt: Callable[[], None], bytes_so_far: Callable[[], int]) -> None:
    """Repeat `attempt` until it succeeds, for as long as the file grows or the server says wait."""
    most, failures, waits = bytes_so_far(), 0, 0
    while True:
        try:
            return attempt()
        except FAILURES as error:
            if bytes_so_far() > most:
                most, failures, waits = bytes_so_far(), 0, 0
                wait = FIRST_WAIT_SECONDS
            elif (asked := _asked_wait(error)) is not None:
                wait, waits = max(asked, FIRST_WAIT_SECONDS), waits + 1
            else:
                wait, failures = FIRST_WAIT_SECONDS * 2**failures, failures + 1
            if failures == ATTEMPTS or waits > ASKED_WAITS or not _may_pass(error):
                raise
            if wait > LONGEST_WAIT_SECONDS:
                raise WordlabError(
                    f"the server is busy ({error}), and asks to wait {wait / 60:,.0f} minutes"
                ) from error
            tell(f"The download stopped ({cause_of(error)}); trying again in {wait:.0f} s")
        time.sleep(wait)


def cause_of(error: BaseException) -> str:
    """In one line, and without the layers of libraries that a network's fault comes through."""
    while not isinstance(error, WordlabError) and (inner := error.__cause__ or error.__context__):
        error = inner
    if isinstance(error, HTTPException):
        return "the connection broke" if "Read" in type(error).__name__ else str(error)
    return " ".join(str(getattr(error, "strerror", None) or error).split())


def _asked_wait(error: Exception) -> float | None:
    reply = getattr(error, "response", None)
    if reply is None:
        return None
    with suppress(KeyError, urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().parse_retry_after(reply.headers["Retry-After"])
    return UNSTATED_WAIT_SECONDS if reply.status_code == HTTPStatus.TOO_MANY_REQUESTS else None


def _may_pass(error: Exception) -> bool:
    """Whether another attempt could succeed: not after a refusal or on a full disk."""
    if (reply := getattr(error, "response", None)) is not None:
        return reply.status_code >= 500 or reply.status_code in (408, 429)
    if isinstance(error, FileURLRetrievalError | SSLError | ValueError):
        return False
    return not getattr(error, "errno", None) or isinstance(error, ConnectionError | TimeoutError)
