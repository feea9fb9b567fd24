"""Locks that end with their process, and processes that end with their parent."""

import errno
import fcntl
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from wordlab.errors import WordlabError

# Names the process that called `wordlab.run`, so that the run does not outlive it.
CALLER_VARIABLE = "WORDLAB_CALLER"

_POLL_SECONDS = 0.1
_ECHO_SECONDS = 2.0  # one Ctrl-C can arrive twice: from the terminal and from the caller
_PATIENCE_SECONDS = 1.0  # for a run that was killed a moment ago to be gone


def lock_run(path: Path) -> None:
    """Hold the working folder until this process ends, or refuse if another run holds it."""
    descriptor = _open(path)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not _lock(descriptor, path, wait=False):
        if time.monotonic() > deadline:
            raise WordlabError(
                f"another run is at work in {Path.cwd()} ({path.read_text()}); "
                "wait for it or stop it, then run this again"
            )
        time.sleep(_POLL_SECONDS)
    os.ftruncate(descriptor, 0)
    os.write(descriptor, f"process {os.getpid()} on {os.uname().nodename}".encode())


def lock_job(path: Path) -> None:
    """Wait for a copy of this job that outlived its run, as one on a cluster can."""
    _lock(_open(path), path, wait=True)


def end_with(ancestor: int) -> None:
    """End this process and its workers as soon as `ancestor` is gone."""
    parent = os.getppid()

    def watch() -> None:
        with suppress(ProcessLookupError):
            while os.getppid() == parent:
                os.kill(ancestor, 0)  # a shell may stand between
                time.sleep(_POLL_SECONDS)
        _kill_children()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def on_interrupt(announce: Callable[[], None]) -> None:
    """Call `announce` on Ctrl-C, and end the jobs: a notebook signals this process alone."""
    first = -_ECHO_SECONDS

    def interrupt(*_: object) -> None:
        nonlocal first
        if time.monotonic() - first > _ECHO_SECONDS:
            first = time.monotonic()
            announce()
            later = threading.Timer(_ECHO_SECONDS, _kill_children, ["wordlab.workflow.job"])
            later.daemon = True
            later.start()
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)


def _kill_children(module: str = "") -> None:
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if not module or module in child.cmdline():
                for process in [*child.children(recursive=True), child]:
                    process.kill()


def _open(path: Path) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)


def _lock(descriptor: int, path: Path, wait: bool) -> bool:
    # Unlike flock, lockf is not inherited by forked workers, which could hold it for ever.
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EAGAIN):
            return False
        raise WordlabError(
            f"{path}: cannot be locked ({error.strerror}); work on a file system that has locks"
        ) from error
    return True
