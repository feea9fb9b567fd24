"""Exact t-SNE of a few dozen points (van der Maaten and Hinton, 2008).

scikit-learn's would add half to the report's time, mostly by its import. It is the tests' oracle.
"""

import numpy as np
from numpy.typing import NDArray

_RATE = 10
# Steps, how far the affinities are exaggerated, and momentum. Clusters form in the first phase.
_PHASES = [(250, 12, 0.5), (750, 1, 0.8)]


def tsne(points: NDArray[np.floating], perplexity: float) -> NDArray[np.float64]:
    """Places in two dimensions that minimise KL(P || Q). They start from PCA, with no seed."""
    p = affinities(points, perplexity)
    u, s, _ = np.linalg.svd(points - points.mean(axis=0, dtype=np.float64), full_matrices=False)
    places = np.zeros((len(points), 2))
    places[:, : len(s)] = (u * s)[:, :2]
    places *= 1e-4 / places[:, 0].std()
    for steps, exaggeration, momentum in _PHASES:
        move, gains = np.zeros_like(places), np.ones_like(places)
        for _ in range(steps):
            nearness = 1 / (1 + _squared_distances(places))
            np.fill_diagonal(nearness, 0)
            pull = (exaggeration * p - nearness / nearness.sum()) * nearness
            gradient = 4 * (pull.sum(axis=1, keepdims=True) * places - pull @ places)
            # A coordinate that keeps its direction speeds up.
            gains = np.where(move * gradient < 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
            move = momentum * move - _RATE * gains * gradient
            places += move
    return places


def affinities(points: NDArray[np.floating], perplexity: float) -> NDArray[np.float64]:
    """P: a Gaussian about each point, as wide as gives it this perplexity, made symmetric."""
    others = ~np.eye(len(points), dtype=bool)
    distances = _squared_distances(points.astype(np.float64))[others].reshape(len(points), -1)
    distances -= distances.min(axis=1, keepdims=True)
    log_precision = np.zeros((len(points), 1))
    for step in 16 / 2 ** np.arange(32):  # bisection
        exponents = np.exp(log_precision) * distances
        weights = np.exp(-exponents)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + (weights * exponents).sum(axis=1, keepdims=True) / total
        log_precision += np.where(entropy > np.log(perplexity), step, -step)
    p = np.zeros(others.shape)
    p[others] = (weights / total).ravel()
    return (p + p.T) / (2 * len(points))


def _squared_distances(points: NDArray[np.float64]) -> NDArray[np.float64]:
    products = points @ points.T
    squares = products.diagonal()
    return squares[:, None] + squares - 2 * products
