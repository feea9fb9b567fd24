import numpy as np
import pytest

from wordlab.report.analysis.chosen_words import choose_words
from wordlab.report.analysis.wording import in_words, listed, signed


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ({"ratio": 0.05}, "5% of the articles"),
        ({"ratio": 0.07}, "7% of the articles"),
        ({"ratio": 0.0025}, "0.25% of the articles"),
        ({"ratio": 1.0}, "all the articles"),
        ({"vector_size": 300, "method": "glove"}, "glove with 300 dimensions"),
        ({"stopwords": "remove", "lemmatize": True}, "removing stop words and lemmatizing"),
        ({"alpha": 0.05}, "alpha 0.05"),
    ],
)
def test_settings_in_plain_words(settings, phrase):
    assert in_words(settings, settings) == phrase


def test_lists_and_signs():
    assert [listed(list("abc")[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [signed(-0.001), signed(-1234.5)] == ["+0.00", "\N{MINUS SIGN}1,234.50"]


class Sample:
    def __init__(self, words, tokens):
        self.words, self.tokens, self.counts = words, tokens, np.bincount(tokens)


def test_chosen_words_are_the_usual_ones_that_are_common_and_then_those_of_a_topic():
    words = [f"id{n}" for n in range(300)]
    words[5], words[200], words[201], words[299] = "water", "thema", "überall", "king"
    tokens = np.random.default_rng(0).integers(0, 299, 60_000)
    tokens[:1000:4], tokens[-1] = 200, 299
    chosen = choose_words(Sample(words, tokens))
    assert chosen[:2] == ["water", "thema"]
    assert len(set(chosen)) == 8
