"""Figures of words in two dimensions."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wordlab.report.figures import drawing
from wordlab.report.figures.drawing import canvas, legend_below, short

type Places = dict[str, NDArray[np.floating]]


def family_plot(model: str, places: Places, pairs: list[tuple[str, str]]) -> Figure:
    legend = ["male word", "female word", "a pair"]
    return _pairs_plot(f"t-SNE of the family words: {model}", places, pairs, legend)


def neighbours_plot(model: str, places: Places, pairs: list[tuple[str, str]]) -> Figure:
    legend = ["chosen word", "neighbour", "among its nearest"]
    return _pairs_plot(f"t-SNE of words and their neighbours: {model}", places, pairs, legend)


def _pairs_plot(
    title: str, places: Places, pairs: list[tuple[str, str]], legend: list[str]
) -> Figure:
    figure, axes = canvas(title, 4.6, 5.8)
    joined = [(places[a], places[b]) for a, b in pairs if a in places and b in places]
    lines = axes.add_collection(LineCollection(joined, color=drawing.GREY, lw=1, zorder=1))
    points = np.array(list(places.values()))
    x, y = points.T
    first = np.isin(list(places), [a for a, _ in pairs])
    firsts = axes.scatter(x[first], y[first], s=20, color=drawing.BLUE, marker="o", zorder=2)
    seconds = axes.scatter(x[~first], y[~first], s=26, color=drawing.ORANGE, marker="^", zorder=2)
    axes.margins(0.14, 0.05)
    axes.autoscale_view()
    axes.set_axis_off()
    legend_below(figure, [firsts, seconds, lines], legend)
    drawing.label_points(axes, points, [short(word, 24) for word in places])
    return figure
