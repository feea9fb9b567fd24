"""gensim's names, on wordlab's trainer: write `wordlab.models` where `gensim.models` stood.

Written from gensim's documentation and its observed answers. docs/python.md lists what differs.
"""

from wordlab.models.absent import Doc2Vec, FastText
from wordlab.models.keyedvectors import KeyedVectors
from wordlab.models.word2vec import Word2Vec

__all__ = ["Doc2Vec", "FastText", "KeyedVectors", "Word2Vec"]
