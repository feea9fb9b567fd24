"""That the vectors are good, and that every setting tells on them."""

import numpy as np
import pytest

import wordlab
from benchmarks.ids import baskets, purity, walks
from tests.oracle import needs_gensim
from tests.training.samples import settings_for, train, write_sample, zipf_articles
from wordlab.corpus.find.sources import resolve
from wordlab.methods import method_for
from wordlab.methods.declaration import Sizes
from wordlab.methods.word2vec import POSITIONAL

OTHER_VALUES = {
    "window": 2,
    "negative": 4,
    "ns_exponent": 0.2,
    "sample": 0.05,
    "alpha": 0.02,
    "min_alpha": 0.01,
    "weight_decay": 0.3,
    "x_max": 2,
    "weight_exponent": 0.2,
    "epochs": 3,
    "seed": 1,
    "vector_size": 99,
}
TESTED_APART = {"engine", "min_n", "max_n"}


@pytest.mark.parametrize("method", ["skipgram", "cbow", "positional", "glove"])
def test_each_setting_changes_the_vectors(tmp_path, method):
    sample = write_sample(tmp_path, zipf_articles(60, 60, 200))
    usual = settings_for(method, epochs=2, sample=0.01)
    values = OTHER_VALUES | {"negative": 2 * usual.get("negative", 0)}  # the same kernel
    if method == "positional":
        values["alpha"] = 0.049  # likewise
    before, _ = train(sample, tmp_path, usual)
    for key in method_for(usual).defaults.keys() - TESTED_APART:
        other = not usual[key] if isinstance(usual[key], bool) else values[key]
        after, _ = train(sample, tmp_path, usual | {key: other})
        assert not np.array_equal(after.matrix, before.matrix), key


def geometry(vectors):
    """The cosines among common words, less their mean direction, and those words' lengths."""
    rows = vectors.matrix[:600]
    centred = rows - rows.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    return (centred @ centred.T)[np.triu_indices(len(rows), 1)], np.linalg.norm(rows, axis=1)


@pytest.fixture(scope="module")
def starter():
    return [line for block in resolve("starter").blocks() for line in block.decode().splitlines()]


# With uniform negatives the two agree to 0.66 and 0.20, and with no subsampling to 0.75 and 0.74.
@pytest.mark.parametrize(("method", "epochs", "least"), [("skipgram", 2, 0.78), ("cbow", 5, 0.86)])
@needs_gensim
def test_the_starter_gives_the_vectors_that_gensim_gives(starter, method, epochs, least):
    (ours, our_lengths), (theirs, their_lengths) = (
        geometry(wordlab.train(starter, method=method, epochs=epochs, engine=engine, threads=1))
        for engine in ("native", "gensim")
    )
    assert np.corrcoef(ours, theirs)[0, 1] > least
    assert np.corrcoef(our_lengths, their_lengths)[0, 1] > 0.87
    # On little text, skip-gram's merge leaves vectors up to a sixth shorter than gensim's.
    assert 0.8 < np.median(our_lengths / their_lengths) < 1.15


@pytest.mark.parametrize(
    ("method", "data", "least"),
    [
        ("cbow", (walks, 150_000), 0.82),
        ("skipgram", (walks, 20_000), 0.85),
        ("positional", (baskets, 30_000), 0.95),
        ("skipgram", (baskets, 30_000), 0.95),
    ],
    ids=["walks-cbow", "walks-skipgram", "baskets-positional", "baskets-skipgram"],
)
def test_ids_find_their_planted_groups_at_the_defaults(method, data, least):
    make, count = data
    texts, groups = make(count)
    vectors = wordlab.train(texts, method=method, threads=1)
    assert purity(vectors.words, vectors.matrix, groups) >= least


@pytest.mark.parametrize(
    ("sizes", "given", "expected"),
    [
        (Sizes(5e5, 9_000), {}, (29, 0.001, 10)),
        (Sizes(12.5e6, 60_000), {}, (12, 0.0001, 10)),
        (Sizes(6e8, 300_000), {}, (3, 0.0001, 10)),
        (Sizes(62e6, 146_000), {"vector_size": 300}, (10, 0.0001, 20)),
        (Sizes(6e8, 500), {}, (3, 0.001, 10)),
        (Sizes(5e5, 9_000), {"epochs": 2, "sample": 0}, (2, 0, 10)),
    ],
)
def test_positionals_defaults_follow_the_corpus_and_yield_to_the_user(sizes, given, expected):
    settings = {**POSITIONAL.defaults, **given}
    settled = POSITIONAL.settled(settings, sizes)
    assert (settled["epochs"], settled["sample"], settled["negative"]) == expected
