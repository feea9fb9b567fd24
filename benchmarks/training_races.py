"""Races of the trainers. Times are of the epochs alone, on both sides."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.bench import Bench, settings_for
from benchmarks.measuring import Contestant, Measure, print_row, race, run
from wordlab.kernels.threads import Team
from wordlab.methods.word2vec.draws import keep_chances
from wordlab.methods.word2vec.trainer import NativeTrainer
from wordlab.training.checkpoint import Checkpoints

GENSIM = "gensim, `corpus_file`"
METHODS = {"skipgram": "skip-gram", "cbow": "CBOW"}
CORNERS: dict[str, list[float]] = {
    "vector_size": [50, 128, 300],
    "window": [2, 10],
    "negative": [1, 10, 15],
    "sample": [0, 1e-5],
}


def word2vec(bench: Bench) -> None:
    for method, size in ("skipgram", 100), ("cbow", 100), ("cbow", 300):
        name, settings = (
            f"{METHODS[method]} in {size} dimensions",
            settings_for(method, vector_size=size),
        )
        peers: dict[str, Contestant] = {GENSIM: partial(_gensim, bench, settings)}
        if bench.pword2vec and method == "skipgram":
            peers["pWord2Vec"] = partial(_pword2vec, bench, settings)
        race(f"{name}, an epoch", partial(bench.train, settings), peers, bench.repeats)


def corners(bench: Bench) -> None:
    for key, values in CORNERS.items():
        for value in values:
            for method, name in METHODS.items():
                changes: dict[str, Any] = {key: value}
                settings = settings_for(method, **changes)
                peers: dict[str, Contestant] = {GENSIM: partial(_gensim, bench, settings)}
                race(f"{name}, {key} {value}", partial(bench.train, settings), peers, bench.repeats)


def threads(bench: Bench) -> None:
    _count(bench)
    for method in ("skipgram", "cbow", "positional", "glove"):
        train = partial(bench.train, settings_for(method))
        race(f"{method}, an epoch", train, {"one thread": partial(train, 1)}, bench.repeats)


def serial_share(bench: Bench) -> None:
    """The share of a one-thread run that is spent outside the kernel that all threads run."""
    for method, name in METHODS.items():
        with _TimedTeam(1) as team:
            trainer = NativeTrainer(settings_for(method), bench.sample, team)
            path, steps = bench.scratch / "checkpoint.npz", trainer.steps_per_epoch
            team.shared_seconds, started = 0.0, time.perf_counter()
            with closing(Checkpoints(path, "", trainer.state, steps)) as checkpoints:
                for step in range(steps):
                    checkpoints.save_if_due([0] * step, team)
                    trainer.step(0, step)
                share = 1 - team.shared_seconds / (time.perf_counter() - started)
        print_row(f"{name}, Python and checkpoints between rounds", f"{share:.2%}", "", "", "")


class _TimedTeam(Team):
    shared_seconds = 0.0

    def share(self, worker: Callable[..., None], *arguments: Any, **options: Any) -> None:
        def timed(*given: Any) -> None:
            started = time.perf_counter()
            worker(*given)
            self.shared_seconds += time.perf_counter() - started

        super().share(timed, *arguments, **options)


def arithmetic(bench: Bench) -> None:
    """The operations that skip-gram really does, against the machine's rate for large matrices."""
    settings, counts = settings_for("skipgram"), bench.sample.counts
    words = (counts * keep_chances(counts, settings["sample"])).sum()
    scores = words * (settings["window"] + 1 + 2 * settings["negative"])
    ours = scores * 6 * settings["vector_size"] / bench.train(settings).seconds / 1e9
    square, best = np.ones((3000, 3000), np.float32), 0.0
    with threadpool_limits(bench.threads):
        for _ in range(3):
            started = time.perf_counter()
            square @ square
            best = max(best, 2 * len(square) ** 3 / (time.perf_counter() - started) / 1e9)
    rates = f"{ours:.0f} GFLOP/s", "matrix product", f"{best:.0f} GFLOP/s"
    print_row("skip-gram's arithmetic", *rates, f"{ours / best:.0%}")


def glove(bench: Bench) -> None:
    if not bench.glove:
        print_row("GloVe: skipped, as --glove was not given", "", "", "", "")
        return
    vocabulary = zip(bench.sample.words, bench.sample.counts, strict=True)
    (bench.scratch / "vocab.txt").write_text("".join(f"{w} {n}\n" for w, n in vocabulary), "utf-8")
    counting: dict[str, Contestant] = {"`cooccur` and `shuffle`": partial(_stanford_count, bench)}
    race("GloVe's counts, whole process", partial(_count, bench), counting, bench.repeats)
    settings = settings_for("glove")
    training: dict[str, Contestant] = {"Stanford's `glove`": partial(_stanford, bench, settings)}
    race("GloVe, an epoch", partial(bench.train, settings), training, bench.repeats)


def _gensim(bench: Bench, settings: dict[str, Any]) -> Measure:
    whole = bench.plain("train", bench.text, settings, bench.threads)
    return replace(whole, seconds=float(whole.last_line_with("trained in")[1].split()[-1]))


def _pword2vec(bench: Bench, settings: dict[str, Any]) -> Measure:
    whole = run(
        *(
            bench.pword2vec,
            "-train",
            bench.text,
            "-output",
            bench.scratch / "peer.bin",
            "-binary",
            1,
        ),
        *("-size", settings["vector_size"], "-window", settings["window"], "-iter", 1),
        *("-negative", settings["negative"], "-sample", settings["sample"], "-min-count", 1),
        *("-threads", bench.threads),
    )
    thousands = whole.last_line_with("Words/sec")[1].split()[-1].rstrip("k")
    return replace(whole, seconds=len(bench.sample.tokens) / 1000 / float(thousands))


def _count(bench: Bench) -> Measure:
    records = bench.scratch / "records"
    return bench.script("cooccur", "--window", 10, "--memory-mb", 4096, "--output", records)


def _stanford_count(bench: Bench) -> Measure:
    assert bench.glove
    folder, counts = bench.scratch, bench.scratch / "counts.bin"
    options = "-memory", 4, "-verbose", 0, "-vocab-file", "vocab.txt", "-window-size", 10
    both = [
        run(bench.glove / program, *options, folder=folder, stdin=source, stdout=sink)
        for program, source, sink in [
            ("cooccur", bench.text, counts),
            ("shuffle", counts, folder / "shuffled.bin"),
        ]
    ]
    return Measure(sum(one.seconds for one in both), max(one.peak_mb for one in both))


def _stanford(bench: Bench, settings: dict[str, Any]) -> Measure:
    assert bench.glove
    whole = run(
        *(bench.glove / "glove", "-input-file", "shuffled.bin", "-vocab-file", "vocab.txt"),
        *("-vector-size", settings["vector_size"], "-x-max", settings["x_max"], "-iter", 1),
        *("-threads", bench.threads, "-binary", 1, "-verbose", 2),
        folder=bench.scratch,
    )
    # It prints its settings, with `alpha` last, just before the first epoch.
    return replace(
        whole, seconds=whole.last_line_with("iter:")[0] - whole.last_line_with("alpha:")[0]
    )
