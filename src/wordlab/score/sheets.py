"""A model's result on one exam, in the one form that tables, intervals and the page read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.files.atomic import atomic, read_json, write_json
from wordlab.score.exams import CLOZE
from wordlab.score.marks import Marks, Places, Ranked, RightOrWrong
from wordlab.score.outcomes import ANSWERS_FILE, SCORES_FILE, predictions_file
from wordlab.score.questions import GOOGLE

type Record = dict[str, Any]

LEAST_COVERAGE = 25  # percent; below it, a score says more of the vocabulary than of the vectors
# Google's set leads a run by default only if the baseline has these percentages.
GOOGLE_LEADS_FROM_COVERAGE, GOOGLE_LEADS_FROM_ACCURACY = 50, 1

_MARKS: dict[str, type[Marks]] = {kind.__name__: kind for kind in (RightOrWrong, Ranked)}


@dataclass(frozen=True, eq=False)
class Group:
    """Some of an exam's items."""

    marks: Marks
    places: Places

    @property
    def items(self) -> int:
        return len(self.places)

    @cached_property
    def score(self) -> float | None:
        return self.marks.score(self.places)

    @cached_property
    def coverage(self) -> float:
        return self.marks.coverage(self.places)

    @cached_property
    def _unit_sizes(self) -> Places:
        return self.marks.unit_sizes(self.places)

    @property
    def units(self) -> int:
        return len(self._unit_sizes)

    @cached_property
    def degrees_of_freedom(self) -> float:
        """Units of unequal size count as fewer equal ones (Kish)."""
        sizes = self._unit_sizes.astype(float)
        return max(float(sizes.sum() ** 2 / (sizes @ sizes)) - 1, 1)

    @cached_property
    def shifts(self) -> NDArray[np.float64]:
        return self.marks.shifts(self.places)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet:
    """Scores are in points: a percentage, or Spearman's correlation times 100."""

    name: str
    title: str
    about: str  # a sentence on what is asked
    exam_id: str  # equal for sheets with the same items
    unit: str  # what the intervals take for chance, in the plural
    columns: Record  # its cells of summary.csv
    column: str  # the one that stands for the score
    least_units: int = 10  # for an interval
    measure: str = "accuracy (%)"
    noun: str = "questions"
    chance: float = 0.0
    own: bool = False  # listed under `questions`
    why_not_sat: str = ""
    category_rows: list[Record] = field(default_factory=list)  # its rows of categories.csv
    shown: list[str] = field(default_factory=list)  # the columns of `predictions` for an example
    marks: Marks | None = None
    part_places: Mapping[str, Places] = field(default_factory=dict)
    category_places: Mapping[str, Places] = field(default_factory=dict)

    @cached_property
    def whole(self) -> Group | None:
        return Group(self.marks, np.arange(len(self.marks))) if self.marks else None

    @cached_property
    def parts(self) -> dict[str, Group]:
        """Such as semantic and syntactic."""
        return self._groups(self.part_places)

    @cached_property
    def categories(self) -> dict[str, Group]:
        return self._groups(self.category_places)

    @property
    def items(self) -> int:
        return self.whole.items if self.whole else 0

    @property
    def score(self) -> float | None:
        return self.whole.score if self.whole else None

    @property
    def coverage(self) -> float:
        return self.whole.coverage if self.whole else 0.0

    @property
    def barely_covered(self) -> bool:
        return self.whole is not None and self.coverage < LEAST_COVERAGE

    @property
    def absent(self) -> str:
        """Why there is no score, if there is none."""
        return "" if self.score is not None else self.why_not_sat or "there is nothing to rank"

    @property
    def outcomes(self) -> NDArray[np.int8] | None:
        return self.marks.outcomes if isinstance(self.marks, RightOrWrong) else None

    @property
    def predictions(self) -> str:
        return predictions_file(self.name)

    def _groups(self, places: Mapping[str, Places]) -> dict[str, Group]:
        return {name: Group(self.marks, at) for name, at in places.items()} if self.marks else {}


def leading_exam(baseline: Mapping[str, Sheet], chosen: str | None = None) -> str:
    """Google's set where it tells models apart, else the user's best-covered set, else cloze."""
    if chosen:
        return chosen
    google, cloze = baseline[GOOGLE], baseline[CLOZE]
    covered = google.coverage >= GOOGLE_LEADS_FROM_COVERAGE
    if covered and (google.score or 0) >= GOOGLE_LEADS_FROM_ACCURACY:
        return GOOGLE
    own = sorted((one for one in baseline.values() if one.own), key=lambda one: -one.coverage)
    usable = (one for one in [*own, cloze] if not (one.barely_covered or one.absent))
    return next(usable, max([google, *own, cloze], key=lambda one: one.coverage)).name


def write_sheets(folder: Path, sheets: Sequence[Sheet], scores: Record) -> None:
    """The sheets' arrays go to ANSWERS_FILE, and the rest to SCORES_FILE, after `scores`."""
    arrays: dict[str, Any] = {}
    records = []
    for number, sheet in enumerate(sheets):
        record = {one.name: getattr(sheet, one.name) for one in fields(sheet)}
        if sheet.marks:
            record["marks"] = type(sheet.marks).__name__
            arrays |= {f"{number}.{key}": array for key, array in vars(sheet.marks).items()}
        for key in ("part_places", "category_places"):
            arrays[f"{number}.{key}"] = np.concatenate([[], *record[key].values()]).astype("i4")
            record[key] = {name: len(places) for name, places in record[key].items()}
        records.append(record)
    with atomic(folder / ANSWERS_FILE) as partial:
        np.savez(partial, **arrays)
    write_json(folder / SCORES_FILE, scores | {"sheets": records})


def read_sheets(folder: Path) -> dict[str, Sheet]:
    """Every model of a run has the same names, in the same order."""
    records = read_json(folder / SCORES_FILE)["sheets"]
    with np.load(folder / ANSWERS_FILE) as arrays:
        for number, record in enumerate(records):
            if kind := _MARKS.get(record["marks"]):
                record["marks"] = kind(*(arrays[f"{number}.{one.name}"] for one in fields(kind)))
            for key in ("part_places", "category_places"):
                ends = np.cumsum([*record[key].values()], dtype=int)
                groups = np.split(arrays[f"{number}.{key}"], ends)[:-1]
                record[key] = dict(zip(record[key], groups, strict=True))
    return {record["name"]: Sheet(**record) for record in records}


def rounded(value: Any, digits: int = 2) -> Any:
    return round(value, digits) + 0.0 if isinstance(value, float) else value  # no -0.0
