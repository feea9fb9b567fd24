import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import TSNE

from wordlab.report.analysis.tsne import affinities, tsne
from wordlab.report.page.vector_sections import embed
from wordlab.vectors.words import WordVectors


def divergence(p, places):
    q = 1 / (1 + pdist(places, "sqeuclidean"))
    p, q = squareform(p, checks=False), q / (2 * q.sum())
    return 2 * np.sum(p * np.log(np.maximum(p, 1e-300) / q))


def test_it_fits_as_well_as_scikit_learns():
    ours, theirs = [], []
    for seed in range(3):
        random = np.random.default_rng(seed)
        points = random.normal(size=(5, 20)).repeat(9, axis=0) + random.normal(size=(45, 20))
        oracle = TSNE(perplexity=10, method="exact", learning_rate=10, random_state=0).fit(points)
        p = affinities(points, 10)
        assert divergence(p, oracle.embedding_) == pytest.approx(oracle.kl_divergence_, rel=0.01)
        ours.append(divergence(p, tsne(points, 10)))
        theirs.append(oracle.kl_divergence_)
    assert np.mean(ours) < 1.1 * np.mean(theirs)


@pytest.mark.parametrize("dimensions", [2, 8])
def test_few_words_and_equal_vectors_get_places(dimensions):
    matrix = np.random.default_rng(0).normal(size=(4, dimensions))[[0, 0, 0, 1, 2, 3]]
    vectors = WordVectors(list("abcdef"), matrix)
    places = embed(vectors, list("abcdefg"))
    assert list(places) == list("abcdef")
    assert np.isfinite(list(places.values())).all()
    assert embed(vectors, list("abcde")) == {}
