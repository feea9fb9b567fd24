"""Vectors put to work on shop sessions, a graph and short messages, beside gensim's.

FOLDER holds OnlineRetail_sessions.pkl, Wiki_edgelist.txt, wiki_labels.txt and sms.tsv.
docs/accuracy.md says where they are from.
"""

import argparse
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import sem
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wordlab
from benchmarks.measuring import print_header, print_row
from wordlab import WordVectors


class Task(NamedTuple):
    texts: list[list[str]]
    settings: dict[str, Any]
    score: Callable[[WordVectors], float]


class ListsOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"the sessions are lists of strings, not {module}.{name}")


def next_item(folder: Path) -> Task:
    """The share of sessions whose held-out last item is among the 10 nearest to the one before."""
    with (folder / "OnlineRetail_sessions.pkl").open("rb") as file:
        sessions = ListsOnly(file).load()

    def score(vectors: WordVectors) -> float:
        hits = [last in dict(vectors.neighbours(asked, 10)) for *_, asked, last in sessions]
        return float(np.mean(hits))

    return Task([session[:-1] for session in sessions], {"min_count": 1}, score)


def node_labels(folder: Path) -> Task:
    """Accuracy, from 80 walks of up to 10 nodes from each node."""
    labels = dict(map(str.split, (folder / "wiki_labels.txt").read_text().splitlines()))
    links: dict[str, list[str]] = {node: [] for node in labels}
    for source, target in map(str.split, (folder / "Wiki_edgelist.txt").read_text().splitlines()):
        links[source].append(target)
    rng = np.random.default_rng(0)
    walks = [[node] for _ in range(80) for node in rng.permutation([*labels]).tolist()]
    for walk in walks:
        while len(walk) < 10 and (targets := links[walk[-1]]):
            walk.append(targets[rng.integers(len(targets))])

    def score(vectors: WordVectors) -> float:
        return cross_validated(vectors[labels], [*labels.values()], "accuracy", scaled=False)

    return Task(walks, {"min_count": 1, "epochs": 3}, score)


def spam(folder: Path) -> Task:
    """F1, from the mean of each message's vectors."""
    rows = [line.split("\t", 1) for line in (folder / "sms.tsv").read_text().splitlines()]
    texts = [re.findall(r"\w+", text.lower()) for _, text in rows]

    def score(vectors: WordVectors) -> float:
        known = ([word for word in text if word in vectors] for text in texts)
        means = [vectors[words].sum(axis=0) / max(len(words), 1) for words in known]
        return cross_validated(means, [label == "spam" for label, _ in rows], "f1", scaled=True)

    return Task(texts, {}, score)


def cross_validated(features: ArrayLike, labels: ArrayLike, scoring: str, scaled: bool) -> float:
    scaler = StandardScaler(with_mean=scaled, with_std=scaled)
    classifier = make_pipeline(scaler, LogisticRegression(max_iter=1000))
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=0)
    return cross_val_score(classifier, features, labels, scoring=scoring, cv=folds).mean()


def ours(task: Task, method: Any, seed: int) -> WordVectors:
    return wordlab.train(task.texts, method=method, seed=seed, quiet=True, **task.settings)


def gensims(task: Task, method: str, seed: int) -> WordVectors:
    """On one thread, so that a seed gives one result."""
    from gensim.models import Word2Vec

    model = Word2Vec(task.texts, sg=method == "skipgram", seed=seed, workers=1, **task.settings)
    return wordlab.load_vectors(model.wv)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.downstream", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(21, 26))
    parser.add_argument("--methods", nargs="+", default=["skipgram", "cbow"])
    parser.add_argument("--no-gensim", action="store_true")
    options = parser.parse_args()
    print_header("task", "method", "wordlab", "gensim")
    for make in (next_item, spam, node_labels):
        task = make(options.folder)
        for method in options.methods:
            scores = (
                [100 * task.score(train(task, method, seed)) for seed in options.seeds]
                for train in ([ours] if options.no_gensim else [ours, gensims])
            )
            print_row(make.__name__, method, *(f"{np.mean(s):.2f} ± {sem(s):.2f}" for s in scores))


if __name__ == "__main__":
    main()
