import numpy as np
import pytest

from tests import oracle
from tests.oracle import needs_gensim
from tests.training.samples import settings_for, write_sample, zipf_articles
from wordlab.config.grid import model_settings
from wordlab.methods.protocol import Inputs
from wordlab.training.loop import fit


@pytest.mark.parametrize("max_n", [6, 0])
@needs_gensim
def test_the_vectors_are_those_of_gensims_own_call(tmp_path, max_n):
    articles = zipf_articles(40, 100, 200)
    sample = write_sample(tmp_path, articles)
    changes = {"epochs": 1, "sample": 0, "max_n": max_n}
    found = fit(settings_for("fasttext", **changes), Inputs(sample), 1, "fasttext").vectors

    usual = {"sg": 1, "alpha": 0.05, "min_alpha": 0, "ns_exponent": 0.5, "seed": 42}
    vocabulary = {"min_count": 0, "sorted_vocab": 0, "bucket": 40 * len(sample.words)}
    model = oracle.FastText(workers=1, **usual, **vocabulary, **changes)
    model.build_vocab_from_freq(dict(zip(sample.words, sample.counts.tolist(), strict=True)))
    untrained = model.wv[sample.words]
    model.train(articles, total_words=len(sample.tokens), epochs=1)
    assert not np.allclose(found, untrained, atol=1e-3)
    np.testing.assert_allclose(found, model.wv[sample.words], atol=1e-6)


@pytest.mark.parametrize("method", ["fasttext", "svd"])
@pytest.mark.parametrize("engine", ["native", "gensim"])
@needs_gensim
def test_a_baselines_engine_has_no_effect(method, engine):
    chosen = model_settings({"method": method, "engine": engine}, "test")
    assert chosen == model_settings({"method": method}, "test")
