"""Set a corpus's cloze exam, from its held-out articles."""

import argparse
from pathlib import Path

from wordlab.errors import plain_errors
from wordlab.score.cloze_setting import write_exam
from wordlab.score.stages import EXAM_FILE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", type=Path, nargs="+", required=True, help="tokenised parts")
    parser.add_argument("--ratio", type=float, required=True, help="of the largest sample")
    parser.add_argument("--tokens", required=True, help="the token rule")
    parser.add_argument("--sample-seed", type=int, required=True)
    parser.add_argument("--stopwords", nargs="*", default=[], help="files of words not to ask for")
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        exam = args.output / EXAM_FILE
        write_exam(args.parts, args.ratio, args.tokens, args.sample_seed, args.stopwords, exam)


if __name__ == "__main__":
    main()
