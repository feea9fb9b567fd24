"""Moved to `wordlab.vocabulary.folding`."""

from wordlab.vocabulary.folding import fold

__all__ = ["fold"]
