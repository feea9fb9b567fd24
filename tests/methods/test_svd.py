from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from tests.training.samples import settings_for, write_sample, zipf_articles
from wordlab.cooccurrence.counting import count_cooccurrences
from wordlab.cooccurrence.records import Records
from wordlab.errors import WordlabError
from wordlab.methods.protocol import Inputs
from wordlab.training.loop import fit

WINDOW = 3


def inputs_for(folder, articles):
    sample = write_sample(folder, articles)
    count_cooccurrences(sample, WINDOW, folder / "records", 2**30, 1)
    return Inputs(sample, Records(folder / "records"))


def train(inputs, threads=1, **changes):
    return fit(settings_for("svd", window=WINDOW, **changes), inputs, threads, "svd").vectors


def plain_vectors(articles, words, size, context_exponent, singular_exponent):
    ids = {word: row for row, word in enumerate(words)}
    counts = np.zeros((len(words), len(words)))
    for article in articles:
        rows = [ids[word] for word in article]
        for distance in range(1, WINDOW + 1):
            np.add.at(counts, (rows[:-distance], rows[distance:]), 1 / distance)
    counts = counts + counts.T
    sums = counts.sum(axis=1)
    chances = sums**context_exponent / (sums**context_exponent).sum()
    left, values, _ = np.linalg.svd(np.log(np.maximum(counts / np.outer(sums, chances), 1)))
    return left[:, :size] * values[:size] ** singular_exponent


@pytest.mark.parametrize(("context_exponent", "singular_exponent"), [(0.75, 0.5), (1, 0), (0.5, 1)])
def test_the_vectors_are_those_of_a_dense_svd(tmp_path, context_exponent, singular_exponent):
    topics = [zipf_articles(30, 100, 25, seed) for seed in range(8)]
    articles = [
        ["the", *(f"{word}t{number}" for word in article)]
        for number, topic in enumerate(topics)
        for article in topic
    ]
    inputs = inputs_for(tmp_path, articles)
    exponents = {"context_exponent": context_exponent, "singular_exponent": singular_exponent}
    found = train(inputs, vector_size=8, **exponents)
    expected = plain_vectors(articles, inputs.sample.words, 8, **exponents)
    products = expected @ expected.T
    np.testing.assert_allclose(found @ found.T, products, atol=1e-3 * products.max())


def test_the_bytes_depend_on_no_threads_no_budget_and_no_other_training(tmp_path):
    inputs = inputs_for(tmp_path, zipf_articles(100, 300, 1500))
    with threadpool_limits(1):
        alone = train(inputs, vector_size=8)
    with threadpool_limits(2), ThreadPoolExecutor(2) as pool:
        tight = pool.submit(train, inputs._replace(memory_mb=0), 3, vector_size=8)
        roomy = pool.submit(train, inputs, 2, vector_size=8)
        assert alone.tobytes() == tight.result().tobytes() == roomy.result().tobytes()


def test_two_words_fill_two_dimensions_and_a_word_with_no_context_is_zero(tmp_path):
    articles = [["a", "b"], ["a", "b"], ["alone"]]
    found = train(inputs_for(tmp_path, articles))
    assert found.shape == (3, 100)
    assert not found[2].any() and not found[:, 2:].any()
    np.testing.assert_allclose(found[:2] @ found[:2].T, np.log(2) * np.eye(2), atol=1e-6)


def test_a_text_with_no_pair_above_chance_is_refused(tmp_path):
    with pytest.raises(WordlabError, match="more often than chance"):
        train(inputs_for(tmp_path, [["a", "a"], ["b"]]))
