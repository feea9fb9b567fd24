"""The kernels and formulas, against plain NumPy."""

import numpy as np
import pytest
from scipy.stats import false_discovery_control

from wordlab.comparison.contexts import Contexts
from wordlab.comparison.copies import HASHES, RUN_WORDS, are_copies, lower_hashes
from wordlab.comparison.record import GroupComparison, WordResult
from wordlab.comparison.shuffles import SHUFFLES, discoveries, draws, p_values, separations
from wordlab.comparison.usage import Usage
from wordlab.vectors.words import WordVectors


def test_contexts_are_weighted_means_within_articles():
    random = np.random.default_rng(0)
    articles = [random.integers(0, 12, length) for length in (30, 0, 1, 4, 25, 9)]
    documents = np.array([0, 0, 1, 1, 2, 3])
    ids, matrix = np.concatenate(articles), random.normal(size=(12, 6))
    starts = np.cumsum([0, *map(len, articles)])
    contexts = Contexts(WordVectors(range(12), matrix), ids, starts, documents)

    weights = 0.001 / (0.001 + np.bincount(ids) / len(ids))
    units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    units -= np.average(units[ids], 0, weights[ids])
    variances, axes = np.linalg.eigh(np.cov(units[ids].T, aweights=weights[ids]))
    units = units @ axes / variances**0.25
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    units -= np.average(units[ids], 0, weights[ids])
    for word in range(12):
        expected, weighed, holders = [], [], []
        for document in range(4):
            own = [one for one, of in zip(articles, documents, strict=True) if of == document]
            near = [
                one[other]
                for one in own
                for at in np.flatnonzero(one == word)
                for other in range(len(one))
                if 0 < abs(other - at) <= 5
            ]
            whole = np.concatenate(own)
            if word in whole:
                expected.append(np.average(units[near], 0, weights[near]) if near else np.zeros(6))
                weighed.append(weights[near].sum() ** 0.5)
                holders.append(document)
        found, found_weights = contexts.uses(word, np.arange(len(holders)))
        assert contexts.holders(word)[0].tolist() == holders
        # The axes have no sign of their own.
        assert found @ found.T == pytest.approx(np.inner(expected, expected), abs=1e-4)
        assert found_weights == pytest.approx(weighed, abs=2e-3)


@pytest.mark.parametrize("sizes", [(5, 9), (9, 5), (6, 11, 5, 7)])
def test_separations_are_those_of_plain_shuffles(sizes):
    random, count = np.random.default_rng(0), sum(sizes)
    contexts, weights = random.normal(size=(count, 7)), random.uniform(1, 3, count)
    z = weights[:, None] * (contexts - np.average(contexts, 0, weights))
    groups = np.split(np.arange(count), np.cumsum(sizes)[:-1])
    groups.append(groups.pop(np.argmax(sizes)))
    order, ends = np.concatenate(groups), np.cumsum([len(one) for one in groups])[:-1]
    drawn, expected = draws(count), []
    for numbers in [*drawn, drawn[0]]:
        dealt = [(z[own], weights[own].sum()) for own in np.split(order, ends)]
        apart = sum((rows.sum(axis=0) ** 2).sum() / weight for rows, weight in dealt)
        noise = sum((rows**2).sum() * (1 / weight - 1 / weights.sum()) for rows, weight in dealt)
        expected.append(np.cbrt(apart / noise))
        for place in range(ends[-1]):
            other = place + int(float(numbers[place]) * (count - place))
            order[[place, other]] = order[[other, place]]
    found = separations(contexts.astype("f4"), weights.astype("f4"), np.array(sizes), drawn)
    assert found == pytest.approx(expected, abs=1e-3)


def test_a_p_value_is_never_below_what_the_words_own_shuffles_show():
    separated = np.random.default_rng(0).normal(size=(1000, SHUFFLES + 1)).astype("f4")
    separated[0, 0] = separated[1, :3] = 8
    separated[2] = 1
    p = p_values(separated)
    assert p[0] < 1e-4
    assert p[1:3].tolist() == [3 / (SHUFFLES + 1), 1]


def test_the_least_hashes_are_those_of_plain_runs():
    random, starts = np.random.default_rng(0), np.array([0, 2, 7, 40])
    ids = random.integers(0, 9, 40, np.int32)
    codes, factors = (random.integers(0, 2**63, count, np.uint64) for count in (9, HASHES))
    least = np.full((3, HASHES), 2**64 - 1, np.uint64)
    lower_hashes(ids, starts, codes, factors, least)
    for found, text in zip(least, np.split(codes[ids], starts[1:-1]), strict=True):
        runs = np.lib.stride_tricks.sliding_window_view(text, min(len(text), RUN_WORDS))
        hashes = runs @ factors[0] ** np.arange(runs.shape[1], dtype=np.uint64)[::-1]
        assert (found == np.outer(hashes, factors).min(axis=0)).all()


def test_texts_that_share_their_runs_with_many_others_are_no_copies():
    """As random walks do: every run of five occurs in several of them."""
    assert not are_copies(np.random.default_rng(0).integers(0, 4, (300, 40)).tolist()).any()


def test_the_p_that_is_enough_falls_with_the_number_of_named_words():
    words = [WordResult("a", 0.1, 0.01, False), WordResult("b", 0.1, 0.04, False)]
    assert GroupComparison("t", "by", named=["b"], words=words).advice.endswith("for: b.")
    advice = GroupComparison("t", "by", named=["a", "b"], words=words).advice
    assert advice.endswith("a p of 0.025 is enough, which holds for: a.")


def test_discoveries_are_scipys():
    p = np.random.default_rng(0).random(500) ** 3
    assert (discoveries(p) == (false_discovery_control(p) <= 0.05)).all()


@pytest.mark.parametrize(("gap", "sizes"), [(0, (5, 40)), (0.5, (6, 6)), (1, (30, 30))])
def test_intervals_hold_the_true_distance(gap, sizes):
    random, held = np.random.default_rng(0), []
    for _ in range(200):
        contexts = 1 + random.normal(size=(sum(sizes), 30)) / np.arange(1, 31) ** 0.3
        contexts[sizes[0] :, :4] += gap
        usage = Usage(np.arange(2), np.array(sizes), contexts, random.uniform(1, 3, sum(sizes)))
        scale = 2 * np.average((usage.means**2).sum(axis=1), weights=usage.group_weights)
        step = usage.course()[1]
        held.append((step.low <= 4 * gap**2 / scale <= step.high, step.low > 0))
    holding, above_zero = np.mean(held, axis=0)
    assert holding >= 0.93
    assert above_zero > 0.9 or gap < 1
