"""gensim's own trainers, as references on the same tokens and vocabulary."""

from dataclasses import replace
from functools import partial

from wordlab.gensim_extra import require_gensim
from wordlab.methods import word2vec
from wordlab.methods.declaration import Settings


def _check(settings: Settings) -> None:
    word2vec.SKIPGRAM.check(settings)
    require_gensim("`engine: gensim`")


METHODS = [
    replace(
        native,
        engine="gensim",
        defaults={**native.defaults, "engine": "gensim"},
        trainer=f"{__name__}.trainer",
        revision=1,
        check=_check,
        cost=partial(word2vec.cost, tokens_per_second=speed),
    )
    for native, speed in [(word2vec.SKIPGRAM, 0.17e6), (word2vec.CBOW, 0.65e6)]
]
