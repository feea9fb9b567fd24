"""Texts with a known answer. Each has its author's habits, and sentences on a few of 20 topics."""

import numpy as np

WORDS, TOPICS = 400, 20


def documents(count, sentences, seed=0):
    """A row of word numbers for each document."""
    random = np.random.default_rng(seed)
    topics = np.exp(2.5 * random.normal(size=(TOPICS, WORDS)))
    topics /= topics.sum(axis=0) * np.arange(100, 100 + WORDS)
    rows = []
    for _ in range(count):
        own = topics[random.choice(TOPICS, 5)] * np.exp(0.5 * random.normal(size=WORDS))
        sums = (own / own.sum(axis=1, keepdims=True)).cumsum(axis=1)[random.choice(5, sentences)]
        rows.append([one.searchsorted(random.random(15) * one[-1]) for one in sums])
    return np.reshape(rows, (count, -1))


def plain_documents(count):
    """Each word belongs to one of four topics, so a word that changes topic is unmistakable."""
    random = np.random.default_rng(0)
    words = 4 * random.integers(0, 15, (count, 20, 12)) + random.integers(0, 4, (count, 20, 1))
    return words.reshape(count, -1)


def exchanged(rows, among, words):
    """In the documents `among`, the first of `words` swaps with the last, and so on."""
    partner = np.arange(WORDS)
    partner[words] = words[::-1]
    return np.where(among[:, None], partner[rows], rows)


def written(rows):
    return [" ".join(f"w{word}" for word in row) for row in rows]
