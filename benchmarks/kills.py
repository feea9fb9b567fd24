"""Kill a real run at random moments, and check that it still ends in an undisturbed run's bytes.

python -m benchmarks.kills CORPUS [--kills 20] [--ratio 0.1] [--epochs 5]
"""

import argparse
import hashlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# Not model.json or summary.csv, which hold the training time.
COMPARED = ("models/*/vectors.bin", "models/*/predictions.csv", "vocabulary.csv")


@dataclass
class Outcome:
    kills: int = 0
    resumed: int = 0  # trainings that went on from a checkpoint
    finished: int = 0  # runs that were brought to their end, and compared
    faults: list[str] = field(default_factory=list)


def trial(config: dict[str, Any], scratch: Path, kills: int, seed: int) -> Outcome:
    calm, stormy = scratch / "undisturbed", scratch / "killed"
    for folder in (calm, stormy):
        folder.mkdir()
        (folder / "config.yaml").write_text(json.dumps(config))
    started = time.monotonic()
    _run(calm)
    duration, expected = time.monotonic() - started, _digests(calm)

    chance, outcome, finished = random.Random(seed), Outcome(), False
    while not outcome.faults and (outcome.kills < kills or not finished):
        if finished:
            shutil.rmtree(stormy / "results")
        moment = chance.uniform(0, duration / 2) if outcome.kills < kills else None
        finished = _run(stormy, kill_after=moment, jobs_too=chance.random() < 0.5)
        outcome.resumed += (stormy / "terminal.txt").read_text().count("from its checkpoint")
        outcome.kills += not finished
        if finished:
            outcome.finished += 1
            outcome.faults += _faults(stormy, expected)
    return outcome


def _run(folder: Path, kill_after: float | None = None, jobs_too: bool = False) -> bool:
    """Whether the run finished. The kill hits the whole run, or only the command that was typed."""
    terminal = folder / "terminal.txt"
    with terminal.open("w") as output:
        run = subprocess.Popen(
            [sys.executable, "-m", "wordlab", "run", "tables"],
            cwd=folder,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        if run.wait(kill_after):
            raise RuntimeError(f"the run failed:\n{terminal.read_text()}")
    except subprocess.TimeoutExpired:
        (os.killpg if jobs_too else os.kill)(run.pid, signal.SIGKILL)
        return False
    finally:
        run.kill()
        run.wait()
    return True


def _digests(folder: Path) -> dict[str, str]:
    files = [file for pattern in COMPARED for file in (folder / "results").glob(pattern)]
    return {
        str(file.relative_to(folder)): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in files
    }


def _faults(folder: Path, expected: dict[str, str]) -> list[str]:
    found = _digests(folder)
    faults = [
        f"{name} {'differs' if name in found else 'is missing'}"
        for name in expected | found
        if found.get(name) != expected.get(name)
    ]
    leftovers = [*folder.rglob("checkpoint*"), *folder.rglob(".partial*")]
    return faults + [f"{path.relative_to(folder)} was left behind" for path in leftovers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--ratio", type=float, default=0.1)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    config = {
        "corpus": str(args.corpus.resolve()),
        "baseline": {"ratio": args.ratio, "epochs": args.epochs},
        "experiments": {"architecture": {"method": ["skipgram", "glove"]}},
    }
    scratch = Path(tempfile.mkdtemp())
    outcome = trial(config, scratch, args.kills, args.seed)
    print(
        f"{outcome.kills} kills, {outcome.resumed} trainings resumed from a checkpoint, "
        f"{outcome.finished} runs finished and compared, {len(outcome.faults)} faults"
    )
    if outcome.faults:
        sys.exit("\n".join([*outcome.faults, f"Both runs are kept in {scratch}"]))
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
