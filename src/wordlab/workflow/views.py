"""What each of the targets `tables`, `report` and `samples` publishes."""

from pathlib import Path
from typing import NamedTuple

from wordlab.files.naming import digest
from wordlab.report.stages import EXHIBIT_FOLDERS, REPORT, TABLES
from wordlab.terminal.run_summary import CLOSING_FILE
from wordlab.workflow.places import RESULTS
from wordlab.workflow.plan import Plan
from wordlab.workflow.products import SampleText
from wordlab.workflow.publish import SHOWN


class View(NamedTuple):
    listing: Path
    copies: list[tuple[Path, Path]]  # each public name, and what it shows
    cleared: list[Path]  # the folders where earlier files would look current beside these


def samples_view(plan: Plan) -> View:
    copies = {
        RESULTS / f"samples/{one.text.corpus.key}-r{one.ratio}-seed{one.seed}.txt": Path(file)
        for one in plan.all(SampleText).values()
        for file in one.files
    }
    identity = digest(sorted(map(str, copies.items())))
    return View(SHOWN / f"samples-{identity[:8]}", [*copies.items()], [RESULTS / "samples"])


def tables_view(plan: Plan) -> View:
    copies = {RESULTS / name: plan.tables.folder / name for name in TABLES.files}
    for scores in plan.scores.values():
        copies |= {scores.scored.folder / file.name: file for file in map(Path, scores.files)}
    cleared = [*{copy.parent for copy in copies}, *report_view(plan).cleared]
    if not (samples := samples_view(plan)).listing.exists():
        cleared += samples.cleared
    return View(SHOWN / plan.tables.name, [*copies.items()], cleared)


def report_view(plan: Plan) -> View:
    names = [*EXHIBIT_FOLDERS, *REPORT.files, CLOSING_FILE]
    copies = {RESULTS / name: plan.report.folder / name for name in names}
    return View(
        SHOWN / plan.report.name, [*copies.items()], [RESULTS / name for name in EXHIBIT_FOLDERS]
    )
