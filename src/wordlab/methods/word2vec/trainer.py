"""The native trainer for skip-gram, CBOW and positional CBOW: starting values and schedule."""

import math
from functools import lru_cache

import numpy as np

from wordlab.kernels.padded_rows import Floats, Longs, fill_uniform
from wordlab.kernels.threads import Team
from wordlab.methods.contexts import word_beside_context, word_plus_context
from wordlab.methods.declaration import Settings
from wordlab.methods.protocol import Inputs, Step
from wordlab.methods.schedule import count_steps, decay, learning_rate
from wordlab.methods.word2vec.cbow import SPARE_ROWS
from wordlab.methods.word2vec.chunks import Text
from wordlab.methods.word2vec.draws import draw_limits, keep_chances
from wordlab.methods.word2vec.lanes import LANES, make_lanes
from wordlab.methods.word2vec.merge import make_copies
from wordlab.methods.word2vec.one_lane import make_workspace
from wordlab.methods.word2vec.recipe import make_recipe
from wordlab.methods.word2vec.rounds import Turns, round_phases, train_rounds
from wordlab.vocabulary.encoded import EncodedSample

_STEP_OPERATIONS = 2e10  # about a second on two cores, and long beside Python's part on sixteen


class NativeTrainer:
    unit = "tokens"

    def __init__(self, settings: Settings, sample: EncodedSample, team: Team) -> None:
        self._settings, self._team = settings, team
        counts, size, window = sample.counts, settings["vector_size"], settings["window"]
        self._counts = counts
        chances = keep_chances(counts, settings["sample"])
        limits = draw_limits(chances[: np.count_nonzero(chances < 1) + 1])
        self._text = Text(sample.tokens, limits, window, settings["shrink_windows"])
        kept = counts * chances
        self._recipe = recipe = make_recipe(settings, counts, kept)

        self.hopeless_loss = 4 * (recipe.negative + 1) * math.log(2)
        self.epochs = settings["epochs"]
        self.work_per_epoch = len(sample.tokens)
        self._rounds = math.ceil(self.work_per_epoch / (LANES * recipe.chunk_tokens))
        operations = kept.sum() * size * (recipe.negative + 1) * (window + 1)
        self.steps_per_epoch = count_steps(operations / _STEP_OPERATIONS, self._rounds, settings)

        model_rows = 2 * len(counts) + recipe.positions
        lane_words = recipe.chunk_tokens + 2 * window
        lane_rows = 2 * lane_words + recipe.pool_size + recipe.positions
        self._lanes = make_lanes(model_rows, lane_rows, SPARE_ROWS, size)
        self._copies = make_copies(self._lanes, recipe)
        self._workspace = make_workspace(recipe, lane_words, window)
        self.state = [self._lanes.matrix[:model_rows]]

        pairs, weights = np.split(self.state[0][:, :size], [2 * len(counts)])
        self.words, self.contexts = pairs[::2], pairs[1::2]
        fill_uniform(self.words, size, 1 / size, np.random.default_rng([settings["seed"], 0]))
        weights[:window] = weights[window + 1 :] = 1  # the centre's row is never used
        self._train(self._schedule(0, 0, 0))  # compiles now, so that no epoch is charged for it

    def step(self, epoch: int, step: int) -> Step:
        first, stop = (LANES * (self._rounds * s // self.steps_per_epoch) for s in (step, step + 1))
        schedule = self._schedule(epoch, first, stop)
        self._train(schedule)
        start, end = (epoch + turn / (LANES * self._rounds) for turn in (first, stop))
        decay(self.words, self._settings, start, end, self._team)
        length = self._recipe.chunk_tokens
        tokens = np.clip(self.work_per_epoch - schedule.chunks * length, 0, length).sum()
        return Step(int(tokens), float(schedule.losses.sum()), int(schedule.predictions.sum()))

    def vectors(self) -> Floats:
        if not self._settings["add_context"]:
            return self.words
        if self._recipe.positions:
            return word_beside_context(self.words, self.contexts, self._counts)
        return word_plus_context(self.words, self.contexts)

    def _schedule(self, epoch: int, first: int, stop: int) -> Turns:
        turns = LANES * self._rounds
        seed, order = _draw_epoch(self._settings["seed"], epoch, turns, self._recipe.neighbours)
        rates = learning_rate(self._settings, epoch + np.arange(first, stop) / turns)
        return Turns(
            seed=seed,
            chunks=order[first:stop],
            rates=rates.astype(np.float32),
            losses=np.zeros(stop - first),
            predictions=np.zeros(stop - first, np.int64),
        )

    def _train(self, schedule: Turns) -> None:
        phases = round_phases(self._recipe)
        tasks = len(schedule.chunks) // LANES * sum(phases) + phases[0]  # and the last merge
        arguments = self._text, self._recipe, schedule, self._lanes, self._copies, self._workspace
        most = self._recipe.most_threads
        self._team.share(train_rounds, phases, tasks, *arguments, most_threads=most)


def make_trainer(settings: Settings, inputs: Inputs, team: Team) -> NativeTrainer:
    return NativeTrainer(settings, inputs.sample, team)


@lru_cache(1)
def _draw_epoch(seed: int, epoch: int, chunks: int, neighbours: int) -> tuple[int, Longs]:
    """The seed of an epoch's draws, and the order of its chunks."""
    rng = np.random.default_rng([seed, 1, epoch])
    seed, firsts = int(rng.integers(2**62)), rng.permutation(chunks // neighbours) * neighbours
    return seed, np.add.outer(firsts, np.arange(neighbours)).ravel()
