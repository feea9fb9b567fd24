import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import wordlab
from tests.corpus.stages import made_up_lines
from wordlab import WordlabError, WordVectors
from wordlab.files.atomic import write_json
from wordlab.vectors import embedding

WORDS = ["otter", "swim", "New_York", "otters", "U.S.", "17", "new"]
VECTORS = WordVectors(WORDS, np.eye(7) * np.arange(1, 8))


def named(row):
    return {word: round(float(share), 4) for word, share in zip(WORDS, row, strict=True) if share}


@pytest.mark.parametrize("kind", [list, iter, pd.Series, pa.array])
def test_each_text_gets_the_mean_of_its_known_words_unit_vectors(kind, monkeypatch):
    monkeypatch.setattr(embedding, "_TEXTS_AT_ONCE", 2)
    rows = VECTORS.embed(kind(["Otter,\nswim! swim swim far", "", None, "unknown", "NEW"]))
    assert rows.dtype == np.float32
    assert [*map(named, rows)] == [{"otter": 0.25, "swim": 0.75}, {}, {}, {}, {"new": 1}]


def test_one_string_is_one_text_and_tokens_are_taken_as_they_are():
    assert VECTORS.embed("otter swim").shape == (1, 7)
    assert VECTORS.embed([]).shape == (0, 7)
    rows = VECTORS.embed([["U.S.", "otter!", 17], np.array(["Otter"]), []])
    assert [*map(named, rows)] == [{"U.S.": 0.5, "17": 0.5}, {"otter": 1}, {}]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({}, {"otters", "17", "new"}),
        ({"tokens": "english"}, {"otters", "new"}),
        ({"tokens": "whitespace"}, {"otters", "17", "U.S.", "new"}),
        ({"lemmatize": True}, {"otter", "swim", "17", "new"}),
        ({"phrases": True}, {"otters", "17", "New_York"}),
    ],
)
def test_the_rule_is_the_models_or_a_runs_or_the_callers(tmp_path, rule, words):
    text = "17 U.S. otters swimming to New York"
    VECTORS.save(tmp_path / "vectors.bin")
    write_json(tmp_path / "model.json", {"settings": rule | {"stopwords": "gone.txt"}})
    assert named(wordlab.load_vectors(tmp_path / "vectors.bin").embed(text)[0]).keys() == words
    assert named(VECTORS.embed(text, **rule)[0]).keys() == words


def test_embedding_the_training_text_finds_the_words_that_training_counted():
    lines = made_up_lines()
    trained = wordlab.train(lines, tokens="whitespace", stopwords=["the"], vector_size=8, epochs=1)
    counter = WordVectors(trained.words, np.eye(len(trained)), settings=trained.settings)
    [shares] = counter.embed(" ".join(lines))
    assert shares * trained.counts.sum() == pytest.approx(trained.counts, rel=1e-3)


@pytest.mark.parametrize(
    ("texts", "rule", "cause"),
    [
        (pd.DataFrame({"otter": ["swim"]}), {}, "one column"),
        (None, {}, "got a NoneType"),
        ([b"otter"], {}, "is no text"),
        ([17], {}, "is no text"),
        (["otter", ["swim"]], {}, "all strings"),
        (["otter"], {"token": "words"}, "no keyword 'token'"),
        (["otter"], {"tokens": "word"}, "must be one of"),
    ],
)
def test_what_is_no_text_or_no_rule_is_refused(texts, rule, cause):
    with pytest.raises(WordlabError, match=cause):
        VECTORS.embed(texts, **rule)
