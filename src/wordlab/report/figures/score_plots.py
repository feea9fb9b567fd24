"""Figures of the scores. Each draws the rows of one of the report's tables."""

from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from wordlab.report.analysis.intervals import BETTER, WORSE
from wordlab.report.analysis.run import Record
from wordlab.report.analysis.wording import MARKS, number
from wordlab.report.figures import drawing
from wordlab.report.figures.drawing import canvas, legend_below, log_axis, series_style, short
from wordlab.score.sheets import Sheet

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
    title, bars = f"{name}: {sheet.title}{_cut(len(bars), MAX_BARS, 'variants')}", bars[:MAX_BARS]
    figure, axes = canvas(title, 0.65 + 0.42 * len(bars), 4.0)
    axes.set(ylim=(len(bars) - 0.55, -0.7), yticks=[])
    axes.spines["left"].set_visible(False)
    # Labels stand above the bars, so that long ones fit.
    above: Record = {"fontsize": 9, "va": "bottom", "transform": axes.get_yaxis_transform()}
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
        axes.text(0.005, place - 0.24, short(bar.label, 44), **above)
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


def heat_map(
    sheet: Sheet, models: list[str], scores: NDArray[np.float64], verdicts: list[list[str]]
) -> Figure:
    """The scores and verdicts have a row for each category and a column for each model."""
    rows = [short(name, 28) for name in list(sheet.categories)[:MAX_BARS]]
    columns = [short(name, 36) for name in models[:MAX_BARS]]
    cut = _cut(len(scores), MAX_BARS, "categories") + _cut(len(models), MAX_BARS, "models")
    scores = scores[:MAX_BARS, :MAX_BARS]
    figure, axes = canvas(
        f"By category: {sheet.title}{cut}",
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
    cut = _cut(len(series), drawing.MAX_SERIES, "lines")
    figure, axes = canvas(f"By the amount of text: {sheet.title}{cut}")
    series = dict(list(series.items())[: drawing.MAX_SERIES])
    for place, line in enumerate(series.values()):
        x, y, _ = zip(*sorted(line), strict=True)
        axes.plot(x, y, clip_on=False, **series_style(place))
    for place, level in enumerate(levels.values(), len(series)):
        axes.axhline(level, color=series_style(place)["color"], ls="-.", lw=1.2)
    legend_below(figure, list(axes.lines), [*series, *levels])
    points = sorted((point for line in series.values() for point in line), key=lambda p: -p.score)
    axes.margins(0.15)
    log_axis(axes, "x")
    axes.set(xlabel="tokens in the sample", ylabel=sheet.measure)
    low, high = 1.2 * min(0, points[-1].score), 1.2 * max(0, points[0].score, *levels.values()) or 1
    axes.set_ylim(low, high)
    axes.set_yticks([tick for tick in axes.get_yticks() if low <= tick <= min(100, high)])
    axes.grid()
    places = np.array([point[:2] for point in points[:_MAX_LABELS]])
    # Lines mostly rise, and leave the lower right of a point free.
    drawing.label_points(axes, places, [one.label for one in points[:_MAX_LABELS]], first_angle=300)
    return figure


def _cut(count: int, most: int, things: str) -> str:
    return f" (the first {most} of {count} {things})" if count > most else ""
