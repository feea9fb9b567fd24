"""Write report.html, with its figures and tables."""

import argparse
import shutil
from pathlib import Path

from threadpoolctl import threadpool_limits

from wordlab.errors import plain_errors
from wordlab.report.analysis.run import load_run
from wordlab.report.page.writing import write_report
from wordlab.report.stages import EXHIBIT_FOLDERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--manifest", type=Path, required=True)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    for name in EXHIBIT_FOLDERS:  # of an earlier attempt: they are no outputs
        shutil.rmtree(args.output / name, ignore_errors=True)
    with plain_errors(), threadpool_limits(args.threads):
        write_report(load_run(args.manifest), args.output)


if __name__ == "__main__":
    main()
