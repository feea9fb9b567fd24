"""Training one model, whatever the method: its steps, their progress, and finishing."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from wordlab.errors import WordlabError
from wordlab.kernels.threads import Team
from wordlab.methods import method_for
from wordlab.methods.declaration import Settings, Sizes
from wordlab.methods.protocol import Inputs, RowTrainer, Step, Trainer
from wordlab.terminal.progress import Progress, tell
from wordlab.training.checkpoint import Checkpoints
from wordlab.training.finishing import finish


class Trained(NamedTuple):
    vectors: NDArray[np.float32]  # a row for each word of the sample
    settings: Settings  # with a value for each that follows the corpus
    unit: str
    epochs: list[dict[str, Any]]


def fit(
    settings: Settings,
    inputs: Inputs,
    threads: int,
    name: str,
    checkpoint: Path | None = None,
    identity: Any = None,
) -> Trained:
    """`name` is for messages. A `checkpoint` is taken up only if it has this `identity`."""
    method, counts = method_for(settings), inputs.sample.counts
    settings = method.settled(settings, Sizes(int(counts.sum()), len(counts)))
    if 2 * counts.sum() <= len(inputs.sample.tokens):  # an article's end follows each word
        raise _no_pairs(name)
    with working(settings, inputs, threads) as (trainer, team):
        if inputs.start:
            cast(RowTrainer, trainer).words[inputs.start.ids] = inputs.start.vectors
        # Registers of another width pad the rows differently.
        key = json.dumps([identity, [array.shape for array in trainer.state]], sort_keys=True)
        total_steps = trainer.epochs * trainer.steps_per_epoch
        with closing(Checkpoints(checkpoint, key, trainer.state, total_steps)) as checkpoints:
            steps = _run_steps(trainer, settings, name, checkpoints, team)
        if trainer.state and not any(step.predictions for step in steps):
            raise _no_pairs(name)
        vectors = trainer.vectors()
    if not np.isfinite(vectors).all():
        raise _diverged(name, settings)
    epochs, unit = _epoch_records(steps, trainer.steps_per_epoch), trainer.unit
    del trainer, checkpoints  # finishing needs their memory
    return Trained(finish(vectors, inputs.sample, settings), settings, unit, epochs)


@contextmanager
def working(settings: Settings, inputs: Inputs, threads: int) -> Iterator[tuple[Trainer, Team]]:
    """After Ctrl-C the caller does not wait for its threads, which end with their step."""
    team = Team(threads)
    try:
        trainer = import_module(method_for(settings).trainer).make_trainer(settings, inputs, team)
        with inputs.sample.passing_through():
            yield trainer, team
    finally:
        team.shutdown(wait=False, cancel_futures=True)


def take_step(trainer: Trainer, epoch: int, number: int, settings: Settings, name: str) -> Step:
    step = trainer.step(epoch, number)
    if not step.loss <= trainer.hopeless_loss * max(step.predictions, 1):
        raise _diverged(name, settings)
    return step


def _run_steps(
    trainer: Trainer,
    settings: Settings,
    name: str,
    checkpoints: Checkpoints,
    team: Team,
) -> list[Step]:
    steps = [Step(*step) for step in checkpoints.restore()]
    total, done = trainer.epochs * trainer.work_per_epoch, sum(step.work for step in steps)
    if steps:
        tell(f"{name}: resuming from its checkpoint at {done / total:.0%}")
    with Progress(name, total, trainer.unit, done) as progress:
        started = time.perf_counter()
        for number in range(len(steps), trainer.epochs * trainer.steps_per_epoch):
            checkpoints.save_if_due(steps, team)
            step = take_step(trainer, *divmod(number, trainer.steps_per_epoch), settings, name)
            finished = time.perf_counter()
            steps.append(step._replace(seconds=finished - started))
            started = finished
            progress.advance(step.work)
    return steps


def _epoch_records(steps: list[Step], steps_per_epoch: int) -> list[dict[str, Any]]:
    totals = np.array(steps).reshape(-1, steps_per_epoch, len(Step._fields)).sum(axis=1)
    return [
        {
            "epoch": number,
            "loss": epoch.loss / epoch.predictions if epoch.predictions else None,
            "seconds": epoch.seconds,
            "per_second": epoch.work / epoch.seconds,
        }
        for number, epoch in enumerate(map(Step._make, totals.tolist()), 1)
    ]


def _no_pairs(name: str) -> WordlabError:
    return WordlabError(
        f"{name}: no window held two words; give an article a line, not a word a line, "
        "lower `min_count`, or raise `sample`"
    )


def _diverged(name: str, settings: Settings) -> WordlabError:
    return WordlabError(
        f"{name}: training diverged, with a loss that is huge or not finite; "
        f"lower the learning rate `alpha` (now {settings['alpha']:g})"
    )
