"""Small encoded samples, and training on them."""

import numpy as np

from wordlab.cooccurrence.counting import count_cooccurrences
from wordlab.cooccurrence.records import Records
from wordlab.files.atomic import read_json
from wordlab.methods import method_for
from wordlab.methods.declaration import Sizes
from wordlab.methods.protocol import Inputs
from wordlab.training.model_folder import train_model
from wordlab.vectors.loading import read_vectors
from wordlab.vocabulary import encoded


def write_sample(folder, articles):
    """Encode lists of words, with every word in the vocabulary."""
    words, counts = np.unique(np.concatenate(articles), return_counts=True)
    order = np.argsort(-counts, kind="stable")
    ids = {word: place for place, word in enumerate(words[order])}
    tokens = [[*(ids[word] for word in article), encoded.ARTICLE_END] for article in articles]
    folder.mkdir(parents=True, exist_ok=True)
    np.concatenate(tokens).astype(np.int32).tofile(folder / encoded.TOKENS_FILE)
    (folder / encoded.WORDS_FILE).write_text("".join(f"{word}\n" for word in ids), "utf-8")
    np.save(folder / encoded.COUNTS_FILE, counts[order])
    return encoded.EncodedSample(folder)


def zipf_articles(count, longest, words, seed=0):
    rng = np.random.default_rng(seed)
    chances = 1 / np.arange(1, words + 1)
    chances /= chances.sum()
    lengths = rng.integers(1, longest + 1, count)
    return [[f"w{i}" for i in rng.choice(words, length, p=chances)] for length in lengths]


def settings_for(method, **changes):
    """With the values that a small corpus gets, where a default follows the corpus."""
    settings = {**method_for({"method": method}).defaults, "method": method} | changes
    return method_for(settings).settled(settings, Sizes(tokens=1e5, words=500))


def train(sample, folder, settings, threads=1, identity="inputs"):
    """Return the vectors and the record."""
    records = None
    if settings["method"] == "glove":
        records = sample.folder / f"window{settings['window']}"
        count_cooccurrences(sample, settings["window"], records, 2**30, threads)
    train_model(settings, Inputs(sample, records and Records(records)), folder, identity, threads)
    return read_vectors(folder / "vectors.bin"), read_json(folder / "model.json")
