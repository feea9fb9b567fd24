"""Sitting an analogy exam."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordlab.files.csv_files import write_csv
from wordlab.score.marks import RightOrWrong
from wordlab.score.outcomes import AnalogyScores, CategoryScores, Outcome
from wordlab.score.questions import GOOGLE, SEMANTIC, SYNTACTIC, Exam, Question
from wordlab.score.search import NO_ANSWER, TOP, best_answers
from wordlab.score.sheets import Sheet, rounded
from wordlab.vectors.words import WordVectors

_UNKNOWN = -1
_COLUMNS = ["accuracy", "semantic", "syntactic", "coverage", "accuracy_covered", "accuracy_cosmul"]


@dataclass(frozen=True)
class Answers:
    """A model's answers to each question, as rows of its vocabulary, and how they were marked."""

    exam: Exam
    vectors: WordVectors
    top_rows: NDArray[np.int64]
    cosmul_rows: NDArray[np.int64]
    outcomes: NDArray[np.int8]
    cosmul_right: NDArray[np.bool_]

    def scores(self) -> AnalogyScores:
        members = self.exam.categories
        kinds = np.array([question.kind for question in self.exam.questions])
        right = self.outcomes == Outcome.RIGHT
        whole = self._category_scores(list(range(len(right))))
        return AnalogyScores(
            accuracy=whole.accuracy,
            semantic=_percent(right[kinds == SEMANTIC]),
            syntactic=_percent(right[kinds == SYNTACTIC]),
            coverage=whole.coverage,
            accuracy_covered=whole.accuracy_covered,
            accuracy_cosmul=whole.accuracy_cosmul,
            correct=whole.correct,
            questions=whole.questions,
            categories={name: self._category_scores(places) for name, places in members.items()},
        )

    def sheet(self) -> Sheet:
        exam, scores = self.exam, asdict(self.scores())
        own = exam.name != GOOGLE
        prefix = f"{exam.name}." if own else ""
        kinds = np.array([question.kind for question in exam.questions])
        parts = {kind: np.flatnonzero(kinds == kind) for kind in (SEMANTIC, SYNTACTIC)}
        return Sheet(
            name=exam.name,
            title=f"the analogies of {exam.name}" if own else "Google's analogies",
            about='Each question reads "a is to b as c is to ?", and any word may be the answer.',
            exam_id=exam.name,
            unit="word pairs",
            own=own,
            columns={prefix + key: rounded(scores[key]) for key in _COLUMNS},
            column=f"{prefix}accuracy",
            category_rows=[
                {"exam": exam.name, "category": name} | {k: rounded(v) for k, v in found.items()}
                for name, found in scores["categories"].items()
            ],
            shown=["a", "b", "c", "expected", "predicted"],
            marks=RightOrWrong(self.outcomes, *pairs_and_strata(exam)),
            part_places=parts if all(map(len, parts.values())) else {},
            category_places={name: np.array(at) for name, at in exam.categories.items()},
        )

    def write_predictions(self, path: Path) -> None:
        header = ["category", "kind", "a", "b", "c", "expected", "predicted", "correct", "outcome"]
        header += ["top_5", "predicted_cosmul", "correct_cosmul"]
        words = np.array([*self.vectors.words, ""], object)  # NO_ANSWER finds the empty word
        marks = [(int(outcome == Outcome.RIGHT), outcome.name.lower()) for outcome in Outcome]
        answers = zip(
            self.exam.questions,
            words[self.top_rows].tolist(),
            self.outcomes.tolist(),
            words[self.cosmul_rows].tolist(),
            self.cosmul_right.astype(int).tolist(),
            strict=True,
        )
        rows = (
            (*_cells(q), top[0], *marks[outcome], " ".join(top).strip(" "), *cosmul)
            for q, top, outcome, *cosmul in answers
        )
        write_csv(path, header, rows)

    def _category_scores(self, places: list[int]) -> CategoryScores:
        outcomes = self.outcomes[places]
        right, covered = outcomes == Outcome.RIGHT, outcomes != Outcome.UNKNOWN_WORD
        return CategoryScores(
            kind=self.exam.questions[places[0]].kind,
            questions=len(places),
            correct=int(right.sum()),
            accuracy=_percent(right) or 0.0,
            coverage=_percent(covered) or 0.0,
            accuracy_covered=_percent(right[covered]),
            accuracy_cosmul=_percent(self.cosmul_right[places]) or 0.0,
        )


def answer(vectors: WordVectors, exam: Exam, threads: int) -> Answers:
    rows = {word: vectors.first_rows.get(folded, _UNKNOWN) for word, folded in exam.folded.items()}
    triples = np.array([(rows[a], rows[b], rows[c]) for a, b, c, *_ in exam.questions])
    posed = (triples != _UNKNOWN).all(axis=1)
    top_rows = np.full((len(triples), TOP), NO_ANSWER)
    cosmul_rows = np.full(len(triples), NO_ANSWER)
    if posed.any():
        top_rows[posed], cosmul_rows[posed] = best_answers(vectors, triples[posed], threads)

    # Questions share their lists of answers. A list and one of its rows make one number.
    lists: dict[tuple[str, ...], int] = {}
    list_of = np.array([lists.setdefault(q.answers, len(lists)) for q in exam.questions])
    stride = len(vectors) + 1
    accepted = np.array(
        [
            number * stride + rows[word]
            for words, number in lists.items()
            for word in words
            if rows[word] != _UNKNOWN
        ],
        np.int64,
    )
    leaders = np.append(vectors.leaders, len(vectors))  # NO_ANSWER finds a row that no word has
    given = leaders[np.column_stack([top_rows, cosmul_rows])]
    hits = np.isin(list_of[:, None] * stride + given, accepted)
    covered = posed & np.isin(list_of, accepted // stride)
    outcomes = np.select(
        [~covered, hits[:, 0], hits[:, :TOP].any(axis=1)],
        [Outcome.UNKNOWN_WORD, Outcome.RIGHT, Outcome.TOP_5],
        Outcome.WRONG,
    )
    return Answers(exam, vectors, top_rows, cosmul_rows, outcomes.astype(np.int8), hits[:, TOP])


def pairs_and_strata(exam: Exam) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The numbers of each question's two pairs, which hold across categories, and of its category.

    Small categories go together, since their means are mostly chance.
    """
    numbers: dict[tuple[str, str], int] = {}
    folded = exam.folded
    pairs = [
        numbers.setdefault((folded[left], folded[right]), len(numbers))
        for a, b, c, answers, _, _ in exam.questions
        for left, right in ((a, b), (c, answers[0]))
    ]
    units = np.array(pairs, np.int32).reshape(-1, 2)
    strata = np.zeros(len(units), np.int32)
    for number, members in enumerate(exam.categories.values(), 1):
        if len(np.unique(units[members])) >= Sheet.least_units:
            strata[members] = number
    return units, strata


def _cells(question: Question) -> tuple[str, ...]:
    a, b, c, answers, category, kind = question
    return category, kind, a, b, c, "/".join(answers)


def _percent(marks: NDArray[np.bool_]) -> float | None:
    return 100 * int(marks.sum()) / len(marks) if len(marks) else None
