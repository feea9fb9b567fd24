"""The report's section on what more text or more training buys, and on the loss."""

from wordlab.report.analysis.comparisons import Comparer, measure_column
from wordlab.report.analysis.run import Record, Run, Variant, grouped
from wordlab.report.analysis.wording import percent
from wordlab.report.figures import score_plots
from wordlab.report.figures.score_plots import Point
from wordlab.report.page.exhibits import Exhibits

_AMOUNTS = ("ratio", "max_tokens")
_LEAST_SECONDS = 1e-3  # the axis is logarithmic


def costs(comparer: Comparer, exhibits: Exhibits) -> Record:
    run, sheet = comparer.run, comparer.leading
    scores = {
        variant: score
        for variant in run.variants
        if (score := variant.score(run.exam)) is not None
        and variant.first.sheets[run.exam].paper == sheet.paper
    }
    rows = [
        run.identify(variant)
        | {"tokens": _tokens(variant), measure_column(sheet): variant.score(run.exam)}
        | {"train_seconds": variant.train_seconds}
        for variant in run.variants
        if variant.first.sample
    ]
    section: Record = {"table": exhibits.table("size and time", rows), "size": None, "time": None}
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
    times = [
        Point(max(one.train_seconds or 0, _LEAST_SECONDS), scores[one], run.caption(one))
        for one in trained
    ]
    size = exhibits.figure(
        "accuracy by size", score_plots.size_plot(sheet, lines or series, levels)
    )
    time = exhibits.figure("accuracy by time", score_plots.time_plot(sheet, times))
    if comparer.tells(run.exam):
        section |= {"size": size if lines else None, "time": time if times[1:] else None}
    return section


def losses(run: Run, exhibits: Exhibits) -> Record:
    """A method that trains in one call has no epochs, and gensim's engine records no loss."""
    epochs = {
        variant: [e for e in variant.first.training.get("epochs") or [] if e["loss"] is not None]
        for variant in run.variants
    }
    rows = [
        {"label": run.label(variant), "model": model.name} | epoch
        for variant in filter(epochs.get, epochs)
        for model in run.seed_runs[variant.recipe]
        for epoch in model.training["epochs"]
    ]
    pictures = {}
    by_method = grouped(filter(epochs.get, epochs), lambda one: one.first.settings["method"])
    for method, group in by_method.items():
        curves = {run.label(variant): epochs[variant] for variant in group}
        pictures[method] = exhibits.figure(f"loss {method}", score_plots.loss_plot(method, curves))
    return {"table": exhibits.table("loss", rows), "pictures": pictures}


def _tokens(variant: Variant) -> int:
    return variant.first.text.statistics["tokens"]


def _amount(variant: Variant) -> str:
    settings = variant.first.settings
    return f"{_tokens(variant):,} tokens" if settings["max_tokens"] else percent(settings["ratio"])
