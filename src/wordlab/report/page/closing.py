"""What a run prints at its end, worked out here since Snakemake's process must stay light."""

from wordlab.report.analysis.comparisons import Comparer, Comparison, passed_by_any
from wordlab.report.analysis.run import Record
from wordlab.report.page import opening
from wordlab.score.questions import GOOGLE
from wordlab.terminal.plurals import counted


def closing(comparer: Comparer, findings: list[str]) -> Record:
    run, leading = comparer.run, comparer.leading
    exams = [name for name, sheet in comparer.sheets.items() if name == run.exam or sheet.own]
    exams = sorted(filter(comparer.tells, exams), key=lambda name: name != run.exam)
    if GOOGLE not in exams and (comparer.tells(GOOGLE) or passed_by_any(run.pretrained, GOOGLE)):
        exams.append(GOOGLE)
    rows = [row for rows in comparer.experiments.values() for row in rows]
    exams += dict.fromkeys(row.exam for row in rows if row.exam not in (*exams, run.exam))
    table = [_cells(row, exams) for row in rows]
    runs = max(len(row.variant.models) for row in rows)
    heading = f"{leading.measure[0].upper()}{leading.measure[1:]} on {leading.title}"
    heading += f", as means of up to {counted(runs, 'seed')}:" if runs > 1 else ":"
    return {
        "before": [opening.text_used(run), *opening.losses(run)],
        "heading": heading if comparer.tells(run.exam) else "",
        "columns": [column for column, _ in table[0]],
        "rows": [[cell for _, cell in cells] for cells in table],
        "after": findings,
    }


def _cells(row: Comparison, exams: list[str]) -> list[tuple[str, str | float | None]]:
    """Each with its heading."""
    leading = row.comparer.run.exam
    cells: list[tuple[str, str | float | None]] = [("experiment", row.experiment.name)]
    cells.append(("variant", row.name))
    for sat in map(row.on, exams):
        # A score on another corpus's cloze exam would only invite a false comparison.
        apart = row.exam != sat.exam and sat.sheet.exam_id != row.comparer.sheets[sat.exam].exam_id
        cells.append((sat.exam, None if apart else sat.figure()))
        if sat.exam == leading == GOOGLE:
            cells += [(part, sat.figure(part)) for part in sat.sheet.parts]
        if sat.exam == leading:
            judged = row.points is not None
            elsewhere = f" on {row.exam}" if judged and row.exam != leading else ""
            cells.append(("coverage", None if apart else sat.coverage))
            cells.append(("difference", f"{row.points:+z.2f}" if judged else None))
            cells.append(("verdict", row.verdict + elsewhere))
    return [*cells, ("seconds", row.variant.train_seconds)]
