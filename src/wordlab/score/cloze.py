"""Answering the cloze exam: a model picks the word of a shortlist that is nearest to the clues."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.files.csv_files import write_csv
from wordlab.score.cloze_questions import NO_WORD, PARTS, ClozeExam
from wordlab.score.exams import CLOZE
from wordlab.score.marks import RightOrWrong
from wordlab.score.outcomes import Outcome
from wordlab.score.search import TOP
from wordlab.score.sheets import Sheet, rounded
from wordlab.vectors.spelling import to_unit_length
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.filters import apply_token_rule, lemmas_need_case, lemmatizer
from wordlab.vocabulary.folding import fold

type Settings = Mapping[str, Any]

TOO_SMALL = "the corpus has too few articles, apart from copies, to hold any out"
SEEN = "it trained on the exam's articles"

_NOTABLE_COPIES = 0.05
_HEADER = ["kind", "passage", "expected", "predicted", "correct", "outcome"]
_BLANK = Sheet(
    name=CLOZE,
    title="the cloze exam",
    about="A word is hidden in text that was kept out of training, and must be picked from words "
    "that are about as frequent: by the words around it (topic), or by another word that stood "
    "between the same two neighbours (role).",
    exam_id="",
    unit="articles",
    least_units=4,
    columns={CLOZE: None, f"{CLOZE}_coverage": None},
    column=CLOZE,
    shown=["passage", "expected", "predicted"],
)


@dataclass(frozen=True)
class NotSat:
    reason: str

    def sheet(self) -> Sheet:
        return replace(_BLANK, why_not_sat=self.reason)

    def write_predictions(self, path: Path) -> None:
        write_csv(path, _HEADER, [])


@dataclass(frozen=True)
class Picks:
    """The word that a model picked for each question, and how that was marked."""

    exam: ClozeExam
    picked: NDArray[np.int64]
    outcomes: NDArray[np.int8]

    def sheet(self) -> Sheet:
        exam = self.exam
        marks = RightOrWrong(self.outcomes, exam.articles[:, None], exam.parts)
        parts = {name: np.flatnonzero(exam.parts == number) for number, name in enumerate(PARTS)}
        everything = np.arange(len(exam))
        cells = rounded(marks.score(everything)), rounded(marks.coverage(everything))
        copies = (
            f" Of that text, {exam.copied_share:.0%} was left out, as copies of other passages."
        )
        return replace(
            _BLANK,
            exam_id=exam.exam_id,
            about=_BLANK.about + (copies if exam.copied_share >= _NOTABLE_COPIES else ""),
            chance=rounded(100 * (len(exam.shortlists) - 1) / int(exam.shortlists[-1]), 1),
            columns=dict(zip(_BLANK.columns, cells, strict=True)),
            marks=marks,
            part_places=parts if all(map(len, parts.values())) else {},
        )

    def write_predictions(self, path: Path) -> None:
        exam = self.exam
        words = np.array([*exam.words, ""], object)  # NO_WORD finds the empty word
        columns = [np.array(PARTS)[exam.parts], words[exam.answers], words[self.picked]]
        columns.append((self.outcomes == Outcome.RIGHT).astype(int))
        columns.append(np.array([outcome.name.lower() for outcome in Outcome])[self.outcomes])
        kinds, *others = (column.tolist() for column in columns)
        write_csv(path, _HEADER, zip(kinds, exam.passages, *others, strict=True))


def sit_cloze(
    vectors: WordVectors, exam: ClozeExam | None, sample: Settings | None = None
) -> Picks | NotSat:
    """`sample` has the settings of the text that the vectors were trained on, if they are known."""
    if not exam:
        return NotSat(TOO_SMALL)
    if sample and exam.was_seen(sample["sample_seed"], sample["ratio"]):
        return NotSat(SEEN)
    spellings = _as_trained(exam.words, sample) if sample else exam.words
    if sample and lemmas_need_case(sample["lemmatize"], sample["tokens"]):
        # The exam has lost the capital that tells the noun Liebe from the verb lieben.
        pairs = zip(exam.words, spellings, strict=True)
        spellings = [word if word in vectors else lemma for word, lemma in pairs]
    rows = [vectors.first_rows.get(fold(word), NO_WORD) for word in spellings]
    return Picks(exam, *_pick(vectors, exam, np.array([*rows, NO_WORD])))


def _as_trained(words: list[str], sample: Settings) -> list[str]:
    """Each word as the model's own token rule and lemmas would leave it; "" unless as one word."""
    lines = apply_token_rule(sample["tokens"], "\n".join(words)).split("\n")
    ruled = [found[0] if len(found) == 1 else "" for found in map(str.split, lines)]
    if not sample["lemmatize"]:
        return ruled
    lemma = lemmatizer(sample["lemmatize"], sample["tokens"])
    return [word and lemma(word) for word in ruled]


def _pick(
    vectors: WordVectors, exam: ClozeExam, rows: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int8]]:
    """`rows` has each word's row of the vectors, or NO_WORD. Its last place is that of NO_WORD."""
    picked = np.full(len(exam), NO_WORD)
    outcomes = np.full(len(exam), Outcome.UNKNOWN_WORD, np.int8)
    known = rows != NO_WORD
    covered = np.flatnonzero(known[exam.answers] & known[exam.clues].any(axis=1))
    if not len(covered):
        return picked, outcomes
    units = vectors.units(rows)
    # What all words have in common says nothing of any one, and would grow with each clue.
    units -= units[: exam.shortlists[-1]][known[: exam.shortlists[-1]]].mean(axis=0)
    units[~known] = 0
    to_unit_length(units)
    weights = np.append(exam.weights, np.float32(0))

    shortlist_of = exam.shortlists.searchsorted(exam.answers[covered], "right") - 1
    for shortlist in np.unique(shortlist_of).tolist():
        asked, options = (
            covered[shortlist_of == shortlist],
            np.arange(*exam.shortlists[shortlist : shortlist + 2]),
        )
        answers, clues = exam.answers[asked], exam.clues[asked]
        scores = (weights[clues][:, None] @ units[clues])[:, 0] @ units[options].T
        own = scores[np.arange(len(asked)), answers - options[0]]
        # No rival is unknown, or a clue, or to this model the same word as the answer.
        barred = np.column_stack([rows[clues], rows[answers]])
        scores[(barred[:, :, None] == rows[options]).any(axis=1) | ~known[options]] = -np.inf
        ahead = (scores >= own[:, None]).sum(axis=1)  # so a tie is wrong
        picked[asked] = np.where(ahead, options[scores.argmax(axis=1)], answers)
        outcomes[asked] = np.select(
            [ahead == 0, ahead < TOP], [Outcome.RIGHT, Outcome.TOP_5], Outcome.WRONG
        )
    return picked, outcomes
