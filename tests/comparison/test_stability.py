import numpy as np
import pytest

from wordlab.comparison.stability import (
    nearest_words,
)
from wordlab.vectors.ranking import best_places
from wordlab.vectors.words import WordVectors


def test_many_lookups_at_once_equal_single_ones():
    matrix = np.random.default_rng(0).normal(size=(700, 4)) * (np.arange(700) % 9)[:, None]
    vectors, rows = WordVectors(range(700), matrix), np.arange(1, 700, 9)
    single = [[word for word, _ in vectors.neighbours(row, 7)] for row in rows]
    assert nearest_words(vectors, rows, 7) == single


@pytest.mark.parametrize("size", [5, 512, 3000])
@pytest.mark.parametrize("count", [0, 1, 40, 600])
def test_the_best_places_are_those_of_a_full_sort(size, count):
    scores = np.random.default_rng(size).choice([-np.inf, *range(200)], size)
    ordered = [place for place in np.argsort(-scores, kind="stable") if scores[place] > -np.inf]
    assert best_places(scores, count).tolist() == ordered[:count]
