"""The report's section on the vectors themselves: neighbours, how stable they are, and t-SNE."""

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.stability import recurring_neighbours, stability_by_count
from wordlab.report.analysis.comparisons import Comparer
from wordlab.report.analysis.run import Record, Run, Variant
from wordlab.report.analysis.tsne import tsne
from wordlab.report.figures import word_plots
from wordlab.report.page.exhibits import Exhibits, Picture
from wordlab.score.questions import Exam
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.words import WordVectors, fold

MOST_RUNS = 5  # of one variant, since all their vectors are in memory at once
_LEAST_WORDS = 4
_PLOTTED_WORDS, _PLOTTED_NEIGHBOURS = 8, 4


def showcases(comparer: Comparer, words: list[str], google: Exam, exhibits: Exhibits) -> Record:
    """The baseline, the best variant and all pretrained vectors."""
    run = comparer.run
    questions = [google.questions[place] for place in google.categories["family"]]
    pairs = list(dict.fromkeys((fold(question.a), fold(question.b)) for question in questions))
    pretrained = [Variant((model,)) for model in run.pretrained]
    models, stabilities = [], {}
    for variant in dict.fromkeys([run.baseline, comparer.best, *pretrained]):
        runs, label = read_runs(run, variant), run.label(variant)
        rows = neighbours(runs, words)
        models.append(
            {"label": label, "best": variant == comparer.best != run.baseline, "runs": len(runs)}
            | {"neighbours": exhibits.table(f"neighbours {label}", rows)}
            | _word_map(runs[0], pairs, rows, label, run.caption(variant), exhibits)
        )
        if runs[1:]:
            stabilities[label] = stability_by_count(runs, variant.first.text.counts)
    bands = [
        {"label": label} | band._asdict()
        for label, stability in stabilities.items()
        for band in stability.bands
    ]
    figure = word_plots.stability_plot(stabilities) if stabilities else None
    return {
        "models": models,
        "stabilities": stabilities,
        "stability_table": exhibits.table("stability", bands),
        "stability_picture": figure and exhibits.figure("stability", figure),
    }


def read_runs(run: Run, variant: Variant) -> list[WordVectors]:
    """A variant's vectors under each seed, with those that only measure the noise."""
    models = dict.fromkeys([variant.first, *run.seed_runs[variant.recipe]])
    return [read_vectors(model.vectors) for model in list(models)[:MOST_RUNS]]


def neighbours(runs: list[WordVectors], words: list[str]) -> list[Record]:
    """Those of the first run, each with the number of runs that have it too."""
    rows: list[Record] = []
    for word in words:
        found = recurring_neighbours(runs, word) if word in runs[0] else []
        rows += [
            {"word": word, "rank": rank, "neighbour": near.word, "cosine": near.cosine}
            | ({"found_in": near.runs, "runs": len(runs)} if runs[1:] else {})
            for rank, near in enumerate(found, 1)
        ] or [{"word": word, "rank": None, "neighbour": None, "cosine": None}]
    return rows


def embed(vectors: WordVectors, words: list[str]) -> dict[str, NDArray[np.floating]]:
    """t-SNE of the known words. It is empty if there are too few to draw."""
    known = [word for word in words if word in vectors]
    units = vectors.units([vectors.row(word) for word in known])
    if len(np.unique(units, axis=0)) < _LEAST_WORDS:
        return {}
    perplexity = min(10, (len(known) - 1) / 3)
    return dict(zip(known, tsne(units, perplexity), strict=True))


def _word_map(
    vectors: WordVectors,
    pairs: list[tuple[str, str]],
    rows: list[Record],
    label: str,
    title: str,
    exhibits: Exhibits,
) -> Record:
    """Of the family words, or where many of those are unknown, of the neighbours in `rows`."""
    family = _words_of(pairs)
    missing = [word for word in family if word not in vectors]
    picture: Picture | None = None
    if places := embed(vectors, family):
        figure = word_plots.family_plot(title, places, pairs)
        picture = exhibits.figure(f"tsne family {label}", figure)
    if len(missing) <= len(family) / 3:
        return {"picture": picture, "missing": missing}
    near = [row for row in rows if row["rank"] and row["rank"] <= _PLOTTED_NEIGHBOURS]
    pairs = [
        (row["word"], row["neighbour"]) for row in near[: _PLOTTED_WORDS * _PLOTTED_NEIGHBOURS]
    ]
    picture = None
    if places := embed(vectors, _words_of(pairs)):
        figure = word_plots.neighbours_plot(title, places, pairs)
        picture = exhibits.figure(f"tsne words {label}", figure)
    return {"picture": picture, "missing": []}


def _words_of(pairs: list[tuple[str, str]]) -> list[str]:
    return list(dict.fromkeys(word for pair in pairs for word in pair))
