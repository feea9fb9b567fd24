"""For libraries that import these names beside Word2Vec."""

from wordlab.models.absent import Doc2Vec, TaggedDocument

__all__ = ["Doc2Vec", "TaggedDocument"]
