"""Exams, from Python."""

import warnings
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.files.naming import AnyPath
from wordlab.machine import usable_cores
from wordlab.score.analogies import answer
from wordlab.score.exams import built_in_pairs, read_set
from wordlab.score.outcomes import AnalogyScores
from wordlab.score.questions import Exam, google_exam
from wordlab.score.rated_pairs import PairSet
from wordlab.score.scoring import nothing_covered
from wordlab.score.similarity import SimilarityScores, measure_pairs
from wordlab.vectors.loading import AnyVectors, as_vectors


def score_analogies(
    vectors: AnyVectors, questions: AnyPath | None = None, *, threads: int | None = None
) -> AnalogyScores:
    """Score on Google's analogy questions, or on a question file or a BATS folder."""
    exam = google_exam() if questions is None else read_set(Path(questions).expanduser())
    if not isinstance(exam, Exam):
        raise WordlabError(f"{questions}: holds rated pairs, so give it to score_similarity")
    vectors = as_vectors(vectors)
    scores = answer(vectors, exam, min(threads or usable_cores(), usable_cores())).scores()
    if not scores.coverage:
        warnings.warn(nothing_covered(vectors, exam.name), stacklevel=2)
    return scores


def score_similarity(
    vectors: AnyVectors, questions: AnyPath | None = None
) -> dict[str, SimilarityScores]:
    """Score on WordSim-353 and SimLex-999, or on a file of rated pairs, by the sets' names."""
    sets: list[PairSet] = []
    for found in (
        built_in_pairs() if questions is None else [read_set(Path(questions).expanduser())]
    ):
        if not isinstance(found, PairSet):
            raise WordlabError(f"{questions}: holds analogies, so give it to score_analogies")
        sets.append(found)
    vectors = as_vectors(vectors)
    scores = {one.exam.name: one.scores() for one in measure_pairs(vectors, sets)}
    if not any(found.coverage for found in scores.values()):
        warnings.warn(nothing_covered(vectors, " or ".join(scores)), stacklevel=2)
    return scores
