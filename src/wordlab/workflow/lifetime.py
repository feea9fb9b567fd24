"""Processes that end with the one that started them."""

import os
import threading
import time
from contextlib import suppress

# Each names a process: the one that called `wordlab.run`, and the Snakemake that starts the jobs.
CALLER_VARIABLE, RUN_VARIABLE = "WORDLAB_CALLER", "WORDLAB_RUN"


def end_with(ancestor: int) -> None:
    """End this process and its workers as soon as `ancestor` is gone."""
    parent = os.getppid()

    def watch() -> None:
        with suppress(ProcessLookupError):
            while os.getppid() == parent:
                os.kill(ancestor, 0)  # a shell may stand between
                time.sleep(0.1)
        kill_children()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def kill_children() -> None:
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
