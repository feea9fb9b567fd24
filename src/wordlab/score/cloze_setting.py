"""A run's job of setting a corpus's cloze exam."""

from collections.abc import Sequence
from pathlib import Path

from wordlab.corpus.tokens.held_out import read_held_out
from wordlab.corpus.tokens.stages import HELD_OUT_FILE
from wordlab.score.cloze_questions import set_exam
from wordlab.score.copied_passages import NumberedText
from wordlab.vocabulary.building import ruled_text
from wordlab.vocabulary.stop_words import read_stopwords


def write_exam(
    tokenised: Sequence[Path],
    ratio: float,
    rule: str,
    sample_seed: int,
    stopword_files: Sequence[str],
    output: Path,
) -> None:
    """`ratio` is that of the largest sample whose models may sit the exam."""
    held_out = read_held_out(folder / HELD_OUT_FILE for folder in tokenised)
    # gensim's list is always left out, so that adding an experiment with it moves no score.
    lists = (read_stopwords(one, rule) for one in ["remove", *stopword_files])
    ratio = min([ratio, *(draw for draw, _ in held_out)])
    with ruled_text(tokenised, ratio, rule) as text:
        trained = NumberedText(*text)
        set_exam(held_out, rule, sample_seed, frozenset().union(*lists), trained).write(output)
