"""For libraries that import these names beside Word2Vec."""

from wordlab.models.absent import FastText, FastTextKeyedVectors

__all__ = ["FastText", "FastTextKeyedVectors"]
