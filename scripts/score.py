"""Score a vector file on Google's questions, the user's own, word similarity and cloze."""

import argparse
import json
from pathlib import Path

from wordlab.errors import plain_errors
from wordlab.score.scoring import score_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", type=Path, required=True)
    parser.add_argument("--questions", type=Path, nargs="*", default=[])
    parser.add_argument("--cloze", type=Path, help="the cloze exam")
    parser.add_argument("--sample", type=json.loads, help="the settings of the model's sample")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        score_model(
            args.vectors, args.questions, args.output, args.threads, args.cloze, args.sample
        )


if __name__ == "__main__":
    main()
