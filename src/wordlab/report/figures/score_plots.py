"""Figures of the scores. Each draws the rows of one of the report's tables."""

from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wordlab.report.analysis.intervals import BETTER, WORSE
from wordlab.report.analysis.run import Record
from wordlab.report.analysis.wording import MARKS, number
from wordlab.report.figures import drawing
from wordlab.report.figures.drawing import canvas, legend_below, log_axis, series_style, short
from wordlab.score.sheets import Sheet

# Past these sizes text would be neither legible nor quick. The CSV files hold everything.
_MAX_CELLS_ACROSS = 60
_MAX_LABELS = 30
_MAX_CELL_NUMBERS = 800


class Point(NamedTuple):
    x: float
    score: float
    label: str


def heat_map(
    sheet: Sheet, models: list[str], scores: NDArray[np.float64], verdicts: list[list[str]]
) -> Figure:
    """The scores and verdicts have a row for each category and a column for each model."""
    rows = [short(name, 28) for name in list(sheet.categories)[:_MAX_CELLS_ACROSS]]
    columns = [short(name, 36) for name in models[:_MAX_CELLS_ACROSS]]
    cut = _cut(len(scores), _MAX_CELLS_ACROSS, "categories") + _cut(
        len(models), _MAX_CELLS_ACROSS, "models"
    )
    scores = scores[:_MAX_CELLS_ACROSS, :_MAX_CELLS_ACROSS]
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
