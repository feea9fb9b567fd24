"""Skip-gram, CBOW and positional CBOW, by negative sampling."""

from functools import partial

from wordlab.errors import WordlabError
from wordlab.methods import common
from wordlab.methods.declaration import Method, Schemas, Settings, Sizes, Work

_SCHEMAS: Schemas = {
    "shrink_windows": {"type": "boolean"},
    "negative": {"type": "integer", "minimum": 1, "maximum": 100},
    "ns_exponent": {"type": "number", "minimum": -1, "maximum": 1},
    "sample": {"type": "number", "minimum": 0},
    "min_alpha": {"type": "number", "minimum": 0},
    "weight_decay": {"type": "number", "minimum": 0, "maximum": 10},
}

_GENSIM_DEFAULTS = {
    **common.DEFAULTS,
    "window": 5,
    "shrink_windows": True,
    "negative": 5,
    "ns_exponent": 0.75,
    "sample": 0.001,
    "alpha": 0.025,
    "min_alpha": 0.0001,
    "weight_decay": 0.0,
    "epochs": 5,
    "add_context": False,
}

# None follows the size of the corpus or of the model.
_POSITIONAL_DEFAULTS = _GENSIM_DEFAULTS | {
    "window": 15,
    "shrink_windows": False,
    "negative": None,
    "ns_exponent": None,
    "sample": None,
    "alpha": 0.05,
    "weight_decay": None,
    "epochs": None,
    "add_context": True,
    "min_n": 3,
    "max_n": 7,
}
# A wide model has more to learn, and more room to learn noise.
_WIDE_FROM = 200
_NARROW = {"negative": 10, "ns_exponent": 0.6, "weight_decay": 0.8}
_WIDE = {"negative": 20, "ns_exponent": 0.7, "weight_decay": 1.2}
_WIDE_PASSES = 1.4


def cost(settings: Settings, sizes: Sizes, tokens_per_second: float, at_window: int = 5) -> Work:
    """The speed is that of an epoch in 100 dimensions, with 5 negatives."""
    passes = common.passes(settings) * (0.3 + 0.7 * settings["window"] / at_window)
    passes *= (1 + settings["negative"]) / 6
    return Work(passes * sizes.tokens / tokens_per_second, 4 * common.matrix_bytes(settings, sizes))


def _follow_the_sizes(settings: Settings, sizes: Sizes) -> Settings:
    """Little text needs more passes, and can spare fewer of its words.

    A small, even vocabulary, as of products, is the exception: many passes would learn its noise
    by heart, and none of its words is in the way. Subsampling starts at 2.6 times `sample`.
    """
    tokens, words = max(sizes.tokens, 1), max(sizes.words, 1)
    sample = max(min(max(1500 / tokens, 0.0001), 0.001), 0.5 / words)
    passes = 12 * min((12.5e6 / tokens) ** 0.3, (200 * words / tokens) ** 0.7)
    is_wide = settings["vector_size"] >= _WIDE_FROM
    epochs = min(max(round(passes * (_WIDE_PASSES if is_wide else 1)), 3), 30)
    chosen = {"sample": float(f"{sample:.1g}"), "epochs": epochs, **(_WIDE if is_wide else _NARROW)}
    return {key: value for key, value in chosen.items() if settings[key] is None}


def _check(settings: Settings) -> None:
    common.check(settings)
    if settings["min_alpha"] > settings["alpha"]:
        raise WordlabError(
            f"alpha ({settings['alpha']}) is below min_alpha ({settings['min_alpha']}), "
            "to which it falls during training; lower min_alpha too"
        )


_native = partial(
    Method, engine="native", trainer=f"{__name__}.trainer", schemas=_SCHEMAS, check=_check
)
SKIPGRAM = _native(
    "skipgram",
    summary="each word predicts the words around it",
    defaults=_GENSIM_DEFAULTS,
    revision=3,
    cost=partial(cost, tokens_per_second=5.5e6),
)
CBOW = _native(
    "cbow",
    summary="the mean of the words around a word predicts it",
    defaults=_GENSIM_DEFAULTS,
    revision=2,
    cost=partial(cost, tokens_per_second=6.7e6),
)
POSITIONAL = _native(
    "positional",
    summary="CBOW that learns what each position in the window is worth",
    defaults=_POSITIONAL_DEFAULTS,
    revision=2,
    cost=partial(cost, tokens_per_second=5.5e6, at_window=15),
    settle=_follow_the_sizes,
)
METHODS = [SKIPGRAM, CBOW, POSITIONAL]
