"""The report's parts on why answers are wrong, and on the questions that a filter loses."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from wordlab.files.csv_files import read_records
from wordlab.report.analysis.comparisons import Comparer, Comparison
from wordlab.report.analysis.lost_questions import blocking_words, removed_words
from wordlab.report.analysis.run import Record, ScoredModel, Variant
from wordlab.report.page.exhibits import Exhibits
from wordlab.score.outcomes import Outcome
from wordlab.score.questions import GOOGLE, Exam

_EXAMPLES = 3
_FILTERS = {"stopwords", "lemmatize", "phrases", "tokens", "min_count", "max_final_vocab"}


def mistakes(comparer: Comparer, exhibits: Exhibits) -> Record | None:
    run = comparer.run
    sheet = comparer.sheets[GOOGLE] if comparer.leading.outcomes is None else comparer.leading
    exam = sheet.name
    marked = [one for one in run.variants if one.first.sheets[exam].exam_id == sheet.exam_id]
    rows = [
        run.identify(variant)
        | {"questions": variant.first.sheets[exam].items}
        | {kind.name.lower(): _mean_count(variant, exam, kind) for kind in Outcome}
        for variant in marked
    ]
    examples = {
        variant: exhibits.table(f"errors {run.label(variant)}", _examples(variant.first, exam))
        for variant in marked
        if variant == run.baseline or not variant.first.sample
    }
    section = {
        "sheet": sheet,
        "table": exhibits.table("errors", rows),
        "examples": examples[run.baseline],
        "all_examples": list(filter(None, examples.values())),
    }
    return section if comparer.tells(exam) else None


def lost_to_filters(
    comparer: Comparer, analogies: Exam, exhibits: Exhibits
) -> dict[Comparison, Record]:
    """For each change of a filter alone, the analogies that it loses and gains, and their worth."""
    found: dict[Comparison, Record] = {}
    records: list[Record] = []
    for row in (row for rows in comparer.experiments.values() for row in rows):
        sat = row.on(analogies.name)
        if not (sat.changed and _FILTERS.issuperset(sat.changed) and comparer.tells(sat.exam)):
            continue
        before, after = (_answerable(side, sat.exam) for side in (sat.reference, sat.variant))
        lost, gained = before & ~after, after & ~before
        if np.any(lost | gained):
            categories = _by_category(sat, analogies, lost, gained)
            found[row] = _balance(sat, lost, gained) | {"categories": categories}
            named: Record = {"experiment": row.experiment.name, "variant": row.name}
            whole = {"category": "all", "questions": len(lost)} | _counts(lost, gained)
            records += [named | {"exam": sat.exam} | one for one in [*categories, whole]]
    table = exhibits.table("lost questions", records)
    return {row: section | {"table": table} for row, section in found.items()}


def _answerable(variant: Variant, exam: str) -> NDArray[np.bool_]:
    return np.asarray(variant.first.sheets[exam].outcomes) != Outcome.UNKNOWN_WORD


def _counts(lost: NDArray[np.bool_], gained: NDArray[np.bool_]) -> Record:
    losses, gains = int(lost.sum()), int(gained.sum())
    return {"lost": losses, "gained": gains, "net": gains - losses}


def _balance(row: Comparison, lost: NDArray[np.bool_], gained: NDArray[np.bool_]) -> Record:
    """The difference in score, split into the part from these questions and the rest."""
    moved = lost | gained

    def points(model: ScoredModel) -> float:
        return 100 * float(np.mean(moved & (model.sheets[row.exam].outcomes == Outcome.RIGHT)))

    worth = (row.variant.mean(points) or 0.0) - (row.reference.mean(points) or 0.0)
    elsewhere = (row.difference.points or 0.0) - worth
    return _counts(lost, gained) | {"sheet": row.sheet, "worth": worth, "elsewhere": elsewhere}


def _by_category(
    row: Comparison, exam: Exam, lost: NDArray[np.bool_], gained: NDArray[np.bool_]
) -> list[Record]:
    removed = removed_words(row.variant.first.text, exam)
    rows = []
    for category, places in exam.categories.items():
        gone = (exam.questions[place] for place in places if lost[place])
        words = Counter(word for question in gone for word in blocking_words(question, removed))
        counts = _counts(lost[places], gained[places])
        if any(counts.values()):
            named = {"words": " ".join(word for word, _ in words.most_common())}
            rows.append({"category": category, "questions": len(places)} | counts | named)
    return sorted(rows, key=lambda one: -one["lost"])


def _mean_count(variant: Variant, exam: str, kind: Outcome) -> float | None:
    return variant.mean(lambda model: int(np.sum(model.sheets[exam].outcomes == kind)))


def _examples(model: ScoredModel, exam: str) -> list[Record]:
    """A few errors of each kind, spread evenly through the exam."""
    sheet, places = model.sheets[exam], []
    for kind in (Outcome.TOP_5, Outcome.WRONG, Outcome.UNKNOWN_WORD):
        shares = np.array_split(np.flatnonzero(sheet.outcomes == kind), _EXAMPLES)
        places += [int(share[len(share) // 2]) for share in shares if len(share)]
    return read_records(model.folder / sheet.predictions, places)
