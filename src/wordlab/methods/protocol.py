"""What every trainer offers, so that progress, checkpoints and records are written once."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from wordlab.cooccurrence.records import Records
from wordlab.vocabulary.encoded import EncodedSample


class StartingRows(NamedTuple):
    """Vectors for some words of a sample, in place of random ones."""

    ids: NDArray[np.int64]
    vectors: NDArray[np.float32]


class Inputs(NamedTuple):
    sample: EncodedSample
    records: Records | None = None  # for a method that declares a co-occurrence window
    memory_mb: int = 4096  # a budget, which changes no result
    start: StartingRows | None = None  # for a RowTrainer


class Step(NamedTuple):
    """What a step of training did. An engine that reports no loss makes no predictions."""

    work: int
    loss: float = 0.0
    predictions: int = 0
    seconds: float = 0.0


class Trainer(Protocol):
    """What `make_trainer(settings, inputs, team)` returns, in a method's trainer module.

    A method that trains in one call has one epoch of one step.
    """

    unit: str  # what `work` counts
    epochs: int
    work_per_epoch: int
    steps_per_epoch: int
    hopeless_loss: float  # for one prediction: far above that of untrained vectors
    state: list[NDArray[np.float32]]  # all that training changes; empty if it cannot resume

    def step(self, epoch: int, step: int) -> Step: ...

    def vectors(self) -> NDArray[np.float32]: ...


class RowTrainer(Trainer, Protocol):
    """Native word2vec. Its rows may be read and overwritten between steps."""

    words: NDArray[np.float32]
    contexts: NDArray[np.float32]
