"""Build one sample's vocabulary and statistics, and encode its text."""

import argparse
import json
from pathlib import Path

from wordlab.errors import plain_errors
from wordlab.terminal.progress import tell
from wordlab.vocabulary.account import account
from wordlab.vocabulary.building import build_sample
from wordlab.vocabulary.encoded import EncodedSample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settings", type=json.loads, required=True)
    parser.add_argument("--parts", type=Path, nargs="+", required=True, help="tokenised parts")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        build_sample(args.parts, args.settings, args.output, args.threads)
        for line in account(EncodedSample(args.output).statistics, args.settings["tokens"]):
            tell(f"{args.output.name}: {line}")


if __name__ == "__main__":
    main()
