"""Rounds of word2vec training: each lane trains on a chunk of text, then their changes are merged.

No lane sees another's work within a round, so threads cannot change the result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.jit import kernel
from wordlab.kernels.padded_rows import Floats, Longs
from wordlab.kernels.threads import Board, finish_task, take_task
from wordlab.methods.word2vec.chunks import Text
from wordlab.methods.word2vec.lanes import LANES, Lanes, find_shared_rows
from wordlab.methods.word2vec.merge import Copies, merge_pages
from wordlab.methods.word2vec.one_lane import Workspace, prepare_lane, train_lane
from wordlab.methods.word2vec.recipe import Recipe


class Turns(NamedTuple):
    """Chunks in training order, with a learning rate for each, and room for what they find."""

    seed: int
    chunks: Longs
    rates: Floats
    losses: NDArray[np.float64]
    predictions: Longs


def round_phases(recipe: Recipe) -> list[int]:
    """Tasks of each phase: read chunks while the last round is merged; find shared rows; train."""
    return [LANES + len(recipe.merge_bounds) - 1, LANES, LANES]


@kernel
def train_rounds(
    board: Board,
    text: Text,
    recipe: Recipe,
    turns: Turns,
    lanes: Lanes,
    copies: Copies,
    workspace: Workspace,
) -> None:
    rounds, pages = len(turns.chunks) // LANES, len(lanes.shared)
    while True:
        round_, phase, task = take_task(board)
        if round_ < 0:
            return
        turn = round_ * LANES + task
        if phase == 0 and task >= LANES:
            if round_ > 0:
                merge_pages(lanes, copies, task - LANES, recipe.strip)
        elif phase == 0:
            if round_ < rounds:
                prepare_lane(text, recipe, turns.seed, turns.chunks[turn], task, lanes, workspace)
        elif phase == 1:
            find_shared_rows(lanes, pages * task // LANES, pages * (task + 1) // LANES)
        else:
            seed = ~turns.seed - (turns.chunks[turn] << 20)
            found = train_lane(text, recipe, seed, turns.rates[turn], task, lanes, workspace)
            turns.losses[turn], turns.predictions[turn] = found
        finish_task(board)
