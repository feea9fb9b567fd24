"""summary.csv, categories.csv and vocabulary.csv."""

from pathlib import Path

from wordlab.files.csv_files import write_records
from wordlab.report.analysis.lost_questions import FILTERS, lost_questions, removed_words
from wordlab.report.analysis.run import Experiment, Record, Run, ScoredModel
from wordlab.score.questions import google_exam
from wordlab.score.sheets import rounded
from wordlab.vocabulary.encoded import EncodedSample

_SIZES = ["articles", "tokens", "vocabulary", "effective_min_count"]


def write_tables(run: Run, folder: Path) -> None:
    exam = google_exam()
    vocabulary = [
        vocabulary_row(sample, model, *lost_questions(exam, removed_words(sample, exam)))
        for sample, model in run.samples.items()
    ]
    write_records(folder / "vocabulary.csv", vocabulary)
    write_records(folder / "categories.csv", category_rows(run))
    write_records(folder / "summary.csv", summary_rows(run))


def summary_rows(run: Run) -> list[Record]:
    settings = list(dict.fromkeys(key for model in run.trained for key in model.shown))
    return [
        _summary_row(experiment, model, settings)
        for experiment in run.experiments
        for model in experiment.models
    ]


def category_rows(run: Run) -> list[Record]:
    return [
        {"experiment": experiment.name, "model": model.name}
        | row
        | {"variant": experiment.name_of(model)}
        for experiment in run.experiments
        for model in experiment.models
        for sheet in model.sheets.values()
        for row in sheet.category_rows
    ]


def vocabulary_row(
    sample: EncodedSample, model: ScoredModel, lost: int, by_reason: dict[str, int]
) -> Record:
    statistics = sample.statistics
    row = {"sample": sample.folder.name} | _setting_columns(model.sample_settings)
    row |= {key: statistics[key] for key in ["raw_tokens", "distinct_words", *_SIZES]}
    for name in FILTERS:
        removed = statistics[f"removed_by_{name}"]
        row[f"removed_by_{name}"] = removed
        row[f"removed_by_{name}_percent"] = rounded(100 * removed / statistics["raw_tokens"])
    row["phrases_kept"] = statistics.get("phrases", 0)
    row["questions_lost"] = lost
    return row | {f"questions_lost_{reason}": count for reason, count in by_reason.items()}


def _summary_row(experiment: Experiment, model: ScoredModel, settings: list[str]) -> Record:
    row: Record = {"experiment": experiment.name, "model": model.name}
    row |= _setting_columns({key: model.shown.get(key) for key in settings})
    row |= {key: model.sample.statistics[key] if model.sample else None for key in _SIZES}
    row |= {key: model.scores[key] for key in ("vocabulary", "vector_size")}
    for sheet in model.sheets.values():
        row |= sheet.columns
    return row | {
        "train_seconds": rounded(model.training.get("train_seconds"), 3),
        "vectors": str(model.vectors),
        "variant": experiment.name_of(model),
    }


def _setting_columns(settings: Record) -> Record:
    return {"token_rule" if key == "tokens" else key: value for key, value in settings.items()}
