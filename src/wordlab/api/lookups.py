"""Vector files, from Python."""

from contextlib import suppress
from numbers import Integral
from os import PathLike
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.files.atomic import read_json
from wordlab.training.stages import RECORD_FILE, VECTORS_FILE
from wordlab.vectors.loading import AnyVectors, as_vectors, read_vectors
from wordlab.vectors.words import WordVectors


def load_vectors(path: AnyVectors, *, limit: int | None = None) -> WordVectors:
    """Read a word2vec, GloVe or fastText vector file, or take over gensim's KeyedVectors.

    With a `limit`, only that many rows are read. In most files the commonest words come first.
    """
    if limit is not None and not (isinstance(limit, Integral) and limit > 0):
        raise WordlabError(f"limit: must be a whole number above 0, not {limit!r}")
    if not isinstance(path, str | PathLike):
        whole = as_vectors(path)
        if limit is None:
            return whole
        counts = None if whole.counts is None else whole.counts[:limit]
        return WordVectors(whole.words[:limit], whole.matrix[:limit], counts, whole.settings)
    path = Path(path).expanduser()
    vectors = read_vectors(path, limit)
    if path.name == VECTORS_FILE:  # a run's model has its settings beside it
        with suppress(OSError, ValueError, KeyError, TypeError):
            vectors.settings = dict(read_json(path.with_name(RECORD_FILE))["settings"])
    return vectors
