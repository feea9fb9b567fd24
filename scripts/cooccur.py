"""Count a sample's co-occurrences, for GloVe."""

import argparse
from pathlib import Path

from wordlab.cooccurrence.counting import count_cooccurrences
from wordlab.errors import plain_errors
from wordlab.machine import affordable_mb
from wordlab.vocabulary.encoded import EncodedSample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path, required=True)
    parser.add_argument("--window", type=int, required=True)
    parser.add_argument("--memory-mb", type=int, required=True)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    sample, budget = EncodedSample(args.sample), affordable_mb(args.memory_mb) * 2**20
    with plain_errors():
        count_cooccurrences(sample, args.window, args.output, budget, args.threads)


if __name__ == "__main__":
    main()
