"""What the figures share: their style, and labels that keep clear of each other."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter
from numpy.typing import NDArray

from wordlab.report.figures.fonts import OWN_FONT, families_for
from wordlab.terminal.columns import printable

# Okabe and Ito's palette, for colour-blind readers. Shape or text always repeats what colour says.
BLUE, ORANGE, GREEN, VERMILLION = "#0072b2", "#e69f00", "#009e73", "#d55e00"
SKY, PINK, GREY, INK = "#56b4e9", "#cc79a7", "#b4bac1", "#1d2329"
SERIES_COLOURS = [BLUE, ORANGE, GREEN, VERMILLION, PINK, SKY, INK]
MAX_SERIES = 21
WIDTH = 5.2

_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "font.sans-serif": [OWN_FONT, "Verdana", "Arial"],
    "text.parse_math": False,  # a word may hold a dollar sign
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ec",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "figure.dpi": 144,
    "svg.fonttype": "none",
    "svg.hashsalt": "wordlab",
}


@contextmanager
def report_style() -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the SVG leaves fonts to the browser
        yield


def canvas(title: str, height: float = 3.4, width: float = WIDTH) -> tuple[Figure, Axes]:
    """The title lets a saved figure stand alone. The height is of what lies under it."""
    title = short(title, int(11 * width), lines=2)
    figure = Figure((width, height + 0.2 * (title.count("\n") + 1)), layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle(title, x=0.01, ha="left", fontsize=10, fontweight="bold")
    return figure, figure.add_subplot()


def fix_layout(figure: Figure) -> None:
    """Give each text its fonts and lay the figure out, now and not each time that it is drawn."""
    for text in figure.findobj(Text):
        text.set_fontfamily(families_for(text.get_text()))
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


def series_style(number: int) -> dict[str, Any]:
    round_, colour = divmod(number, len(SERIES_COLOURS))
    return {
        "color": SERIES_COLOURS[colour],
        "linestyle": ["-", "--", ":"][round_ % 3],
        "marker": "os^Dv"[number % 5],
        "markersize": 4.5,
    }


def legend_below(figure: Figure, handles: Sequence[Any], labels: Sequence[str]) -> None:
    """Add a legend under the axes, and make the figure taller by as much."""
    room = int(13 * figure.get_figwidth())  # in characters, of which a handle takes five
    texts = [short(label, room - 10, lines=2) for label in labels]
    columns = max(1, min(4, room // (max(map(len, texts)) + 5)))
    columns = len(texts) if sum(len(text) + 5 for text in texts) <= room else columns
    lines = sum(text.count("\n") + 1 for text in texts)
    figure.set_figheight(figure.get_figheight() + 0.2 * -(-lines // columns))
    figure.legend(handles, texts, loc="outside lower center", ncols=columns, columnspacing=1)


def log_axis(axes: Axes, which: str) -> None:
    """A logarithmic axis that reads 2k, 5k and 10k. Call it after plotting."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    axes.autoscale_view()
    low, high = axis.get_view_interval()
    if high / low < 2:  # too narrow to be sure of two ticks
        low, high = low / 1.4, high * 1.4
        axes.set(**{f"{which}lim": (low, high)})
    steps = (1,) if high / low > 300 else (1, 2, 5) if high / low > 8 else (1, 1.5, 2, 3, 4, 5, 7)
    axis.set_major_locator(LogLocator(subs=steps))
    thousands = EngFormatter(sep="")
    axis.set_major_formatter(lambda value, _: thousands(value) if value >= 1 else f"{value:.2g}")
    axis.set_minor_locator(LogLocator(subs=()))
    axis.set_minor_formatter(NullFormatter())


def short(text: str, width: int = 40, lines: int = 1) -> str:
    """Fit a label. Its middle is what goes, since labels tend to differ at their ends."""
    text, room = printable(text), width * lines
    if len(text) > room:
        text = f"{text[: room // 2]}\N{HORIZONTAL ELLIPSIS}{text[-(room // 2) + 1 :]}"
    return textwrap.fill(text, width)


def label_points(
    axes: Axes, points: NDArray[np.floating], labels: Sequence[str], first_angle: int = 0
) -> None:
    """Put each label at the nearest free place, with a line to its point if that is far.

    This fixes the figure's layout, so it comes last.
    """
    figure = axes.get_figure(root=True)
    assert figure
    fix_layout(figure)
    pixels = figure.dpi / 72
    spots = axes.transData.transform(points)
    taken = np.hstack([spots - 4 * pixels, spots + 4 * pixels])
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.3}
    frame = axes.bbox.extents
    angles = np.radians([first_angle, 0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200])
    distances = np.repeat([5, 8, 13, 19, 26, 34, 44, 56, 70], len(angles)) * pixels
    directions = np.resize(np.column_stack([np.cos(angles), np.sin(angles)]), (len(distances), 2))
    crowding = (np.linalg.norm(spots[:, None] - spots, axis=2) < 40 * pixels).sum(axis=1)
    for index in np.argsort(-crowding, kind="stable"):
        text = axes.text(0, 0, labels[index], fontsize=9, ha="center", va="center", bbox=backing)
        text.set_fontfamily(families_for(labels[index]))
        half = np.array(text.get_window_extent().size) / 2 + pixels
        edges = spots[index] + directions * distances[:, None]
        centres = edges + half * np.clip(2 * directions, -1, 1)
        boxes = np.hstack([centres - half, centres + half])
        shared = np.minimum(boxes[:, None, 2:], taken[:, 2:])
        shared -= np.maximum(boxes[:, None, :2], taken[:, :2])
        outside = (boxes[:, :2] < frame[:2]).any(axis=1) | (boxes[:, 2:] > frame[2:]).any(axis=1)
        # A label that is nearer to another point than to its own would be read as that one's.
        gaps = np.linalg.norm((abs(centres[:, None] - spots) - half).clip(0), axis=2)
        misleading = (gaps < np.minimum(gaps[:, [index]] + pixels, 9 * pixels)).sum(axis=1) > 1
        overlap = shared.clip(0).prod(axis=2).sum(axis=1)
        best = np.argmin(overlap + 1e9 * outside + 0.1 * misleading)
        taken = np.vstack([taken, boxes[best]])
        centre, edge = axes.transData.inverted().transform([centres[best], edges[best]])
        text.set_position(centre)
        if distances[best] > 8 * pixels:
            line = np.array([points[index], edge]).T
            axes.plot(*line, color="#5c6670", lw=0.5, scalex=False, scaley=False)
