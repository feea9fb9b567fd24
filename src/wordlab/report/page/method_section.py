"""The report's last section: what was run, where, and where its files are."""

import os
import platform

import psutil

from wordlab.report.analysis.run import Record, Run, ScoredModel
from wordlab.report.analysis.wording import spelled
from wordlab.report.page.exhibits import Exhibits
from wordlab.score.questions import Exam, course_rows


def method(run: Run, google: Exam, exhibits: Exhibits) -> Record:
    settings = [
        {"setting": key, "value": spelled(value)} for key, value in run.baseline.first.shown.items()
    ]
    models = [
        {"label": run.label(variant), "model": model.name, "seed": model.settings.get("seed")}
        | _files(model)
        for variant in run.variants
        for model in run.seed_runs[variant.recipe]
    ]
    return {
        "settings": exhibits.table("baseline settings", settings),
        "environment": exhibits.table("environment", _environment(run)),
        "questions": exhibits.table("questions words", course_rows(google)),
        "models": exhibits.table("models", models),
    }


def _files(model: ScoredModel) -> Record:
    """As paths from the page."""
    files = {"vectors": model.vectors, "settings": model.record_file if model.sample else None}
    return {name: path and os.path.relpath(path, "results") for name, path in files.items()}


def _environment(run: Run) -> list[Record]:
    """This machine's system, and what the baseline's record says that it was trained with."""
    training = run.baseline.first.training
    found = {"system": platform.platform(), "python": platform.python_version()}
    found["memory"] = f"{psutil.virtual_memory().total / 2**30:.1f} GiB"
    found |= {key: training[key] for key in ("cpu", "threads")} | training["versions"]
    return [{"item": item, "value": value} for item, value in found.items()]
