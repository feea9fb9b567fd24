"""The report's section on the vectors themselves: neighbours and t-SNE."""

import numpy as np
from numpy.typing import NDArray

from wordlab.report.analysis.comparisons import Comparer
from wordlab.report.analysis.run import Record, ScoredModel, Variant
from wordlab.report.analysis.tsne import tsne
from wordlab.report.figures import word_plots
from wordlab.report.page.exhibits import Exhibits, Picture
from wordlab.report.page.word_lookup import WordLookup
from wordlab.score.questions import Exam
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.folding import fold

_LEAST_WORDS = 4
_PLOTTED_WORDS, _PLOTTED_NEIGHBOURS = 8, 4


def showcases(
    comparer: Comparer, words: list[str], google: Exam, lookup: WordLookup, exhibits: Exhibits
) -> list[Record]:
    """The baseline, the best variant and all pretrained vectors."""
    run = comparer.run
    questions = [google.questions[place] for place in google.categories["family"]]
    pairs = list(dict.fromkeys((fold(question.a), fold(question.b)) for question in questions))
    pretrained = [Variant((model,)) for model in run.pretrained]
    models = []
    for variant in dict.fromkeys([run.baseline, comparer.best, *pretrained]):
        model, label = variant.first, run.label(variant)
        vectors = read_vectors(model.vectors)
        rows = neighbours(model, vectors, words)
        models.append(
            {"label": label, "neighbours": exhibits.table(f"neighbours {label}", rows)}
            | _word_map(vectors, pairs, rows, label, run.caption(variant), exhibits)
        )
        if model.sample:
            lookup.add_model(label, vectors, model.text.counts)
    return models


def neighbours(model: ScoredModel, vectors: WordVectors, words: list[str]) -> list[Record]:
    """With how often the model saw each word, which pretrained vectors do not say."""

    def count(word: str) -> int | None:
        return int(model.text.counts[vectors.row(word)]) if model.sample else None

    rows: list[Record] = []
    for word in words:
        found = vectors.neighbours(word) if word in vectors else []
        rows += [
            {"word": word, "rank": rank, "neighbour": near, "cosine": cosine}
            | {"count": count(word), "neighbour_count": count(near)}
            for rank, (near, cosine) in enumerate(found, 1)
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
    whole = any(a in vectors and b in vectors for a, b in pairs)
    if whole and (places := embed(vectors, family)):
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
