from io import BytesIO
from itertools import groupby
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from wordlab.vocabulary import phrases_tally
from wordlab.vocabulary.phrases import find_phrases

WORDS = 3000


def small_pages():
    sizes = {"KEYS_IN_A_RUN": 500, "ENTRIES_IN_A_PAGE": 8, "PAGES_IN_A_RANGE": 16}
    return patch.multiple(phrases_tally, **sizes)


def sentences(ids, names):
    groups = groupby(ids.tolist(), lambda word: word >= 0)
    return [[names[word] for word in group] for is_text, group in groups if is_text]


def compare_with_gensim(ids, cuts):
    batches = np.split(ids, [cut for cut in sorted(cuts) if cut and ids[cut - 1] < 0])
    with small_pages():
        phrases = find_phrases(iter(batches), WORDS, BytesIO)
    names = [f"w{word}" for word in range(WORDS)] + [f"w{a}_w{b}" for a, b in phrases.pairs]
    text = sentences(ids, names)
    theirs = oracle.Phrases(text)
    assert set(names[WORDS:]) == set(theirs.export_phrases())
    joined = np.concatenate([*map(phrases.join, batches)])
    assert sentences(joined, names) == [theirs[sentence] for sentence in text]
    assert joined[joined < 0].tolist() == ids[ids < 0].tolist()
    return names[WORDS:]


def noise(length, rng):
    return rng.integers(20, WORDS, length).astype(np.int32)


# Sayings overlap, repeat a word, hold breaks, and come about as often as the threshold asks.
SAYINGS = st.tuples(st.lists(st.integers(-2, 12), min_size=1, max_size=6), st.integers(1, 15))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(SAYINGS, max_size=10), st.integers(0, 1500), st.integers(0, 2**32))
def test_phrases_and_joined_text_equal_gensims(sayings, filler, seed):
    rng = np.random.default_rng(seed)
    pieces = [words for words, times in sayings for _ in range(times)]
    pieces += noise((filler, 1), rng).tolist()
    order = rng.permutation(len(pieces))
    ids = np.array([word for place in order for word in pieces[place]], np.int32)
    compare_with_gensim(ids, rng.integers(0, len(ids) + 1, rng.integers(200)))


def test_overlapping_phrases_join_from_the_left():
    ids = np.concatenate([[1, 2, 3, 4, 4, 4, -1] * 12, noise(900, np.random.default_rng(0))])
    found = compare_with_gensim(ids.astype(np.int32), range(100))
    assert found == ["w1_w2", "w2_w3", "w3_w4", "w4_w4"]


def test_words_never_join_across_a_break():
    ids = np.concatenate([[1, -2, 2, -1, 3, 4] * 12, noise(900, np.random.default_rng(0))])
    assert compare_with_gensim(ids.astype(np.int32), []) == ["w3_w4", "w4_w1"]


def test_a_score_at_the_threshold_is_not_enough():
    def pairs_with(distinct):  # (10 - 5) / (10 * 10) * distinct
        lone_words = [token for word in range(3, distinct) for token in (word, -1)]
        ids = np.array([[0, 1, -1] * 10 + lone_words], np.int32)
        return find_phrases(ids, distinct).pairs.tolist()

    assert (pairs_with(200), pairs_with(201)) == ([], [[0, 1]])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(1, 5000), st.integers(1, 6000), st.integers(0, 2**32))
def test_a_tally_counts_as_numpy_does(length, distinct, seed):
    keys = np.random.default_rng(seed).integers(distinct, size=length) << 30
    with small_pages():
        tally = phrases_tally.Tally(BytesIO())
        for some in np.array_split(keys, 3):
            tally.add(some)
        found = np.hstack(list(tally.totals()))
    assert np.array_equal(found, np.unique(keys, return_counts=True))
