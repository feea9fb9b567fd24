"""The time that the tables and the report take for a finished run."""

import argparse
import sys
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_header, print_row, run
from wordlab.config.layers import load_config
from wordlab.workflow.inputs import listed
from wordlab.workflow.manifest import manifest
from wordlab.workflow.places import WORKFLOW
from wordlab.workflow.plan import Plan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="a working folder with its config.yaml and results/"
    )
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    print_header("job", "seconds", "MB")
    with chdir(args.folder):
        manifest_file = listed(manifest(Plan(load_config())))
    with TemporaryDirectory() as output:
        options = ["--manifest", manifest_file, "--output", output]
        for job in ("tables", "report"):
            command = [sys.executable, WORKFLOW / "scripts" / f"{job}.py", *options]
            runs = [run(*command, folder=args.folder) for _ in range(args.repeats)]
            seconds = median(one.seconds for one in runs)
            print_row(job, f"{seconds:.2f}", max(one.peak_mb for one in runs))


if __name__ == "__main__":
    main()
