"""Sitting vectors through exams of every kind, and the files that hold the result."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from wordlab.errors import WordlabError
from wordlab.score.analogies import Answers, answer
from wordlab.score.cloze import NotSat, Picks, Settings, sit_cloze
from wordlab.score.cloze_questions import ClozeExam
from wordlab.score.exams import read_sets
from wordlab.score.questions import Exam, google_exam
from wordlab.score.rated_pairs import PairSet
from wordlab.score.sheets import Record, write_sheets
from wordlab.score.similarity import Cosines, measure_pairs
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.words import WordVectors

_KEYS_SHOWN = 5


@dataclass(frozen=True)
class Sitting:
    vectors: WordVectors
    analogies: dict[str, Answers]
    similarity: dict[str, Cosines]

    @property
    def results(self) -> dict[str, Answers | Cosines]:
        return {**self.analogies, **self.similarity}

    def record(self) -> Record:
        return {
            "vocabulary": len(self.vectors),
            "vector_size": self.vectors.matrix.shape[1],
            "analogies": {name: asdict(one.scores()) for name, one in self.analogies.items()},
            "similarity": {name: asdict(one.scores()) for name, one in self.similarity.items()},
        }


def sit(vectors: WordVectors, sets: Sequence[Exam | PairSet], threads: int) -> Sitting:
    analogies = {one.name: answer(vectors, one, threads) for one in sets if isinstance(one, Exam)}
    pairs = measure_pairs(vectors, [one for one in sets if isinstance(one, PairSet)])
    return Sitting(vectors, analogies, {one.exam.name: one for one in pairs})


def nothing_covered(vectors: WordVectors, exam: str) -> str:
    """The usual cause shows in the keys: another language, or a prefix or tag on each."""
    rows = np.unique(np.linspace(0, len(vectors) - 1, _KEYS_SHOWN, dtype=int))
    keys = ", ".join(repr(vectors.words[row][:40]) for row in rows)
    return (
        f"the vectors cover nothing of {exam}. Their keys look like {keys}; exams look up plain "
        "words, so take any prefix or tag off the keys, or give questions in the same words"
    )


def score_model(
    vector_file: Path,
    questions: Sequence[Path],
    folder: Path,
    threads: int,
    cloze_file: Path | None = None,
    sample: Settings | None = None,
) -> None:
    """Score one model of a run. Pretrained vectors have no `sample` settings."""
    sets = [google_exam(), *read_sets(questions)]
    sitting = sit(read_vectors(vector_file), sets, threads)
    cloze = ClozeExam.read(cloze_file) if cloze_file else None
    results: list[Answers | Cosines | Picks | NotSat] = [sitting.results[one.name] for one in sets]
    results.append(sit_cloze(sitting.vectors, cloze, sample))
    sheets = [result.sheet() for result in results]
    if not sample and cloze and not any(sheet.coverage for sheet in sheets):
        raise WordlabError(f"{vector_file}: {nothing_covered(sitting.vectors, 'any exam')}")

    for result, sheet in zip(results, sheets, strict=True):
        result.write_predictions(folder / sheet.predictions)
    write_sheets(folder, sheets, sitting.record())
