"""The words whose neighbours the report shows, where the config names none."""

import numpy as np

from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample

ENGLISH = ["king", "computer", "paris", "water", "running"]
WORDS = 8

_LEAST_COUNT = 100  # of an English word; with fewer, its neighbours are mostly chance
_FUNCTION_WORDS, _CANDIDATES = 100, 2000
_TOKENS_READ, _PASSAGE = 2_000_000, 500


def choose_words(sample: EncodedSample) -> list[str]:
    """The usual English ones that the corpus has, and then some that it is about."""
    common = set(sample.words[: np.count_nonzero(sample.counts >= _LEAST_COUNT)])
    usual = [word for word in ENGLISH if word in common]
    return list(dict.fromkeys([*usual, *topical_words(sample)]))[:WORDS]


def topical_words(sample: EncodedSample) -> list[str]:
    """Common words, first those that cluster in few passages, as a topic's do in any language."""
    last = min(_CANDIDATES, len(sample.words))
    first = min(_FUNCTION_WORDS, last // 10)
    tokens = sample.tokens[:_TOKENS_READ]
    places = np.flatnonzero((tokens != ARTICLE_END) & (tokens < last))
    passages = len(tokens) // _PASSAGE + 1
    seen = np.zeros((passages, last), bool)
    seen[places // _PASSAGE, tokens[places]] = True
    counts = np.bincount(tokens[places], minlength=last)
    if_scattered = passages * -np.expm1(-counts / passages)
    order = first + np.argsort((seen.sum(axis=0) - if_scattered)[first:], kind="stable")
    words = [sample.words[row] for row in order.tolist()]
    # Short words and numbers are mostly pronouns, units and dates. A corpus of IDs has no others.
    return sorted(words, key=lambda word: len(word.encode()) < 4 or any(map(str.isdigit, word)))
