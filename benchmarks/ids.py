"""Quality on sequences of IDs with planted groups, beside gensim's.

Purity is the share of an item's 5 nearest neighbours that lie in its group.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import wordlab
from benchmarks.measuring import print_header, print_row

type Ids = NDArray[np.int64]


def walks(count: int, seed: int = 0) -> tuple[list[list[int]], Ids]:
    """Random walks of 40 steps on 400 nodes in 8 groups, and each node's group."""
    rng = np.random.default_rng(seed)
    groups = np.arange(400) % 8
    edges = np.triu(rng.random((400, 400)) < np.where(groups == groups[:, None], 0.15, 0.01), 1)
    edges |= edges.T
    neighbours, degrees = np.argsort(~edges, axis=1, kind="stable"), edges.sum(axis=1)
    steps = [np.arange(count) % 400]
    for _ in range(39):
        steps.append(neighbours[steps[-1], rng.integers(degrees[steps[-1]])])
    return rng.permutation(np.transpose(steps)).tolist(), groups


def baskets(count: int, seed: int = 0) -> tuple[list[list[int]], Ids]:
    """Baskets of 2 to 5 of 500 items in 10 groups. An item is of its basket's with chance 0.4."""
    rng = np.random.default_rng(seed)
    own = rng.integers(50, size=(count, 5)) * 10 + rng.integers(10, size=(count, 1))
    items = np.where(rng.random((count, 5)) < 0.4, own, rng.integers(500, size=(count, 5)))
    sizes = rng.integers(2, 6, count)
    return [row[:size] for row, size in zip(items.tolist(), sizes, strict=True)], np.arange(
        500
    ) % 10


def purity(words: list[str], matrix: NDArray[np.float32], groups: Ids) -> float:
    own = groups[[int(word) for word in words]]
    units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    cosines = units @ units.T
    np.fill_diagonal(cosines, -np.inf)
    return float((own[np.argsort(-cosines, axis=1)[:, :5]] == own[:, None]).mean())


def gensim_purity(texts: list[list[int]], groups: Ids, method: str, threads: int) -> float:
    from gensim.models import Word2Vec

    trained = Word2Vec(texts, sg=method == "skipgram", workers=threads).wv
    return purity(trained.index_to_key, trained.vectors, groups)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ids", description=__doc__)
    parser.add_argument("--gensim", nargs="*", default=["skipgram", "cbow"], metavar="METHOD")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0, help="of the data")
    options = parser.parse_args()
    print_header("input", "method", "purity", "gensim's")
    for make, count in ((walks, 520_000), (baskets, 30_000)):
        texts, groups = make(count, options.seed)
        for method in ("skipgram", "cbow", "positional"):
            vectors = wordlab.train(texts, method=method, threads=options.threads)
            ours, theirs = purity(vectors.words, vectors.matrix, groups), ""
            if method in options.gensim:
                theirs = f"{gensim_purity(texts, groups, method, options.threads):.3f}"
            print_row(f"{count:,} {make.__name__}", method, f"{ours:.3f}", theirs)


if __name__ == "__main__":
    main()
