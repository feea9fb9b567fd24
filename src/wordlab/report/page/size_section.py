"""The report's section on what more text buys, and the files on time and loss."""

from wordlab.report.analysis.comparisons import Comparer, measure_column
from wordlab.report.analysis.run import Record, Run, Variant, grouped
from wordlab.report.analysis.wording import percent
from wordlab.report.figures import score_plots
from wordlab.report.figures.score_plots import Point
from wordlab.report.page.exhibits import Exhibits

_AMOUNTS = ("ratio", "max_tokens")


def by_size(comparer: Comparer, exhibits: Exhibits) -> Record:
    run, sheet = comparer.run, comparer.leading
    scores = {
        variant: score
        for variant in run.variants
        if (score := variant.score(run.exam)) is not None
        and variant.first.sheets[run.exam].exam_id == sheet.exam_id
    }
    rows = [
        run.identify(variant)
        | {"tokens": _tokens(variant), measure_column(sheet): variant.score(run.exam)}
        | {"train_seconds": variant.train_seconds}
        for variant in run.variants
        if variant.first.sample
    ]
    section: Record = {"table": exhibits.table("size and time", rows), "size": None}
    section["losses"] = exhibits.table("loss", _losses(run))
    trained = [variant for variant in scores if variant.first.sample]
    if not trained:
        return section
    # A line joins models that differ only in how much text they saw.
    series = {
        run.caption(group[0]): [Point(_tokens(one), scores[one], _amount(one)) for one in group]
        for group in grouped(trained, lambda variant: variant.first.recipe(*_AMOUNTS)).values()
    }
    lines = {name: points for name, points in series.items() if points[1:]}
    levels = {run.label(one): score for one, score in scores.items() if one not in trained}
    figure = score_plots.size_plot(sheet, lines or series, levels)
    picture = exhibits.figure("accuracy by size", figure)
    return section | {"size": picture if lines and comparer.tells(run.exam) else None}


def _losses(run: Run) -> list[Record]:
    """A method that trains in one call has no epochs, and gensim's engine records no loss."""
    return [
        {"label": run.label(variant), "model": model.name} | epoch
        for variant in run.variants
        for model in run.seed_runs[variant.recipe]
        for epoch in model.training.get("epochs") or []
        if epoch["loss"] is not None
    ]


def _tokens(variant: Variant) -> int:
    return variant.first.text.statistics["tokens"]


def _amount(variant: Variant) -> str:
    settings = variant.first.settings
    return f"{_tokens(variant):,} tokens" if settings["max_tokens"] else percent(settings["ratio"])
