"""Figures of the scores. Each draws the rows of one of the report's tables."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from wordlab.report.analysis.intervals import BETTER, WORSE
from wordlab.report.analysis.run import Record
from wordlab.report.analysis.wording import MARKS, number
from wordlab.report.figures import drawing
from wordlab.report.figures.drawing import canvas, legend_below, log_axis, series_style, short
from wordlab.score.sheets import Sheet

OUTCOME_COLOURS = {
    "right": drawing.BLUE,
    "top_5": drawing.SKY,
    "wrong": drawing.ORANGE,
    "unknown_word": drawing.GREY,
}

# Past these sizes text would be neither legible nor quick. The CSV files hold everything.
MAX_BARS = 60
_MAX_LABELS = 30
_MAX_CELL_NUMBERS = 800


class Bar(NamedTuple):
    label: str
    score: float | None
    verdict: str
    level: float  # the score of its reference
    interval: tuple[float, float] | None  # of the difference from the reference


class Point(NamedTuple):
    x: float
    score: float
    label: str


def experiment_plot(name: str, sheet: Sheet, bars: list[Bar], reference: str) -> Figure:
    bars = bars[:MAX_BARS]
    figure, axes = _labelled_bars(f"{name}: {sheet.title}", [bar.label for bar in bars], 0.42, 4.0)
    colours = {BETTER: drawing.BLUE, WORSE: drawing.VERMILLION}
    whisker: Record = {"color": drawing.INK, "marker": "|", "lw": 1.2}
    dotted: Record = {"color": drawing.INK, "lw": 1, "ls": ":"}
    spans = [[bar.level + end for end in bar.interval or (0,)] for bar in bars]
    reaches = [
        [0.0, bar.level, bar.score or 0.0, *span] for bar, span in zip(bars, spans, strict=True)
    ]
    least, most = min(map(min, reaches)), max(map(max, reaches))
    scale = (most - least) or 1
    for place, (bar, span, reach) in enumerate(zip(bars, spans, reaches, strict=True)):
        axes.barh(place, bar.score or 0, 0.4, color=colours.get(bar.verdict, drawing.GREY))
        axes.plot([bar.level] * 2, [place - 0.22, place + 0.32], **dotted)
        if bar.interval:
            axes.plot(span, [place, place], **whisker)
        note = f"{number(bar.score)}, {bar.verdict}"
        axes.text(max(reach) + 0.03 * scale, place, note, va="center", fontsize=9)
    axes.set(xlim=(least, least + scale * 1.75), xlabel=sheet.measure)
    axes.set_xticks([at for at in axes.get_xticks() if least <= at <= min(100, most + scale / 5)])
    handles = [Line2D([], [], **dotted), Line2D([], [], **whisker)]
    labels = [reference, "95% interval"][: 1 + any(bar.interval for bar in bars)]
    legend_below(figure, handles[: len(labels)], labels)
    return figure


def outcomes_plot(sheet: Sheet, rows: list[Record]) -> Figure:
    rows = rows[:MAX_BARS]
    figure, axes = _labelled_bars(f"Answers to {sheet.title}", [row["label"] for row in rows], 0.34)
    left, bars = np.zeros(len(rows)), []
    for outcome, colour in OUTCOME_COLOURS.items():
        shares = [100 * row[outcome] / row["questions"] for row in rows]
        bars.append(axes.barh(range(len(rows)), shares, 0.4, left=left, color=colour, ec="white"))
        left += shares
    axes.set(xlim=(0, 100), xlabel="questions (%)")
    legend_below(figure, bars, ["right", "in the top 5", "other error", "unknown word"])
    return figure


def heat_map(
    sheet: Sheet, models: list[str], scores: NDArray[np.float64], verdicts: list[list[str]]
) -> Figure:
    """The scores and verdicts have a row for each category and a column for each model."""
    rows = [short(name, 28) for name in list(sheet.categories)[:MAX_BARS]]
    columns = [short(name, 36) for name in models[:MAX_BARS]]
    scores = scores[:MAX_BARS, :MAX_BARS]
    figure, axes = canvas(
        f"By category: {sheet.title}",
        height=1.0 + 0.05 * max(map(len, columns)) + 0.25 * len(rows),
        width=0.6 + 0.07 * max(map(len, rows)) + max(3.4, 0.42 * len(columns)),
    )
    top = max(scores.max(), 1)
    cells = axes.pcolormesh(scores, cmap="cividis", vmin=0, vmax=top, ec="white", lw=0.5)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.xaxis.tick_top()
    slanted: Record = {"rotation": 45, "ha": "left", "rotation_mode": "anchor"}
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns, **slanted)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
    key = f"{sheet.measure}; {MARKS[BETTER]} better and {MARKS[WORSE]} worse than its reference"
    figure.colorbar(cells, location="bottom", aspect=35, pad=0.01).set_label(key, fontsize=8)
    if scores.size <= _MAX_CELL_NUMBERS:
        style: Record = {"fontsize": 8.5, "ha": "center", "va": "center", "in_layout": False}
        for (row, column), value in np.ndenumerate(scores):
            text = number(value, int(top < 10)) + MARKS.get(verdicts[row][column], "")
            colour = "black" if value > top / 2 else "white"
            axes.text(column + 0.5, row + 0.5, text, color=colour, **style)
    return figure


def size_plot(sheet: Sheet, series: dict[str, list[Point]], levels: dict[str, float]) -> Figure:
    figure, axes = canvas(f"By the amount of text: {sheet.title}")
    series = dict(list(series.items())[: drawing.MAX_SERIES])
    for place, line in enumerate(series.values()):
        x, scores, _ = zip(*sorted(line), strict=True)
        axes.plot(x, scores, clip_on=False, **series_style(place))
    for place, level in enumerate(levels.values(), len(series)):
        axes.axhline(level, color=series_style(place)["color"], ls="-.", lw=1.2)
    legend_below(figure, list(axes.lines), [*series, *levels])
    points = [point for line in series.values() for point in line]
    _finish_points(axes, points, "tokens in the sample", sheet, max(levels.values(), default=0))
    return figure


def time_plot(sheet: Sheet, points: list[Point]) -> Figure:
    figure, axes = canvas(f"By training time: {sheet.title}", 3.6)
    x, scores, _ = zip(*points, strict=True)
    axes.scatter(x, scores, s=22, color=drawing.BLUE, zorder=3, clip_on=False)
    _finish_points(axes, points, "training time (seconds)", sheet)
    return figure


def loss_plot(method: str, curves: dict[str, list[Record]]) -> Figure:
    figure, axes = canvas(f"Loss of {method}", 2.0, 3.7)
    curves = dict(list(curves.items())[: drawing.MAX_SERIES])
    for place, epochs in enumerate(curves.values()):
        points = [[epoch[key] for epoch in epochs] for key in ("epoch", "loss")]
        axes.plot(*points, markevery=max(1, len(epochs) // 20), **series_style(place))
    axes.locator_params("x", integer=True, min_n_ticks=1)
    axes.set(xlabel="epoch", ylabel="loss")
    axes.grid()
    legend_below(figure, axes.lines, list(curves))
    return figure


def _finish_points(
    axes: Axes, points: list[Point], across: str, sheet: Sheet, highest: float = 0
) -> None:
    scores = [point.score for point in points]
    axes.margins(0.15)
    log_axis(axes, "x")
    axes.set(xlabel=across, ylabel=sheet.measure)
    low, high = 1.2 * min(0, *scores), 1.2 * max(0, highest, *scores) or 1
    axes.set_ylim(low, high)
    axes.set_yticks([tick for tick in axes.get_yticks() if low <= tick <= min(100, high)])
    axes.grid()
    best = sorted(points, key=lambda point: -point.score)[:_MAX_LABELS]
    places = np.array([point[:2] for point in best])
    labels = [short(point.label, 24, lines=2) for point in best]
    # Lines mostly rise, and leave the lower right of a point free.
    drawing.label_points(axes, places, labels, first_angle=300 if axes.lines else 0)


def _labelled_bars(
    title: str, labels: list[str], pitch: float, width: float = drawing.WIDTH
) -> tuple[Figure, Axes]:
    """Axes for a bar a label. Labels stand above the bars, so that long ones fit."""
    figure, axes = canvas(title, 0.65 + pitch * len(labels), width)
    style: Record = {"fontsize": 9, "va": "bottom", "transform": axes.get_yaxis_transform()}
    for place, label in enumerate(labels):
        axes.text(0.005, place - 0.24, short(label, int(11 * width)), **style)
    axes.set(ylim=(len(labels) - 0.55, -0.7), yticks=[])
    axes.spines["left"].set_visible(False)
    return figure, axes
