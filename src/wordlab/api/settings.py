"""A model's settings as typed keywords, so that an editor completes them and mypy checks them.

The config's schema has their bounds and defaults, and a test holds the two together.
"""

from collections.abc import Iterable
from typing import Literal

from wordlab.files.naming import AnyPath
from wordlab.vectors.embedding import WordRule


class ModelSettings(WordRule, total=False):
    # The text and the vocabulary.
    article: Literal["line", "paragraph", "file"] | None
    text_column: str
    ratio: float
    sample_seed: int
    max_tokens: int | None
    stopwords: AnyPath | Iterable[str]
    min_count: int
    max_final_vocab: int | None
    # The training.
    method: Literal["skipgram", "cbow", "positional", "glove", "svd", "fasttext"]
    engine: Literal["native", "gensim"]
    vector_size: int
    window: int
    epochs: int
    alpha: float
    seed: int
    add_context: bool
    min_n: int
    max_n: int
    # word2vec's own.
    shrink_windows: bool
    negative: int
    ns_exponent: float
    sample: float
    min_alpha: float
    weight_decay: float
    # GloVe's own, and svd's.
    x_max: float
    weight_exponent: float
    context_exponent: float
    singular_exponent: float
