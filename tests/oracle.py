"""gensim, which many tests are held to. Without it, a test that touches a name here is skipped."""

from importlib.util import find_spec
from pathlib import Path

import pytest

HAS_GENSIM = find_spec("gensim") is not None
needs_gensim = pytest.mark.skipif(not HAS_GENSIM, reason="needs gensim")

_HOMES = {
    "FastText": "models",
    "KeyedVectors": "models",
    "Word2Vec": "models",
    "Phrases": "models.phrases",
    "STOPWORDS": "parsing.preprocessing",
    "WikiCorpus": "corpora.wikicorpus",
    "filter_wiki": "corpora.wikicorpus",
    "tokenize": "corpora.wikicorpus",
}


def __getattr__(name):
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(pytest.importorskip(f"gensim.{_HOMES[name]}"), name)


def gensim_file(name):
    return Path(pytest.importorskip("gensim.test.utils").datapath(name))
