"""fastText's skip-gram (Bojanowski and others, 2017), trained by gensim, as a reference."""

from wordlab.gensim_extra import require_gensim
from wordlab.methods import word2vec
from wordlab.methods.declaration import Method, Settings, Sizes, Work

_TOKENS_PER_SECOND = 0.1e6


def buckets(words: float) -> int:
    """Rows for hashed n-grams: fastText's 2 million, unless a small vocabulary cannot use them."""
    return int(min(2_000_000, 40 * words))


def _check(settings: Settings) -> None:
    word2vec.SKIPGRAM.check(settings)
    require_gensim("method: fasttext")


def _cost(settings: Settings, sizes: Sizes) -> Work:
    seconds, memory = word2vec.cost(settings, sizes, _TOKENS_PER_SECOND)
    return Work(seconds, memory + 4 * buckets(sizes.words) * settings["vector_size"])


METHODS = [
    Method(
        "fasttext",
        engine="gensim",
        summary="skip-gram in which a word is the mean of its character n-grams",
        # Those of fastText's own program. With no `engine` here, that setting has no effect.
        defaults={
            "vector_size": 100,
            "seed": 42,
            "min_n": 3,
            "max_n": 6,
            "window": 5,
            "shrink_windows": True,
            "negative": 5,
            "ns_exponent": 0.5,
            "sample": 0.0001,
            "alpha": 0.05,
            "min_alpha": 0.0,
            "epochs": 5,
        },
        trainer=f"{__name__}.trainer",
        revision=1,
        cost=_cost,
        check=_check,
        trains_ngrams=True,
    )
]
