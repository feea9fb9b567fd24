import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from tests.training.samples import settings_for, write_sample
from tests.vectors.test_spelling import language, unit
from wordlab.kernels.blas import one_blas_thread
from wordlab.methods.contexts import word_beside_context, word_plus_context
from wordlab.training.finishing import finish
from wordlab.vectors.spelling import blend


def random_rows(count, seed=0):
    return np.random.default_rng(seed).normal(1, 1, (count, 40)).astype(np.float32)


def test_words_and_contexts_count_by_direction_alone():
    words, contexts = random_rows(5), 100 * random_rows(5, seed=1)
    expected = unit(words - words.mean(axis=0)) + 1.5 * unit(contexts - contexts.mean(axis=0))
    np.testing.assert_allclose(word_plus_context(words, contexts), expected, atol=1e-6)


@pytest.mark.parametrize("count", [2, 10, 300])
def test_side_by_side_keeps_the_main_axes_of_both_matrices(count):
    words, contexts = random_rows(count), 100 * random_rows(count, seed=1)
    counts = 10_000 // np.arange(1, count + 1)
    sides = [unit(rows.astype(float)) for rows in (words, contexts)]
    left, right = (unit(rows - np.average(rows, 0, counts**0.5)) for rows in sides)
    joined = np.hstack([left, 1.2 * right])
    _, spreads, axes = np.linalg.svd(joined * counts[:, None] ** 0.25, full_matrices=False)
    kept = min(40, np.count_nonzero(spreads > 1e-6))
    expected = unit(joined @ axes[:kept].T / spreads[:kept] ** 0.3)
    found = word_beside_context(words, contexts, counts)
    assert found.shape == words.shape
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


def test_max_n_blends_spelling_in_unless_the_method_trained_it(tmp_path):
    words, _, rows = language()
    sample = write_sample(tmp_path, [words])
    rows = rows[np.argsort(words)]
    blended = finish(rows, sample, settings_for("cbow", min_n=3, max_n=5))
    assert (blended == blend(sample.words, rows, sample.counts, 3, 5)).all()
    assert not np.allclose(blended, rows, atol=0.01)
    for untouched in settings_for("cbow"), settings_for("fasttext"):
        assert finish(rows, sample, untouched) is rows


def test_blas_stays_on_one_thread_until_its_last_user_leaves():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    entered, leave = threading.Event(), threading.Event()

    def first_user():
        with one_blas_thread():
            entered.set()
            leave.wait()

    with threadpool_limits(2):
        before = threads()
        first = threading.Thread(target=first_user)
        first.start()
        entered.wait()
        with one_blas_thread():
            leave.set()
            first.join()
            assert threads() == {1}
        assert threads() == before
