import numpy as np
import pytest

from tests.training.plain_word2vec import LANES, PlainWord2vec
from tests.training.samples import settings_for, write_sample, zipf_articles
from wordlab.kernels.threads import Team
from wordlab.methods.word2vec.gradient_step import LARGEST_PANEL
from wordlab.methods.word2vec.trainer import NativeTrainer

# One shape of kernel for each default, and one with two strips and a group left part empty.
OTHER_SHAPE = {"vector_size": 220, "negative": 7}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (settings_for("skipgram", sample=0.01), 150),
        (settings_for("skipgram", sample=0, window=12, alpha=0.04, **OTHER_SHAPE), 150),
        (settings_for("cbow", sample=0.01, ns_exponent=0.3, seed=7), 150),
        (settings_for("cbow", sample=0, window=2, min_alpha=0.01), 8),
        (settings_for("cbow", window=1, shrink_windows=False, **OTHER_SHAPE), 150),
        (settings_for("positional", sample=0.01, window=4, epochs=3), 150),
        (
            settings_for(
                "positional", sample=0, alpha=0.025, shrink_windows=True, epochs=2, **OTHER_SHAPE
            ),
            150,
        ),
    ],
    ids=lambda value: (
        f"{value['method']}-{value['vector_size']}" if isinstance(value, dict) else None
    ),
)
def test_rounds_equal_plain_numpy(tmp_path, settings, words):
    sample = write_sample(tmp_path, zipf_articles(40, 40, words))
    trainer, size = NativeTrainer(settings, sample, Team(2)), settings["vector_size"]
    (model,) = trainer.state
    rows = 2 * len(sample.words)
    parts = model[:rows:2, :size], model[1:rows:2, :size], model[rows:, :size]
    # Well away from the start, where all scores are zero and many faults would not show.
    model[:rows, :size] = np.random.default_rng(1).normal(0, 0.75 / size**0.25, (rows, size))
    model[rows:, :size] *= np.random.default_rng(2).uniform(0.5, 1.5, parts[2].shape)
    plain = PlainWord2vec(settings, sample.tokens, LARGEST_PANEL)
    turns = min(2 * LANES, plain.turns)
    expected, found = [part.astype(float) for part in parts], []
    for first in range(0, turns, LANES):
        expected, of_round = plain.train_round(expected, 1, first)
        found += of_round
    before, schedule = model.copy(), trainer._schedule(1, 0, turns)

    trainer._train(schedule)

    assert np.abs(model - before).max() > 0.01
    for part, plain_part in zip(parts, expected, strict=True):
        np.testing.assert_allclose(part, plain_part, atol=5e-5)
    assert not model[:, size:].any()
    losses, predictions = zip(*found, strict=True)
    np.testing.assert_allclose(schedule.losses, losses, rtol=1e-4)
    assert schedule.predictions.tolist() == list(predictions)


def test_chunks_lose_no_pair_and_no_window_crosses_an_article(tmp_path):
    articles = zipf_articles(60, 90, 50)
    settings = settings_for("skipgram", sample=0, shrink_windows=False, window=7)
    trainer = NativeTrainer(settings, write_sample(tmp_path, articles), Team(1))
    steps = [trainer.step(0, step) for step in range(trainer.steps_per_epoch)]
    pairs = sum(2 * max(0, len(article) - gap) for article in articles for gap in range(1, 8))
    assert sum(step.predictions for step in steps) == pairs
    assert sum(step.work for step in steps) == trainer.work_per_epoch


def test_the_rate_falls_in_a_line_over_the_whole_run(tmp_path):
    settings = settings_for("cbow", epochs=4, alpha=0.04, min_alpha=0.0)
    trainer = NativeTrainer(settings, write_sample(tmp_path, zipf_articles(40, 40, 50)), Team(1))
    firsts = [trainer._schedule(epoch, 0, LANES).rates[0] for epoch in range(4)]
    assert firsts == pytest.approx([0.04, 0.03, 0.02, 0.01])


def test_decay_follows_the_rate_and_spares_the_contexts(tmp_path):
    settings = settings_for("cbow", epochs=2, alpha=1e-20, min_alpha=0, weight_decay=0.6)
    trainer = NativeTrainer(settings, write_sample(tmp_path, zipf_articles(40, 40, 50)), Team(2))
    trainer.contexts[:] = 1
    start = trainer.vectors().copy()
    for step in range(trainer.steps_per_epoch):
        trainer.step(0, step)
    np.testing.assert_allclose(trainer.vectors(), start * np.exp(-0.6 * 0.75), rtol=1e-5)
    assert (trainer.contexts == 1).all()
