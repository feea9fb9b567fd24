"""95% intervals for the difference between two recipes' mean scores, on any kind of exam.

Two things are chance: which units the exam happens to hold (score/marks.py), and the seeds.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from wordlab.score.marks import RightOrWrong
from wordlab.score.sheets import LEAST_COVERAGE, Group, Sheet

BETTER, WORSE, WITHIN_NOISE = "better", "worse", "within noise"
TOO_FEW, TOO_FEW_RIGHT = "too few questions", "too few right answers"
BARELY_COVERED, NO_SCORE, DIFFERENT_EXAMS = "barely covered", "no score", "different exams"
ONE_SEED = "one seed"

LEAST_RIGHT = 10  # on one side at least; rarer events have no usable variance

_RISK = 0.05


class SeedSpread(NamedTuple):
    """The variance of a score between runs that differ only in their seed."""

    variance: float
    degrees_of_freedom: int

    @classmethod
    def pooled(cls, groups: Iterable[Sequence[float]]) -> SeedSpread:
        repeated = [group for group in groups if len(group) > 1]
        freedom = sum(len(group) - 1 for group in repeated)
        squares = sum(float(np.var(group)) * len(group) for group in repeated)
        return cls(squares / freedom if freedom else 0.0, freedom)


class Difference(NamedTuple):
    points: float | None
    low: float | None = None
    high: float | None = None
    refusal: str = TOO_FEW  # the verdict where there is no interval

    @property
    def judged(self) -> bool:
        return self.low is not None

    @property
    def verdict(self) -> str:
        if self.low is None or self.high is None:
            return self.refusal
        return BETTER if self.low > 0 else WORSE if self.high < 0 else WITHIN_NOISE


class Judge[Key: Hashable]:
    """Compares models on one exam. Each of `recipes` lists models that differ only in seed."""

    def __init__(self, sheets: Mapping[Key, Sheet], recipes: Iterable[Sequence[Key]]) -> None:
        self._sheets = sheets
        scored = ([sheets[key] for key in keys if not sheets[key].absent] for keys in recipes)
        self._repeated = [runs for runs in scored if len(runs) > 1]
        self.seeds = SeedSpread.pooled([run.score or 0 for run in runs] for runs in self._repeated)
        first = max(sheets.values(), key=lambda sheet: sheet.whole is not None)
        self.unit, self.units = first.unit, first.whole.units if first.whole else 0

    def difference(self, variant: Sequence[Key], baseline: Sequence[Key]) -> Difference:
        """The mean of the `variant` models less the mean of the `baseline` ones."""
        return self._compare(variant, baseline, lambda sheet: sheet.whole, _RISK)

    def parts(
        self, variant: Sequence[Key], baseline: Sequence[Key], comparisons: int = 1
    ) -> dict[str, Difference]:
        """All of them hold at once with 95%, as do those of `comparisons` such calls."""
        return self._each(variant, baseline, lambda sheet: sheet.parts, comparisons)

    def categories(
        self, variant: Sequence[Key], baseline: Sequence[Key], comparisons: int = 1
    ) -> dict[str, Difference]:
        return self._each(variant, baseline, lambda sheet: sheet.categories, comparisons)

    def _each(
        self,
        variant: Sequence[Key],
        baseline: Sequence[Key],
        groups: Callable[[Sheet], dict[str, Group]],
        comparisons: int,
    ) -> dict[str, Difference]:
        names = groups(self._sheets[baseline[0]])

        def compare(name: str) -> Difference:
            risk = _RISK / (len(names) * max(comparisons, 1))  # Bonferroni
            return self._compare(variant, baseline, lambda sheet: groups(sheet).get(name), risk)

        return {name: compare(name) for name in names}

    def _compare(
        self,
        variant: Sequence[Key],
        baseline: Sequence[Key],
        pick: Callable[[Sheet], Group | None],
        risk: float,
    ) -> Difference:
        def groups(sheets: Iterable[Sheet]) -> list[Group]:
            return [*filter(None, map(pick, sheets))]

        sides = [[self._sheets[key] for key in keys] for keys in (variant, baseline)]
        sheets = [*sides[0], *sides[1]]
        if any(sheet.absent for sheet in sheets):
            return Difference(None, refusal=NO_SCORE)
        if any(sheet.exam_id != sheets[0].exam_id for sheet in sheets):
            return Difference(None, refusal=DIFFERENT_EXAMS)
        new, old = map(groups, sides)
        if refusal := _refusal(new, old, sheets[0].least_units):
            return Difference(_mean(new) - _mean(old), refusal=refusal)
        # Recipes differ in how much their seeds matter, so the run's spread is the second choice.
        repeated = [new, old]
        if min(len(new), len(old)) == 1:
            repeated = [
                groups(runs) for runs in self._repeated if runs[0].exam_id == sheets[0].exam_id
            ]
        seeds = SeedSpread.pooled([run.score or 0 for run in runs] for runs in repeated)
        if not seeds.degrees_of_freedom:
            return Difference(_mean(new) - _mean(old), refusal=ONE_SEED)
        return _interval(new, old, seeds, risk)


def _refusal(new: list[Group], old: list[Group], least_units: int) -> str:
    if old[0].coverage < LEAST_COVERAGE:
        return BARELY_COVERED
    if old[0].units < least_units:
        return TOO_FEW
    most_right = round(max(_mean(new), _mean(old)) / 100 * old[0].items, 6)
    return (
        TOO_FEW_RIGHT if isinstance(old[0].marks, RightOrWrong) and most_right < LEAST_RIGHT else ""
    )


def _interval(new: list[Group], old: list[Group], seeds: SeedSpread, risk: float) -> Difference:
    points, margin = _mean(new) - _mean(old), 0.0
    shifts = [np.mean([run.shifts for run in side], axis=0) for side in (new, old)]
    from_exam = float(np.square(shifts[0] - shifts[1]).sum())
    from_seeds = seeds.variance * (1 / len(new) + 1 / len(old))
    if variance := from_exam + from_seeds:
        # Welch and Satterthwaite: a spread from few units or few seeds is itself uncertain.
        doubt = from_exam**2 / old[0].degrees_of_freedom + from_seeds**2 / seeds.degrees_of_freedom
        margin = float(stdtrit(variance**2 / doubt, 1 - risk / 2)) * variance**0.5
    return Difference(points, points - margin, points + margin)


def _mean(runs: list[Group]) -> float:
    return fmean(run.score or 0 for run in runs)
