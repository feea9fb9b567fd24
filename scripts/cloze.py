"""Set a corpus's cloze exam, from its held-out articles."""

import argparse
from pathlib import Path

from wordlab.corpus.tokens.held_out import read_held_out
from wordlab.errors import plain_errors
from wordlab.score.cloze_questions import set_exam
from wordlab.vocabulary.stop_words import read_stopwords


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", type=Path, nargs="+", required=True, help="of each part")
    parser.add_argument("--tokens", required=True, help="the token rule")
    parser.add_argument("--sample-seed", type=int, required=True)
    parser.add_argument("--stopwords", nargs="*", default=[], help="files of words not to ask for")
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        # gensim's list is always left out, so that adding an experiment with it moves no score.
        lists = (read_stopwords(one, args.tokens) for one in ["remove", *args.stopwords])
        held_out = read_held_out(args.held_out)
        exam = set_exam(held_out, args.tokens, args.sample_seed, frozenset().union(*lists))
        exam.write(args.output)


if __name__ == "__main__":
    main()
