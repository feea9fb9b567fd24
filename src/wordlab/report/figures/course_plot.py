"""The course of a word over ordered groups."""

import numpy as np
from matplotlib.figure import Figure

from wordlab.comparison.record import WordResult
from wordlab.report.figures.drawing import BLUE, canvas, short

_MOST_LABELS = 12


def course_plot(result: WordResult) -> Figure:
    names = list(result.counts)  # a group in which the word is too rare leaves a gap
    first = next(iter(result.course))
    steps = [result.course.get(name) for name in names]
    distance, low, high = np.array(
        [(one.distance, one.low, one.high) if one else (np.nan,) * 3 for one in steps]
    ).T
    figure, axes = canvas(f"How far the use of “{result.word}” lies from that in “{first}”", 2.8)
    places = np.arange(len(names))
    axes.errorbar(
        places, distance, (distance - low, high - distance), color=BLUE, marker="o", capsize=3
    )
    every = (len(names) - 1) // _MOST_LABELS + 1
    axes.set_xticks(places[::every], [short(name, 24) for name in names[::every]])
    if sum(map(len, names)) > 45:
        axes.tick_params("x", labelrotation=35, labelrotation_mode="xtick")
    axes.set(ylabel="distance, with 95% interval", xlim=(-0.4, len(names) - 0.6))
    axes.grid(axis="y")
    return figure
