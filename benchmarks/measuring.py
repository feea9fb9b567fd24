"""Timing commands, alone and in interleaved races."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median


@dataclass
class Measure:
    seconds: float
    peak_mb: int  # of the largest process, mapped files included
    lines: list[tuple[float, str]] = field(default_factory=list)  # with the time each appeared

    def last_line_with(self, text: str) -> tuple[float, str]:
        return next(line for line in reversed(self.lines) if text in line[1])


type Contestant = Callable[[], Measure]

# A process starts with its parent's peak memory on record, so each command gets a small parent.
_PARENT = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - started} {usage.ru_maxrss >> 10}", file=sys.stderr)
sys.exit(status != 0)
"""


def run(
    *command: object,
    folder: Path | None = None,
    stdin: Path | None = None,
    stdout: Path | None = None,
) -> Measure:
    started = time.perf_counter()
    with (
        stdin.open("rb") if stdin else nullcontext() as source,
        stdout.open("wb") if stdout else nullcontext() as sink,
        subprocess.Popen(
            [sys.executable, "-S", "-c", _PARENT, *map(str, command)],
            cwd=folder,
            stdin=source,
            stdout=sink or subprocess.PIPE,
            stderr=subprocess.PIPE if sink else subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process,
    ):
        output = process.stdout or process.stderr or ()
        lines = [(time.perf_counter() - started, line.strip()) for line in output if line.strip()]
    if process.returncode:
        sys.exit("\n".join([f"failed: {command}", *(text for _, text in lines[-10:])]))
    seconds, peak_mb = lines.pop()[1].split()
    return Measure(float(seconds), int(peak_mb), lines)


def wordlab(*arguments: object, folder: Path | None = None) -> Measure:
    return run(sys.executable, "-m", "wordlab", *arguments, folder=folder)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def race(work: str, ours: Contestant, peers: dict[str, Contestant], repeats: int) -> None:
    """Print a row for each peer, with the medians of runs that take turns."""
    rounds = [[contestant() for contestant in (ours, *peers.values())] for _ in range(repeats)]
    own, *others = (
        Measure(median(one.seconds for one in runs), max(one.peak_mb for one in runs))
        for runs in zip(*rounds, strict=True)
    )
    mine = f"{own.seconds:.2f} s, {own.peak_mb} MB"
    if not peers:
        print_row(work, mine, "", "", "")
    for name, other in zip(peers, others, strict=True):
        theirs = f"{other.seconds:.2f} s, {other.peak_mb} MB"
        print_row(work, mine, name, theirs, f"{other.seconds / own.seconds:.1f}x")
