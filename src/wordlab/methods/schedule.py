"""How a run is cut into steps, and how its learning rate and weight decay go with time."""

import math

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.threads import Team
from wordlab.methods.declaration import Settings


def count_steps(wanted: float, most: int, settings: Settings) -> int:
    """Steps to an epoch: enough that a checkpoint can fall on each tenth of the run."""
    return min(math.ceil(max(wanted, 10 / settings["epochs"])), most)


def learning_rate(settings: Settings, epochs_done: NDArray[np.float64]) -> NDArray[np.float64]:
    """Falls in a straight line from `alpha` to `min_alpha` over the run."""
    return np.interp(
        epochs_done, [0, settings["epochs"]], [settings["alpha"], settings["min_alpha"]]
    )


def decay(
    words: NDArray[np.float32], settings: Settings, start: float, stop: float, team: Team
) -> None:
    """Shrink the word vectors for the span between two moments, given in epochs.

    An epoch at the starting rate divides them by e^weight_decay.
    """
    if settings["weight_decay"]:
        rate = learning_rate(settings, np.array([start, stop])).mean() / settings["alpha"]
        factor = np.float32(math.exp(-settings["weight_decay"] * rate * (stop - start)))
        pieces = np.array_split(words, team.threads)
        list(team.map(lambda piece: np.multiply(piece, factor, out=piece), pieces))
