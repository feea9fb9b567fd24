"""Locks that end with their process, however it ends."""

import fcntl
import os
import time
from pathlib import Path

from wordlab.errors import WordlabError


def lock(path: Path, wait: bool = True) -> bool:
    """Hold `path` from now on. Unlike flock, lockf is not inherited by workers."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError, PermissionError:
        return False
    except OSError as error:
        raise WordlabError(
            f"{path}: cannot be locked ({error.strerror}); work on a file system that has locks"
        ) from error
    os.ftruncate(descriptor, 0)
    os.write(descriptor, f"process {os.getpid()} on {os.uname().nodename}".encode())
    return True


def lock_run(path: Path) -> None:
    """Hold the working folder, or refuse if another run holds it."""
    for _ in range(10):  # a run that was killed a moment ago is soon gone
        if lock(path, wait=False):
            return
        time.sleep(0.1)
    raise WordlabError(
        f"another run is at work in {Path.cwd()} ({path.read_text()}); "
        "wait for it or stop it, then run this again"
    )
