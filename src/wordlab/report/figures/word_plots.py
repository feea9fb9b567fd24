"""Figures of words: their frequencies, their stability, and their places in two dimensions."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wordlab.comparison.stability import TRUSTED_SHARE, Stability
from wordlab.report.figures import drawing
from wordlab.report.figures.drawing import canvas, legend_below, log_axis, series_style, short

type Places = dict[str, NDArray[np.floating]]


def rank_frequency_plot(counts: dict[str, NDArray[np.int64]]) -> Figure:
    figure, axes = canvas("How often each word occurs", 2.8)
    counts = dict(list(counts.items())[: drawing.MAX_SERIES])
    for number, ranked in enumerate(counts.values()):
        ranks = np.unique(np.geomspace(1, len(ranked), 200).round().astype(int))
        axes.plot(ranks, ranked[ranks - 1], markevery=0.2, lw=1.2, **series_style(number))
    log_axis(axes, "x")
    log_axis(axes, "y")
    axes.set(xlabel="rank of the word", ylabel="occurrences")
    axes.grid()
    legend_below(figure, axes.lines, list(counts))
    return figure


def stability_plot(stabilities: dict[str, Stability]) -> Figure:
    figure, axes = canvas("Neighbours that another seed finds too", 2.5)
    for number, stability in enumerate(stabilities.values()):
        points = [(band.least_count, 100 * band.share) for band in stability.bands]
        axes.plot(*zip(*points, strict=True), clip_on=False, **series_style(number))
    axes.axhline(100 * TRUSTED_SHARE, color=drawing.INK, ls=":", lw=1)
    log_axis(axes, "x")
    axes.set(xlabel="occurrences of the word", ylabel="of its five nearest (%)", ylim=(0, 100))
    axes.grid()
    legend_below(figure, axes.lines, [*stabilities, "trusted above this"])
    return figure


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
