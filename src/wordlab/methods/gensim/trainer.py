"""The reference engine: gensim's Word2Vec on the same tokens and vocabulary."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from gensim.models import Word2Vec
from gensim.models.word2vec import MAX_WORDS_IN_BATCH

from wordlab.kernels.padded_rows import Floats
from wordlab.kernels.threads import Team
from wordlab.methods.contexts import word_plus_context
from wordlab.methods.declaration import Settings
from wordlab.methods.protocol import Inputs, Step
from wordlab.methods.schedule import decay, learning_rate
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample

_STEP_TOKENS = 2_000_000
_SAME_NAMES = (
    *("vector_size", "window", "shrink_windows", "negative", "sample"),
    *("alpha", "min_alpha", "ns_exponent", "seed"),
)


class GensimTrainer:
    unit = "tokens"
    hopeless_loss = math.inf

    def __init__(
        self, settings: Settings, sample: EncodedSample, team: Team, model: Callable[..., Word2Vec]
    ) -> None:
        """`model` makes a Word2Vec or a subclass, from the arguments that they all take."""
        self._settings, self._tokens, self._team = settings, sample.tokens, team
        self._words = np.array(sample.words, object)
        self.state: list[Floats] = []
        self.epochs = settings["epochs"]
        self.work_per_epoch = len(sample.tokens)
        self.steps_per_epoch = math.ceil(self.work_per_epoch / _STEP_TOKENS)
        self.model = model(
            min_count=0,
            sorted_vocab=0,
            workers=team.threads,
            **{name: settings[name] for name in _SAME_NAMES},
        )
        counts = dict(zip(sample.words, sample.counts.tolist(), strict=True))
        self.model.build_vocab_from_freq(counts)

    def step(self, epoch: int, step: int) -> Step:
        begin = step * _STEP_TOKENS
        end = min(begin + _STEP_TOKENS, self.work_per_epoch)
        span = epoch + np.array([begin, end]) / self.work_per_epoch
        first_rate, last_rate = learning_rate(self._settings, span)
        self.model.train(
            list(self._texts(begin, end)),
            total_words=end - begin,
            epochs=1,
            start_alpha=first_rate,
            end_alpha=last_rate,
        )
        if "weight_decay" in self._settings:
            decay(self.model.wv.vectors, self._settings, span[0], span[1], self._team)
        return Step(end - begin)

    def vectors(self) -> Floats:
        words = self.model.wv.vectors
        add_context = self._settings["add_context"]
        return word_plus_context(words, self.model.syn1neg) if add_context else words

    def _texts(self, begin: int, end: int) -> Iterator[list[str]]:
        """Articles in pieces, since gensim drops whatever passes its limit on a text's length."""
        tokens = self._tokens[begin:end]
        for article in np.split(tokens, np.flatnonzero(tokens == ARTICLE_END)):
            ids = article[article != ARTICLE_END]
            for start in range(0, len(ids), MAX_WORDS_IN_BATCH):
                yield self._words[ids[start : start + MAX_WORDS_IN_BATCH]].tolist()


def make_trainer(settings: Settings, inputs: Inputs, team: Team) -> GensimTrainer:
    model = partial(Word2Vec, sg=settings["method"] == "skipgram")
    return GensimTrainer(settings, inputs.sample, team, model)
