"""gensim's FastText, stepped through the text as its Word2Vec is."""

from functools import partial

from gensim.models import FastText

from wordlab.kernels.padded_rows import Floats
from wordlab.kernels.threads import Team
from wordlab.methods.declaration import Settings
from wordlab.methods.fasttext import buckets
from wordlab.methods.gensim.trainer import GensimTrainer
from wordlab.methods.protocol import Inputs


class _SteppedFastText(FastText):
    def _clear_post_train(self) -> None:
        """gensim would add up each word's n-grams after every step, in a slow Python loop."""


class FastTextTrainer(GensimTrainer):
    def vectors(self) -> Floats:
        self.model.wv.adjust_vectors()
        return self.model.wv.vectors


def make_trainer(settings: Settings, inputs: Inputs, team: Team) -> FastTextTrainer:
    model = partial(
        _SteppedFastText,
        sg=True,
        min_n=settings["min_n"],
        max_n=settings["max_n"],
        bucket=buckets(len(inputs.sample.words)),
    )
    return FastTextTrainer(settings, inputs.sample, team, model)
