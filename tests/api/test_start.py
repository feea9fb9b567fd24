import numpy as np
import pytest

import wordlab
from tests.oracle import needs_gensim
from tests.training.samples import zipf_articles
from wordlab import WordlabError, WordVectors
from wordlab.api import one_model
from wordlab.cli import main

SMALL = {"vector_size": 8, "sample": 0}


def topics(names, seed):
    """Each text keeps to one of four topics. A word's last letter names its topic."""
    rng = np.random.default_rng(seed)
    return [[name + topic for name in rng.choice(names, 12)] for topic in "abcd" * 300]


OLD = topics([f"w{n}" for n in range(12)] + ["gone"], seed=0)
NEW = [*topics([f"w{n}" for n in range(11)] + ["new"], seed=1), ["w11a", "w0a", "rare"]]


@pytest.fixture(scope="module")
def start():
    return wordlab.train(OLD, **SMALL)


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_new_words_join_their_like_and_the_old_stay_where_they_were(start, method, monkeypatch):
    monkeypatch.setattr(one_model, "usable_cores", lambda: 3)
    before = start.matrix.copy()
    newer, again = (
        wordlab.train(NEW, start=start, method=method, sample=0, threads=n) for n in (1, 3)
    )
    assert newer.matrix.tobytes() == again.matrix.tobytes()
    assert np.array_equal(start.matrix, before)
    assert newer.words[: len(start)] == start.words
    assert sorted(newer.words[len(start) :]) == ["newa", "newb", "newc", "newd"]
    unmoved = {word for word in start if np.array_equal(newer[word], start[word])}
    assert unmoved == {"gonea", "goneb", "gonec", "goned", "w11b", "w11c", "w11d"}
    assert all(start.neighbours(newer[word], 1)[0].word[-1] == word[-1] for word in newer)
    assert min(start.similarity(word, newer[word]) for word in start) > 0.95
    both = [word for text in OLD + NEW for word in text]
    assert newer.counts.tolist() == [both.count(word) for word in newer]


def test_lengths_that_tell_nothing_make_no_difference(start):
    small, large = (
        wordlab.train(NEW, start=WordVectors(start.words, start.matrix * scale), **SMALL)
        for scale in (2**-10, 2**10)
    )
    assert small.counts is None
    assert small.matrix * 2**10 == pytest.approx(large.matrix / 2**10, abs=1e-5)


def test_a_start_whose_common_words_are_long_and_alike_does_not_diverge():
    """CBOW makes such vectors from little text."""
    texts = zipf_articles(1500, 40, 2000)
    start = wordlab.train(texts, method="cbow", vector_size=8)
    start.matrix[:] = 0.05 * start.units(slice(None))
    start.matrix[:300] += 1
    newer = wordlab.train(texts, start=start)
    assert start.similarity("w0", newer["w0"]) > 0.99


def test_text_is_split_as_the_starts_was_and_finds_its_words_in_any_case(start):
    lines = [" ".join(text).replace("new", "New-") for text in NEW]
    assert "New-a" in wordlab.train(lines, start=start).words
    capitals = WordVectors([word.title() for word in start], start.matrix)
    newer = wordlab.train(lines, start=capitals)
    assert set(newer.words[len(start) :]) == {"new", *"abcd"}
    assert not np.array_equal(newer["W0A"], capitals["W0A"])


def test_the_command_goes_on_from_a_file_and_leaves_it_alone(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start.save("v.vec.gz")
    (tmp_path / "new.txt").write_text("\n".join(map(" ".join, NEW)))
    with pytest.raises(SystemExit, match="is an input"):
        main(["train", "new.txt", "start=v.vec.gz", "-o", "v.vec.gz"])
    main(["train", "new.txt", "start=v.vec.gz", "-o", "newer.bin"])
    expected, saved = wordlab.train(NEW, start=start), wordlab.load_vectors("newer.bin")
    assert (saved.words, saved.matrix.tobytes()) == (expected.words, expected.matrix.tobytes())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"vector_size": 9}, "have 8 dimensions, and vector_size is 9"),
        ({"method": "glove"}, "only the native skipgram and cbow"),
        ({"method": "positional"}, "only the native skipgram and cbow"),
        pytest.param({"engine": "gensim"}, "only the native", marks=needs_gensim),
        ({"max_n": 5}, "`max_n` would take"),
        ({"add_context": True}, "`add_context` would take"),
        ({"start": "none.bin"}, "none.bin"),
        ({"start": np.ones((3, 8))}, "but got a ndarray"),
        ({"start": WordVectors(["other"], np.ones((1, 8)))}, "no vector for any word"),
    ],
)
def test_a_start_that_does_not_suit_is_refused(start, given, cause):
    with pytest.raises(WordlabError, match=cause):
        wordlab.train(NEW, **{"start": start} | given)


def test_a_limit_keeps_the_first_rows(start, tmp_path):
    start.save(tmp_path / "v.bin")
    for source in (tmp_path / "v.bin", start):
        first = wordlab.load_vectors(source, limit=3)
        assert (first.words, first.matrix.tolist()) == (start.words[:3], start.matrix[:3].tolist())
        with pytest.raises(WordlabError, match="limit: must be"):
            wordlab.load_vectors(source, limit=0)
    assert first.counts.tolist() == start.counts[:3].tolist()
