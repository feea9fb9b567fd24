"""Clean a MediaWiki XML dump into parts with one article a line."""

import argparse
from pathlib import Path

from wordlab.corpus.formats.dumps import clean_dump
from wordlab.corpus.stages import CLEAN_DUMP
from wordlab.errors import plain_errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dump", type=Path, required=True)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        clean_dump(args.dump, [args.output / name for name in CLEAN_DUMP.files], args.threads)


if __name__ == "__main__":
    main()
