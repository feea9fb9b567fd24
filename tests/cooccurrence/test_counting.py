import resource
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.training.samples import write_sample, zipf_articles
from wordlab.cooccurrence import counting
from wordlab.cooccurrence.counting import count_cooccurrences
from wordlab.cooccurrence.records import Records
from wordlab.cooccurrence.runs import Runs
from wordlab.errors import WordlabError

ROOMY = 2**30


def brute_force(articles, words, window):
    ids = {word: place for place, word in enumerate(words)}
    counts = np.zeros((len(words), len(words)))
    for article in articles:
        for left, word in enumerate(article):
            for distance, other in enumerate(article[left + 1 : left + window + 1], 1):
                counts[ids[word], ids[other]] += 1 / distance
    return counts + counts.T


def counted(sample, window, budget=ROOMY, threads=1):
    count_cooccurrences(sample, window, sample.folder, budget, threads)
    records = Records(sample.folder)
    matrix = records.rows(range(len(sample.words)))
    assert records.index["records"] == np.count_nonzero(matrix)
    return matrix


def test_a_small_case_by_hand(tmp_path):
    sample = write_sample(tmp_path, [["ant", "bee", "cow"], ["dog", "ant"]])
    assert sample.words == ["ant", "bee", "cow", "dog"]
    expected = [[0, 1, 0.5, 1], [1, 0, 1, 0], [0.5, 1, 0, 0], [1, 0, 0, 0]]
    assert counted(sample, 15).tolist() == expected


@settings(max_examples=25)
@given(
    seed=st.integers(0, 1000),
    words=st.sampled_from([2, 9, 150]),
    window=st.integers(1, 30),
    budget=st.sampled_from([1, 20_000, ROOMY]),
    threads=st.integers(1, 3),
)
def test_counts_equal_a_brute_force_count(seed, words, window, budget, threads):
    articles = [["w0", "w1"], *zipf_articles(12, 120, words, seed)]
    with tempfile.TemporaryDirectory() as folder:
        sample = write_sample(Path(folder), articles)
        found = counted(sample, window, budget, threads)
        np.testing.assert_allclose(found, brute_force(articles, sample.words, window), rtol=2e-7)


def test_a_hundred_spills_need_few_open_files_and_change_no_byte(tmp_path, monkeypatch):
    sample = write_sample(tmp_path / "sample", zipf_articles(100, 300, 500))
    count_cooccurrences(sample, 10, tmp_path / "memory", ROOMY, 3)
    made = []
    monkeypatch.setattr(counting, "Runs", lambda *given: made.append(Runs(*given)) or made[-1])
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    already_open = len([*Path("/dev/fd").iterdir()])  # such as the fonts of earlier tests
    resource.setrlimit(resource.RLIMIT_NOFILE, (already_open + 30, hard))
    try:
        count_cooccurrences(sample, 10, tmp_path / "disk", 10_000, 1)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert len(made[0]._spilled) > 100
    memory, disk = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}
        for name in ("memory", "disk")
    )
    assert memory == disk


def test_a_vocabulary_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(counting, "MAX_WORDS", 2)
    with pytest.raises(WordlabError, match="max_final_vocab"):
        counted(write_sample(tmp_path, [["ant", "bee", "cow"]]), 2)
