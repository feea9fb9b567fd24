"""Download a URL, a file on Google Drive (drive:ID) or a gensim-data name (gensim:NAME)."""

import argparse
from pathlib import Path

from wordlab.corpus.find.downloading import download
from wordlab.errors import plain_errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        download(args.source, args.output)


if __name__ == "__main__":
    main()
