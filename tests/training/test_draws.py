import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from wordlab.methods.word2vec.draws import alias_table, keep_chances


@given(st.lists(st.integers(1, 10**10), min_size=1, max_size=60))
def test_the_alias_table_gives_each_word_its_share(counts):
    weights = np.array(counts) ** 0.75
    limits, aliases = alias_table(weights).T
    own = limits / 2**32
    chances = (own + np.bincount(aliases, 1 - own, len(counts))) / len(counts)
    np.testing.assert_allclose(chances, weights / weights.sum(), atol=1e-8)


@pytest.mark.parametrize("sample", [0, 1e-5, 1e-3, 0.5, 40])
def test_subsampling_equals_gensims(sample):
    counts = np.array([90_000, 20_000, 700, 30, 5])
    model = oracle.Word2Vec(sample=sample, min_count=1)
    model.build_vocab_from_freq({str(i): int(count) for i, count in enumerate(counts)})
    expected = model.wv.expandos["sample_int"] / (2**32 - 1)
    np.testing.assert_allclose(keep_chances(counts, sample), expected, atol=1e-8)
