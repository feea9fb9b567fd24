"""Each variant of an experiment against that experiment's own reference, on any kind of exam."""

from dataclasses import dataclass, replace
from functools import cached_property

from wordlab.report.analysis.intervals import BETTER, ONE_SEED, Difference, Judge
from wordlab.report.analysis.run import (
    BASELINE,
    Experiment,
    Record,
    Run,
    ScoredModel,
    Variant,
    grouped,
)
from wordlab.report.analysis.wording import contrasted, describe, differing, in_words
from wordlab.score.exams import CLOZE
from wordlab.score.sheets import Sheet

REFERENCE, LUCK = "reference", "another seed"
_LEAST_POINTS = 2  # above chance; where no model has as many, the differences are a few answers
SEEDS = ("seed", "sample_seed")


@dataclass(frozen=True, eq=False)
class Comparison:
    comparer: Comparer
    experiment: Experiment
    variant: Variant
    reference: Variant
    exam: str

    @property
    def sheet(self) -> Sheet:
        return self.variant.first.sheets[self.exam]

    @property
    def score(self) -> float | None:
        return self.variant.score(self.exam)

    def figure(self, part: str | None = None) -> float | None:
        """The score to show, of the exam or a part: none if both sides barely cover the exam."""
        if not (is_telling(self.sheet) or is_telling(self.reference.first.sheets[self.exam])):
            return None
        return self.score if part is None else self._part_score(part)

    @property
    def coverage(self) -> float | None:
        if self.score is None:
            return None
        return self.variant.mean(lambda model: model.sheets[self.exam].coverage)

    @property
    def is_reference(self) -> bool:
        return self.variant == self.reference

    @property
    def against_baseline(self) -> bool:
        return self.reference.recipe == self.comparer.run.baseline.recipe

    @property
    def is_luck(self) -> bool:
        """Whether only a seed sets it apart. That may move a score, and is never a finding."""
        return self.variant.first.recipe(*SEEDS) == self.reference.first.recipe(*SEEDS)

    @cached_property
    def difference(self) -> Difference:
        return self.comparer.judge(self.exam).difference(*self._sides)

    @cached_property
    def parts(self) -> dict[str, Difference]:
        if self.is_luck:
            return {}
        return self.comparer.judge(self.exam).parts(*self._sides, self._in_its_table)

    @cached_property
    def categories(self) -> dict[str, Difference]:
        if self.is_luck:
            return {}
        return self.comparer.judge(self.exam).categories(*self._sides, self._in_its_table)

    @property
    def verdict(self) -> str:
        if self.is_reference:
            # One seed of a repeated baseline has another score than the baseline.
            whole = set(self.variant.models) >= set(self.comparer.run.baseline.models)
            one_seed = self.comparer.run.only_reseeds(self.experiment) and not whole
            return BASELINE if self.against_baseline and not one_seed else REFERENCE
        return LUCK if self.is_luck else self.difference.verdict

    @property
    def points(self) -> float | None:
        """The difference to show: none where the exam cannot tell it."""
        measured = self.difference.judged or self.difference.verdict == ONE_SEED
        return self.difference.points if measured and not self.is_reference else None

    @property
    def advice(self) -> str:
        return "`repeats: 2` or more gives a verdict" if self.verdict == ONE_SEED else ""

    @property
    def name(self) -> str:
        """What sets the variant apart in its experiment, as a config spells it."""
        return self.experiment.name_of(self.variant.first, *self._averaged)

    @property
    def title(self) -> str:
        """The same in plain words, less what it shares with the experiment's reference."""
        model, keys = self.variant.first, self.experiment.naming(*self._averaged)
        own = model.differences_from(self.comparer.reference(self.experiment).first)
        return in_words(model.shown, [key for key in keys if key in own] or keys) or self.name

    @cached_property
    def changed(self) -> list[str]:
        """The settings that the experiment changed."""
        asked = [key for key in self._differing if key in self.experiment.varied]
        return asked or self._differing

    @property
    def also_changed(self) -> list[str]:
        """Those that came with them, such as a method's own defaults."""
        used = differing(self.variant.first.shown, self.reference.first.shown)
        return [key for key in self._differing if key in used and key not in self.changed]

    @property
    def also_differs(self) -> str:
        return contrasted(self.variant.first.shown, self.reference.first.shown, self.also_changed)

    @property
    def phrase(self) -> str:
        return in_words(self.variant.first.shown, self.changed) or self.name

    @property
    def reference_phrase(self) -> str:
        named = in_words(self.reference.first.shown, self.changed)
        return "the baseline" if self.against_baseline or not named else named

    def on(self, exam: str) -> Comparison:
        return replace(self, exam=exam)

    def record(self) -> Record:
        """Its row of a table."""
        variant, sheet, exam = self.variant, self.sheet, self.exam
        measure = measure_column(sheet)
        row: Record = {"experiment": self.experiment.name, "variant": self.name}
        row["change"] = describe(variant.first.shown, self.changed) or self.name
        row |= {"runs": len(variant.models), measure: self.score}
        row |= {part: self._part_score(part) for part in sheet.parts}
        row["coverage"] = self.coverage
        row["train_seconds"] = variant.train_seconds
        row[f"baseline_{measure}"] = self.reference.score(exam)
        row |= interval_columns(None if self.is_luck else self.difference)
        row["difference"] = None if self.is_reference else self.difference.points
        row |= {"verdict": self.verdict, "advice": self.advice}
        row |= {"exam": exam, "reference": self.comparer.run.label(self.reference)}
        return row | {"also_differs": self.also_differs}

    def _part_score(self, part: str) -> float | None:
        groups = {model: model.sheets[self.exam].parts.get(part) for model in self.variant.models}
        return self.variant.mean(lambda model: getattr(groups[model], "score", None))

    @property
    def _averaged(self) -> list[str]:
        return [] if self.comparer.run.only_reseeds(self.experiment) else ["seed"]

    @property
    def _sides(self) -> tuple[list[ScoredModel], list[ScoredModel]]:
        return list(self.variant.models), list(self.reference.models)

    @property
    def _in_its_table(self) -> int:
        return max(1, len(self.experiment.variants) - (self.reference in self.experiment.variants))

    @cached_property
    def _differing(self) -> list[str]:
        keys = self.variant.first.differences_from(self.reference.first)
        reseeded = self.variant.recipe == self.reference.recipe
        return [key for key in keys if key != "seed" or reseeded]


class Comparer:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.sheets = run.baseline.first.sheets
        self.leading = self.sheets[run.exam]
        self._judges: dict[str, Judge] = {}

    def judge(self, exam: str) -> Judge:
        if exam not in self._judges:
            sheets = {model: model.sheets[exam] for model in self.run.models}
            self._judges[exam] = Judge(sheets, list(self.run.seed_runs.values()))
        return self._judges[exam]

    def tells(self, exam: str) -> bool:
        """Whether an exam can judge this run. One that nobody asked for must also be passed."""
        asked = exam == self.run.exam or self.sheets[exam].own
        return is_telling(self.sheets[exam]) and (asked or passed_by_any(self.run.trained, exam))

    @cached_property
    def experiments(self) -> dict[Experiment, list[Comparison]]:
        return {each: self._rows(each) for each in self.run.experiments}

    @cached_property
    def findings(self) -> list[Comparison]:
        """Each real change once, the greatest gain first."""
        rows = (row for rows in self.experiments.values() for row in rows if not row.is_luck)
        once = [
            same[0] for same in grouped(rows, lambda row: (row.variant, row.reference)).values()
        ]
        return sorted(
            once, key=lambda row: (not row.difference.judged, -(row.difference.points or 0))
        )

    @cached_property
    def by_variant(self) -> list[Comparison]:
        """For each of the run's variants, its comparison in the first experiment that has it."""
        homes: dict[str, Comparison] = {}
        for rows in self.experiments.values():
            for row in rows:
                homes.setdefault(row.variant.recipe, row)
        variants = {variant.recipe: variant for variant in self.run.variants}
        rows = []
        for recipe, variant in variants.items():
            home = homes[recipe]
            reference = variant if variant == self.run.baseline else variants[home.reference.recipe]
            rows.append(Comparison(self, home.experiment, variant, reference, self.run.exam))
        return rows

    @cached_property
    def best(self) -> Variant:
        """The trained variant with the highest mean over all its seeds, of either kind."""

        def mean_score(group: list[Variant]) -> float:
            models = (model for each in group for model in self.run.seed_runs[each.recipe])
            return Variant(tuple(models)).score(self.run.exam) or 0.0

        alike = grouped(self._rivals, lambda variant: variant.first.recipe(*SEEDS))
        return max(alike.values(), key=mean_score, default=[self.run.baseline])[0]

    def ties(self, best: Variant) -> list[Variant]:
        """The other trained variants on its exam that it does not beat by more than noise."""
        return [
            other
            for other in self._rivals
            if other.first.recipe(*SEEDS) != best.first.recipe(*SEEDS)
            and self.judge(self.run.exam).difference(best.models, other.models).verdict != BETTER
        ]

    @cached_property
    def _rivals(self) -> list[Variant]:
        sheets = {one: one.first.sheets[self.run.exam] for one in self.run.variants}
        return [
            variant
            for variant, sheet in sheets.items()
            if variant.first.sample and sheet.exam_id == self.leading.exam_id and is_telling(sheet)
        ]

    def on_an_exam_for_all(self, rows: list[Comparison]) -> list[Comparison]:
        """Another exam stands in where the leading one cannot judge, as between two corpora.

        One that the user chose stays, but for cloze, which is another exam on each corpus.
        """
        if self.tells(self.run.exam) and self.run.chosen_exam in (None, CLOZE):
            others = sorted(self.sheets, key=lambda name: not self.sheets[name].own)
            for exam in filter(self.tells, dict.fromkeys([self.run.exam, *others])):
                moved = [row.on(exam) for row in rows]
                if any(row.difference.judged for row in moved if not row.is_luck):
                    return moved
        return rows

    def reference(self, experiment: Experiment) -> Variant:
        """Its variant that is nearest to the baseline, or the baseline if it has no two."""
        baseline, variants = self.run.baseline, experiment.variants
        if self.run.only_reseeds(experiment):
            return Variant((baseline.first,))
        if variants[0].first.sample and (variants[1:] or variants[0].recipe == baseline.recipe):
            return min(variants, key=self.remoteness)
        return baseline

    def _rows(self, experiment: Experiment) -> list[Comparison]:
        variants, reference = experiment.variants, self.reference(experiment)
        if self.run.only_reseeds(experiment):
            variants = [Variant((model,)) for model in experiment.models]
        rows = [Comparison(self, experiment, each, reference, self.run.exam) for each in variants]
        rows = self.on_an_exam_for_all(rows)
        # Variants on a second corpus sit its own cloze exam, and can be compared with each other.
        by_exam = grouped(rows, lambda row: row.sheet.exam_id)
        for place, row in enumerate(rows):
            if row.sheet.exam_id not in ("", reference.first.sheets[row.exam].exam_id):
                own = min((one.variant for one in by_exam[row.sheet.exam_id]), key=self.remoteness)
                rows[place] = row if own == row.variant else replace(row, reference=own)
        return rows

    def remoteness(self, variant: Variant) -> int:
        """In how many settings a variant differs from the baseline."""
        return len(
            {*differing(variant.first.settings, self.run.baseline.first.settings)} - {"seed"}
        )


def is_telling(sheet: Sheet) -> bool:
    return sheet.score is not None and not sheet.barely_covered


def passed_by_any(models: list[ScoredModel], exam: str) -> bool:
    sheets = filter(is_telling, (model.sheets[exam] for model in models))
    return any((sheet.score or 0) >= sheet.chance + _LEAST_POINTS for sheet in sheets)


def measure_column(sheet: Sheet) -> str:
    """What a table calls the score: accuracy, or spearman."""
    return sheet.measure.split()[0].lower()


def interval_columns(difference: Difference | None) -> Record:
    names = {"difference": "points", "low": "low", "high": "high", "verdict": "verdict"}
    return {column: getattr(difference, name, None) for column, name in names.items()}
