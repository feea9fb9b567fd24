"""Runs one stage's script as a job: locked, logged, on the planned text, and gone with its run.

A rule calls it as: wordlab-stage NAME LOG [--reads LISTING] ARGUMENT... --output PATH
"""

import atexit
import gc
import io
import os
import runpy
import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from wordlab.errors import WordlabError, plain_errors
from wordlab.files.locks import lock
from wordlab.files.naming import digest
from wordlab.workflow.inputs import Input, fingerprints, read_inputs, stamped
from wordlab.workflow.lifetime import RUN_VARIABLE, end_with
from wordlab.workflow.places import PACKAGE, WORKFLOW

ERROR_MARK = "wordlab: error: "


def provide_command(in_conda: bool) -> None:
    """Let the rules find `wordlab-stage`. No path is in their text, so a move changes no rule."""
    os.environ["PATH"] += f"{os.pathsep}{WORKFLOW / 'scripts'}"
    os.environ[RUN_VARIABLE] = str(os.getpid())
    os.environ["WORDLAB_PYTHON"] = "python" if in_conda else sys.executable
    os.environ["WORDLAB_PACKAGE"] = str(_package_alone()) if in_conda else ""


def main() -> None:
    scripts, stage, log_name, *arguments = sys.argv[1:]
    end_with(int(os.environ[RUN_VARIABLE]))
    # A stage makes little garbage, and the search for it slows every import and the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.pop("MPLBACKEND", None)  # a notebook's is not installed for a job to use
    log_path = Path(log_name)
    with plain_errors():
        lock(log_path.with_name(f".{log_path.name}.lock"))  # a copy can outlive its run
        with log_path.open("w", encoding="utf-8", errors="backslashreplace") as log:
            if cause := _run(f"{scripts}/{stage}.py", arguments, log):
                # The run prints it from here: once, though several jobs may share a cause.
                print(cause, file=log)
    sys.exit(1 if cause else 0)


def _run(script: str, arguments: list[str], log: TextIO) -> str | None:
    """Return the cause if the script fails."""
    terminal, sys.stderr = sys.stderr, _Tee(sys.stderr, log)
    try:
        with plain_errors():
            inputs = []
            if arguments[:1] == ["--reads"]:
                inputs, arguments = read_inputs(Path(arguments[1])), arguments[2:]
            sys.argv = [script, *arguments]
            with _unchanged(inputs, output=Path(sys.argv[-1])):
                runpy.run_path(script, run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, str):
            return end.code
        if end.code:
            raise
    except Exception as error:
        traceback.print_exc(file=log)
        return f"{ERROR_MARK}unexpected {error!r}; the traceback is in {log.name}"
    finally:
        sys.stderr = terminal
    return None


@contextmanager
def _unchanged(inputs: list[Input], output: Path) -> Iterator[None]:
    """The output's name vouches for these contents, so nothing else may be left under it."""
    before = fingerprints(inputs)
    changed = [one.path for one in inputs if stamped(one.path, one.source) != one]
    if not changed:
        yield
        after = fingerprints(one for one in inputs if one.path.exists())
        changed = [file for file in before | after if before.get(file) != after.get(file)]
    if changed:
        shutil.rmtree(output, ignore_errors=True)
        raise WordlabError(f"{changed[0]}: changed during the run; run the same command again")


class _Tee(io.TextIOBase):
    def __init__(self, *streams: TextIO) -> None:
        self.streams = streams

    def write(self, text: str) -> int:
        for stream in self.streams:
            with suppress(OSError):  # a closed terminal must not stop the training
                stream.write(text)
                stream.flush()
        return len(text)


def _package_alone() -> Path:
    """A folder with only wordlab in it. Its own may hold libraries that would hide conda's."""
    from importlib import metadata

    (record,) = (file for file in metadata.files("wordlab") or [] if file.name == "METADATA")
    linked = [PACKAGE, Path(record.locate()).parent]
    folder = Path(".snakemake", "source", digest([*map(str, linked)])).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    for path in linked:
        with suppress(FileExistsError):
            (folder / path.name).symlink_to(path)
    return folder


if __name__ == "__main__":
    main()
