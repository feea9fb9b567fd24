"""The whole workflow, from Python."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TextIO

from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic

if TYPE_CHECKING:
    import pandas as pd

from wordlab.api.results import read_summary
from wordlab.files.naming import AnyPath, digest
from wordlab.workflow.lifetime import CALLER_VARIABLE


def run(
    config: Mapping[str, Any] | AnyPath | None = None,
    *,
    folder: AnyPath = ".",
    cores: int | None = None,
    arguments: Sequence[str] = (),
) -> pd.DataFrame:
    """Do what `wordlab run` does in `folder`, and return the summary.

    `config` is a file or its content, laid over the folder's config.yaml. `arguments` go to
    Snakemake. Only what is missing or out of date is built.
    """
    from wordlab.config.yaml_file import read_config

    Path(folder).mkdir(parents=True, exist_ok=True)
    if isinstance(config, Mapping):
        config = _saved(config, Path(folder))
    elif config:
        read_config(Path(config))
    options = [f"--configfile={Path(config).absolute()}"] if config else []
    options += ["--cores", str(cores)] if cores else []
    if status := _run_command([*options, *arguments], Path(folder)):
        raise WordlabError(f"the run failed with status {status}; the cause is printed above")
    return read_summary(folder)


def _run_command(arguments: list[str], folder: Path) -> int:
    """`wordlab run` in a process of its own, which ends with this one."""
    # A notebook replaces Python's streams, and never sees what a child writes to the real ones.
    relayed = sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__
    pipe = subprocess.PIPE if relayed else None
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "wordlab", "run", *arguments],
        cwd=folder,
        env=os.environ | {CALLER_VARIABLE: str(os.getpid())},
        stdout=pipe,
        stderr=pipe,
        errors="replace",
    ) as command:
        streams = [(command.stdout, sys.stdout), (command.stderr, sys.stderr)]
        relays = [threading.Thread(target=_relay, args=pair) for pair in streams if relayed]
        for relay in relays:
            relay.start()
        try:
            return command.wait()
        except KeyboardInterrupt:
            command.send_signal(signal.SIGINT)  # it needs a moment to cancel its jobs
            with suppress(KeyboardInterrupt, subprocess.TimeoutExpired):
                command.wait(timeout=60)
            command.kill()
            raise
        finally:
            for relay in relays:
                relay.join()


def _relay(source: IO[str], sink: TextIO) -> None:
    for line in source:
        with suppress(OSError, ValueError):  # a closed or narrow stream must not block the run
            sink.write(line)
            sink.flush()


def _saved(config: Mapping[str, Any], folder: Path) -> Path:
    """In the working folder, where a cluster's nodes can read it too."""
    from wordlab.config.schema import checked

    text = json.dumps(dict(config), default=_plain, ensure_ascii=False)
    checked(json.loads(text), "config")
    path = folder / ".snakemake" / "configs" / f"{digest(text)}.yaml"
    with atomic(path) as partial:
        partial.write_text(text, "utf-8")
    return path


def _plain(value: Any) -> Any:
    """A config made in a notebook may hold NumPy values, ranges and paths."""
    if isinstance(value, range):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)
