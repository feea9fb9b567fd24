"""What every method promises, through the code that they share."""

import numpy as np
import pytest

from tests.oracle import needs_gensim
from tests.training.samples import settings_for, train, write_sample, zipf_articles
from wordlab.errors import WordlabError
from wordlab.methods.word2vec import recipe
from wordlab.terminal.progress import Progress
from wordlab.training import checkpoint
from wordlab.vectors.loading import read_vectors

METHODS = ["skipgram", "cbow", "positional", "glove"]
ENGINES = [(method, "native") for method in METHODS]
ENGINES += [pytest.param(method, "gensim", marks=needs_gensim) for method in METHODS[:2]]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return write_sample(tmp_path_factory.mktemp("sample"), zipf_articles(150, 300, 900))


def vectors_file(folder):
    return (folder / "vectors.bin").read_bytes()


def unit_rows(folder, words):
    rows = read_vectors(folder / "vectors.bin")[words]
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.mark.parametrize("method", METHODS)
def test_the_bytes_depend_on_the_seed_and_not_on_the_threads(sample, tmp_path, monkeypatch, method):
    monkeypatch.setattr(recipe, "_WORDS_PER_THREAD", 1)  # or so little text would get one thread
    settings = settings_for(method, epochs=2)
    results = set()
    for threads in (1, 2, 19):
        _, record = train(sample, tmp_path, settings, threads)
        results.add((vectors_file(tmp_path), *(epoch["loss"] for epoch in record["epochs"])))
    assert len(results) == 1
    assert record["versions"]["icu4py"]  # another version may cut Chinese otherwise
    train(sample, tmp_path, settings | {"seed": 43})
    assert vectors_file(tmp_path) != results.pop()[0]


@pytest.mark.parametrize(("method", "engine"), ENGINES)
def test_a_topics_words_end_nearer_each_other(tmp_path, method, engine):
    rng = np.random.default_rng(0)
    topics = [list("abcdefghijkl"), list("mnopqrstuvwx")]
    sample = write_sample(tmp_path, [rng.choice(topics[i % 2], 30) for i in range(600)])
    train(sample, tmp_path, settings_for(method, engine=engine, sample=0))
    rows = unit_rows(tmp_path, topics[0] + topics[1])
    cosines = rows @ rows.T
    assert min(cosines[:12, :12].min(), cosines[12:, 12:].min()) > cosines[:12, 12:].max()


@pytest.mark.parametrize("engine", ["native", pytest.param("gensim", marks=needs_gensim)])
def test_the_end_of_a_long_article_is_trained(tmp_path, engine):
    sample = write_sample(
        tmp_path, [[f"filler{i % 500}" for i in range(10_000)] + ["otter", "river"] * 50]
    )
    train(sample, tmp_path, settings_for("skipgram", engine=engine, sample=0))
    otter, river = unit_rows(tmp_path, ["otter", "river"])
    assert otter @ river > 0.9


@pytest.mark.parametrize("method", METHODS[:3])
def test_a_long_run_of_one_word_does_not_blow_up(tmp_path, method):
    sample = write_sample(tmp_path, [*zipf_articles(100, 300, 300), ["em"] * 5000])
    _, record = train(sample, tmp_path, settings_for(method, sample=0, epochs=5))
    assert record["epochs"][-1]["loss"] < record["epochs"][0]["loss"]


@pytest.mark.parametrize("method", METHODS)
def test_the_record_has_a_falling_loss_and_a_speed_for_each_epoch(sample, tmp_path, method):
    _, record = train(sample, tmp_path, settings_for(method, epochs=3, sample=0.01))
    first, _, last = record["epochs"]
    assert 0 < last["loss"] < first["loss"]
    assert last["per_second"] > 0
    assert record["train_seconds"] == pytest.approx(sum(e["seconds"] for e in record["epochs"]))
    assert (record["format_version"], record["identity"]) == (1, "inputs")


def test_untrained_vectors_lose_ln_2_for_each_output(sample, tmp_path):
    _, record = train(sample, tmp_path, settings_for("cbow", epochs=1, alpha=1e-9, min_alpha=0))
    # A little less than six outputs, as a negative that is the target costs nothing.
    assert 5.9 < record["epochs"][0]["loss"] / np.log(2) < 6


@pytest.mark.parametrize(
    ("method", "alpha"), [("skipgram", 50), ("cbow", 1e30), ("positional", 50), ("glove", 1e30)]
)
def test_a_rate_that_diverges_is_an_error_and_leaves_no_vectors(sample, tmp_path, method, alpha):
    with pytest.raises(WordlabError, match="lower the learning rate `alpha`"):
        train(sample, tmp_path, settings_for(method, alpha=alpha))
    assert not (tmp_path / "vectors.bin").exists()


@pytest.mark.parametrize("method", METHODS)
def test_text_with_no_pair_of_words_is_an_error(tmp_path, method):
    sample = write_sample(tmp_path, [["ant"], ["bee"]] * 20)
    with pytest.raises(WordlabError, match="two words"):
        train(sample, tmp_path, settings_for(method))
    assert not (tmp_path / "vectors.bin").exists()


def interrupt(sample, folder, settings, monkeypatch):
    """Stop a run some way in, with its checkpoints taken as often as in a long run."""
    advance, calls = Progress.advance, []

    def advance_or_stop(self, amount):
        calls.extend([amount] if self._label == folder.name else [])
        if len(calls) == 6:
            raise KeyboardInterrupt
        advance(self, amount)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(checkpoint, "SHORTEST_GAP_SECONDS", 0)
        patch.setattr(Progress, "advance", advance_or_stop)
        train(sample, folder, settings)
    assert not (folder / "vectors.bin").exists()
    assert (folder / "checkpoint.npz").exists()


@pytest.mark.parametrize("method", METHODS)
def test_a_resumed_run_ends_in_the_same_bytes(sample, tmp_path, monkeypatch, capsys, method):
    settings = settings_for(method, epochs=3)
    _, undisturbed = train(sample, tmp_path / "whole", settings)
    folder = tmp_path / "stopped"
    interrupt(sample, folder, settings, monkeypatch)
    _, resumed = train(sample, folder, settings, threads=2)
    assert "resuming" in capsys.readouterr().err
    assert vectors_file(folder) == vectors_file(tmp_path / "whole")
    assert [e["loss"] for e in resumed["epochs"]] == [e["loss"] for e in undisturbed["epochs"]]
    assert not list(folder.glob("*checkpoint*"))


@pytest.mark.parametrize("change", ["settings", "inputs", "damage"])
def test_a_checkpoint_of_another_run_is_not_used(sample, tmp_path, monkeypatch, capsys, change):
    settings, folder = settings_for("cbow", epochs=3), tmp_path / "stopped"
    interrupt(sample, folder, settings, monkeypatch)
    if change == "settings":
        settings["alpha"] = 0.02
    if change == "damage":
        data = bytearray((folder / "checkpoint.npz").read_bytes())
        data[len(data) // 2] ^= 1
        (folder / "checkpoint.npz").write_bytes(data)
    train(sample, folder, settings, identity="new" if change == "inputs" else "inputs")
    train(sample, tmp_path / "whole", settings)
    assert "resuming" not in capsys.readouterr().err
    assert vectors_file(folder) == vectors_file(tmp_path / "whole")
