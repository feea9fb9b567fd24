import random
from collections import Counter

import pytest

from tests import oracle
from tests.corpus.stages import decoded, sample_of, write_parts
from wordlab.corpus.formats import articles
from wordlab.corpus.tokens import tokenising
from wordlab.vocabulary.removed import why_removed

GENERATOR = random.Random(0)
FILLERS = ["".join(GENERATOR.choices("bcdfghjklm", k=6)) for _ in range(400)]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(articles, "CHUNK_BYTES", 1500)
    monkeypatch.setattr(tokenising, "BATCH_BYTES", 3000)


def text_with(*pieces):
    """Each piece 20 times, among enough other words for a pair to stand out."""
    generator = random.Random(1)
    return "\n".join(
        " ".join([*generator.choices(FILLERS, k=20), piece, *generator.choices(FILLERS, k=3)])
        for piece in pieces * 20
    )


def test_the_text_is_gensims_and_the_vocabulary_is_built_on_it(tmp_path):
    text = text_with("new york", "new york times", "ice cream", "new_york") + "\n\nice"
    articles = [line.split() for line in text.split("\n") if line]
    joined = list(oracle.Phrases(articles)[articles])
    counts = Counter(word for article in joined for word in article)
    sample = sample_of(write_parts(tmp_path, text), tokens="words", phrases=True, min_count=2)

    kept = ([word for word in article if counts[word] >= 2] for article in joined)
    assert decoded(sample) == list(filter(None, kept))
    assert sample.counts.tolist() == [counts[word] for word in sample.words]
    assert counts["new_york"] == 60 and sample.words.count("new_york") == 1
    statistics = sample.statistics
    assert statistics["commonest_phrases"] == [["new_york", 40], ["ice_cream", 20]]
    assert (statistics["phrases"], statistics["removed_by_phrases"]) == (2, 60)
    assert statistics["raw_tokens"] - 60 == statistics["tokens"] == counts.total()
    assert why_removed(sample.folder, ["ice", "York"]) == {"ice": "phrases", "York": "phrases"}


@pytest.mark.parametrize(
    "apart",
    ["new the york", "new 1984 york", "new -- york", "new\nyork", "new's york", "new-é-york"],
)
def test_words_with_anything_between_them_are_not_joined(tmp_path, apart):
    parts = write_parts(tmp_path, text_with(apart, "ice-cream", "(well) hot-dog stand"))
    [stopwords] = write_parts(tmp_path, "the well")
    sample = sample_of(parts, phrases=True, stopwords=str(stopwords))
    assert {word for word in sample.words if "_" in word} == {"ice_cream", "hot_dog"}
    assert {"new", "york"} < set(sample.words)
    assert why_removed(sample.folder, ["new_york", "new_1984"]) == {
        "new_york": "absent",
        "new_1984": "token_rule",
    }


def test_lemmas_are_joined(tmp_path):
    parts = write_parts(tmp_path, text_with("field mice", "field mouse"))
    sample = sample_of(parts, phrases=True, lemmatize="en")
    assert sample.statistics["commonest_phrases"] == [["field_mouse", 40]]


def test_text_with_no_collocation_is_left_as_it_is(tmp_path):
    parts = write_parts(tmp_path, "otter river 1984\n\nriver")
    assert decoded(sample_of(parts, phrases=True)) == [["otter", "river"], ["river"]]
