"""Gather a run's scores into summary.csv, categories.csv and vocabulary.csv."""

import argparse
from pathlib import Path

from wordlab.errors import plain_errors
from wordlab.report.analysis.run import load_run
from wordlab.report.analysis.tables import write_tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--manifest", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        write_tables(load_run(args.manifest), args.output)


if __name__ == "__main__":
    main()
