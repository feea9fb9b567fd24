"""The report's sections on scores. Each returns what its part of the template shows.

A section's files are written even where the page leaves it out, since programs look for them.
"""

import numpy as np

from wordlab.report.analysis.comparisons import (
    Comparer,
    Comparison,
    interval_columns,
    passed_by_any,
)
from wordlab.report.analysis.run import Record
from wordlab.report.analysis.wording import describe
from wordlab.report.figures import score_plots
from wordlab.report.page.exhibits import Exhibits, Table
from wordlab.score.questions import GOOGLE


def findings(comparer: Comparer, exhibits: Exhibits) -> Record:
    table = exhibits.table("differences", [row.record() for row in comparer.findings])
    return {"table": table, "rows": comparer.findings}


def experiments(comparer: Comparer, exhibits: Exhibits) -> list[Record]:
    sections = []
    for experiment, rows in comparer.experiments.items():
        name, reference = f"experiment {experiment.name}", comparer.reference(experiment)
        sheet = reference.first.sheets[rows[0].exam]
        shared = [key for key in experiment.varied if key not in (*experiment.contrasts, "seed")]
        sections.append(
            {
                "name": experiment.name,
                "rows": rows,
                "reference": reference,
                "sheet": sheet,
                "shared": describe(experiment.models[0].shown, shared),
                "table": exhibits.table(name, [row.record() for row in rows]),
            }
        )
    return sections


def categories(comparer: Comparer, exhibits: Exhibits) -> list[Record]:
    """For each exam that has categories, a heat map and the differences that are beyond noise."""
    sections = []
    for exam, sheet in comparer.sheets.items():
        if not sheet.categories:
            continue
        rows = [row.on(exam) for row in comparer.by_variant]
        rows = [row for row in rows if row.sheet.exam_id == sheet.exam_id and row.score is not None]
        labels = [comparer.run.label(row.variant) for row in rows]
        scores = np.array([[_score(row, name) for row in rows] for name in sheet.categories])
        shown = comparer.tells(exam) and len(sheet.categories) > 1
        found = [row.categories if shown else {} for row in rows]
        verdicts = [
            [getattr(each.get(name), "verdict", "") for each in found] for name in sheet.categories
        ]
        records = [
            {"category": name} | dict(zip(labels, column.tolist(), strict=True))
            for name, column in zip(sheet.categories, scores, strict=True)
        ]
        figure = score_plots.heat_map(sheet, labels, scores, verdicts)
        section = {
            "sheet": sheet,
            "table": exhibits.table(f"categories {exam}", records),
            "picture": exhibits.figure(f"categories {exam}", figure),
        }
        if shown:
            sections.append(section | {"differences": _differences(rows, labels, exhibits)})
    return sorted(sections, key=lambda section: section["sheet"] is not comparer.leading)


def other_exams(comparer: Comparer, exhibits: Exhibits) -> Record:
    run = comparer.run
    measures = []
    for variant in run.variants:
        row = run.identify(variant)
        for exam in comparer.sheets:
            row |= variant.columns(exam)
        measures.append(row)
    shown, left_out = [], []
    for exam, sheet in comparer.sheets.items():
        rows = [row.on(exam) for row in comparer.by_variant]
        telling = comparer.tells(exam) or passed_by_any(run.pretrained, exam)
        if sheet.own or (exam != run.exam and (telling or exam == GOOGLE)):
            table = exhibits.table(f"exam {exam}", [*map(_exam_record, rows)])
        if exam != run.exam:
            if telling:
                shown.append({"sheet": sheet, "rows": rows, "table": table})
            else:
                left_out.append(sheet)
    return {
        "table": exhibits.table("measures", measures),
        "shown": shown,
        "left_out": left_out,
    }


def _score(row: Comparison, category: str) -> float:
    return row.variant.mean(lambda model: model.sheets[row.exam].categories[category].score) or 0.0


def _differences(rows: list[Comparison], labels: list[str], exhibits: Exhibits) -> Table | None:
    records = [
        {"label": label, "reference": row.comparer.run.label(row.reference)}
        | {"level": level, "category": name}
        | interval_columns(difference)
        for row, label in zip(rows, labels, strict=True)
        for level, differences in (("kind", row.parts), ("category", row.categories))
        for name, difference in differences.items()
    ]
    return exhibits.table(f"category differences {rows[0].exam}", records)


def _exam_record(row: Comparison) -> Record:
    record = row.record()
    kept = {key: record[key] for key in record if key not in ("experiment", "variant", "change")}
    if row.exam in row.variant.first.scores["analogies"]:
        kept["accuracy_cosmul"] = row.variant.mean(
            lambda model: model.scores["analogies"][row.exam]["accuracy_cosmul"]
        )
    return row.comparer.run.identify(row.variant) | kept
