"""The GloVe trainer: starting values, and the order of the diagonals."""

import math

import numpy as np
from numpy.typing import NDArray

from wordlab.cooccurrence.records import CLASSES, DIAGONALS, Records
from wordlab.kernels.arguments import Fixed
from wordlab.kernels.padded_rows import Floats, fill_uniform, padded_rows, strip_length
from wordlab.kernels.threads import Team
from wordlab.methods.declaration import Settings
from wordlab.methods.glove import adagrad
from wordlab.methods.protocol import Inputs, Step
from wordlab.methods.schedule import count_steps

# A step's records are mapped while it lasts, so this also bounds their memory.
_STEP_RECORDS = 12_000_000


class GloveTrainer:
    unit = "records"
    hopeless_loss = 1000.0

    def __init__(self, settings: Settings, records: Records, team: Team) -> None:
        self._settings, self._records, self._team = settings, records, team
        size = settings["vector_size"]
        self._model = _starting_model(records.index["words"], size, settings["seed"])
        self.state = list(self._model)
        self.epochs = settings["epochs"]
        self.work_per_epoch = records.index["records"]
        self.steps_per_epoch = count_steps(self.work_per_epoch / _STEP_RECORDS, CLASSES, settings)
        self._formula = adagrad.Formula(
            rate=float(settings["alpha"]),
            log_x_max=math.log(settings["x_max"]),
            exponent=float(settings["weight_exponent"]),
            vector_size=size,
            stride=Fixed(self._model.vectors.shape[2]),
            strip=strip_length(size),
        )
        self._scratch = padded_rows(CLASSES, adagrad.SCRATCH_FLOATS)
        self._train(np.arange(0))  # compiles now, so that no epoch is charged for it

    def step(self, epoch: int, step: int) -> Step:
        rng = np.random.default_rng([self._settings["seed"], 1, epoch])
        order = rng.permutation(CLASSES) + 1 - DIAGONALS  # below zero: transposed
        diagonals = np.array_split(order, self.steps_per_epoch)[step]
        count = int(np.diff(self._records.tile_starts[::CLASSES])[abs(diagonals)].sum())
        return Step(count, self._train(diagonals), count)

    def vectors(self) -> Floats:
        size = self._settings["vector_size"]
        ids = np.arange(self._records.index["words"])
        words, contexts = np.split(self._model.vectors[:, :, :size], 2)
        by_class = words + contexts if self._settings["add_context"] else words
        return by_class[ids % CLASSES, ids // CLASSES]

    def _train(self, diagonals: NDArray[np.int64]) -> float:
        schedule = adagrad.Diagonals(diagonals, np.zeros(len(diagonals) * CLASSES))
        inputs = self._model, self._records.mapped(), self._records.tile_starts, self._formula
        self._team.share(
            adagrad.train_diagonals,
            [CLASSES],
            len(schedule.costs),
            *inputs,
            schedule,
            self._scratch,
        )
        return float(schedule.costs.sum())


def make_trainer(settings: Settings, inputs: Inputs, team: Team) -> GloveTrainer:
    assert inputs.records, "GloVe trains on co-occurrence records"
    return GloveTrainer(settings, inputs.records, team)


def _starting_model(words: int, size: int, seed: int) -> adagrad.Parameters:
    rng = np.random.default_rng([seed, 0])
    shape = (2 * CLASSES, math.ceil(words / CLASSES))
    vectors = padded_rows(math.prod(shape), size)
    fill_uniform(vectors, size, 0.5 / size, rng)
    scalars = np.ones((*shape, adagrad.SCALARS), np.float32)
    scalars[:, :, adagrad.BIAS] = rng.uniform(-0.5 / size, 0.5 / size, shape)
    return adagrad.Parameters(vectors.reshape(*shape, -1), scalars)
