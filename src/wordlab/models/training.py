"""One call of `Word2Vec.train` on the native trainer: its settings, its text and its rows."""

import warnings
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from wordlab.config.grid import Settings, completed
from wordlab.config.schema import SETTINGS, checked_settings
from wordlab.machine import usable_cores
from wordlab.methods.protocol import Inputs, RowTrainer
from wordlab.methods.word2vec.draws import keep_chances
from wordlab.models.absent import AbsentError
from wordlab.models.sentences import ReadSentences
from wordlab.training.loop import take_step, working
from wordlab.vocabulary.encoding import UNKNOWN

if TYPE_CHECKING:
    from wordlab.models.word2vec import Word2Vec

NAME = "Word2Vec"

_SAME_NAMES = "vector_size", "window", "negative", "ns_exponent", "alpha", "min_alpha", "epochs"
_WIDEST = SETTINGS["window"]["maximum"]


def settings_of(model: Word2Vec, text: ReadSentences | None = None) -> Settings:
    """Our settings for the model's attributes, which a program may change between calls."""
    _refuse_absent(model)
    given: dict[str, Any] = {name: getattr(model, name) for name in _SAME_NAMES} | {
        "method": "skipgram" if model.sg else "cbow",
        "sample": model.sample or 0,
        "shrink_windows": bool(model.shrink_windows),
        "seed": (int(model.seed) + model.train_count) % 2**32,  # each call has draws of its own
    }
    # A huge window is how programs say "the whole basket", and shrinking it would lose little.
    if model.window > _WIDEST:
        longest = text.longest_sentence() if text else 1
        if model.window >= longest * (10 if model.shrink_windows else 1):
            given |= {"window": max(longest - 1, 1), "shrink_windows": False}
    return completed(checked_settings(given, NAME))


def threads_of(model: Word2Vec) -> int:
    return min(model.workers, usable_cores()) if model.workers > 0 else usable_cores()


def _refuse_absent(model: Word2Vec) -> None:
    if model.negative <= 0 and not model.hs:
        raise ValueError("You must set either 'hs' or 'negative' to be positive")
    if model.negative <= 0:
        raise AbsentError("hierarchical softmax", "train by negative sampling: hs=0, negative=5")
    if model.hs:
        message = "wordlab has no hierarchical softmax, and trains by `negative` alone; set hs=0"
        warnings.warn(message, skip_file_prefixes=(__file__.rpartition("/")[0],))
    if not model.sg and not model.cbow_mean:
        raise AbsentError("cbow_mean=0", "CBOW takes the mean of its window, as with cbow_mean=1")
    if model.null_word:
        raise AbsentError("null_word", "add a key for padding afterwards, with wv.add_vector")


def train_epochs(
    model: Word2Vec,
    text: ReadSentences,
    rows: NDArray[np.int64],
    settings: Settings,
    announce: Callable[[str], None] | None,
) -> int:
    """Train the model in place, and return the words that an epoch is expected to keep.

    `rows` has the row of each of the text's keys, or -1.
    `announce` calls the callbacks of that name, which may read or change the model's rows.
    """
    known, counts = rows >= 0, np.maximum(model.wv.expandos["count"], 1)
    tokens = int(text.counts[known].sum())
    # Negatives and subsampling follow the model's counts, since the text may be a small batch.
    # The trainer takes the commonest first, and sizes its work by their sum.
    order, share = np.argsort(-counts, kind="stable"), max(tokens, 1) / counts.sum()
    chances = keep_chances(counts, settings["sample"])
    if settings["sample"] >= 1:  # a count, which would not scale with the others
        fraction = int(settings["sample"] * (3 + 5**0.5) / 2) / counts.sum()
        settings = settings | {"sample": fraction if fraction < 1 else 0.0}
    ids = np.where(known, order.argsort()[rows], UNKNOWN)
    if not tokens:
        for _ in _announced(settings["epochs"], announce):
            pass
        return 0

    inputs = Inputs(text.encode(ids, counts[order] * share))
    with working(settings, inputs, threads_of(model)) as (made, _):
        trainer = cast(RowTrainer, made)
        for epoch in _announced(trainer.epochs, announce):
            if announce or not epoch:
                _copy_in(model, trainer, order)
            _train_epoch(model, trainer, epoch, settings, order)
            if announce or epoch == trainer.epochs - 1:
                model.wv.vectors[order], model.syn1neg[order] = trainer.words, trainer.contexts
    return round((text.counts[known] * chances[rows[known]]).sum())


def _announced(epochs: int, announce: Callable[[str], None] | None) -> Iterator[int]:
    for epoch in range(epochs):
        if announce:
            announce("on_epoch_begin")
        yield epoch
        if announce:
            announce("on_epoch_end")


def _copy_in(model: Word2Vec, trainer: RowTrainer, order: np.ndarray) -> None:
    for first in range(0, len(order), 4096):  # so that no third copy is made
        some = slice(first, first + 4096)
        trainer.words[some] = model.wv.vectors[order[some]]
        trainer.contexts[some] = model.syn1neg[order[some]]


def _train_epoch(
    model: Word2Vec, trainer: RowTrainer, epoch: int, settings: Settings, order: np.ndarray
) -> None:
    """After each step, a word keeps the share of its change that `vectors_lockf` gives it."""
    locks = model.wv._locks()[order]
    held = np.flatnonzero(locks != 1)
    for step in range(trainer.steps_per_epoch):
        before = trainer.words[held]
        loss = take_step(trainer, epoch, step, settings, NAME).loss
        trainer.words[held] = before + locks[held, None] * (trainer.words[held] - before)
        model.running_training_loss += loss if model.compute_loss else 0
