import io
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from types import NoneType
from typing import get_args, get_type_hints

import numpy as np
import pandas as pd
import pytest

import wordlab
from tests.corpus.stages import made_up_lines, sample_of, write_parts
from tests.oracle import needs_gensim
from wordlab.api import one_model, reading
from wordlab.api.settings import ModelSettings
from wordlab.config.grid import SAMPLE_DEFAULTS, model_settings
from wordlab.config.schema import SETTINGS
from wordlab.cooccurrence.counting import count_cooccurrences
from wordlab.cooccurrence.records import Records
from wordlab.corpus.tokens import tokenising
from wordlab.methods import METHODS, method_for
from wordlab.methods.protocol import Inputs
from wordlab.methods.word2vec.trainer import NativeTrainer
from wordlab.terminal import progress
from wordlab.training.model_folder import train_model

LINES = made_up_lines()
TOKENS = [line.replace("Well-known,", "well known").split() for line in LINES]
SMALL = {"vector_size": 8, "epochs": 2, "min_count": 2}
NATIVE = [method.name for method in METHODS if method.engine == "native"]


def whole(vectors):
    return vectors.words, vectors.matrix.tobytes()


def through_folders(parts, given):
    """The stages as the workflow's jobs run them."""
    settings = model_settings(given, "test")
    sample = sample_of(parts, **{key: settings[key] for key in SAMPLE_DEFAULTS})
    if window := method_for(settings).cooccurrence_window(settings):
        count_cooccurrences(sample, window, sample.folder, 2**30, 1)
    train_model(settings, Inputs(sample, Records(sample.folder)), sample.folder, "inputs", 1)
    return whole(wordlab.load_vectors(sample.folder / "vectors.bin"))


@pytest.mark.parametrize(
    "changes",
    [{"method": name} for name in NATIVE]
    + [{"ratio": 0.5, "sample_seed": 7, "max_tokens": 900}, {"phrases": True}],
    ids=str,
)
def test_paths_strings_and_tokens_give_the_workflows_bytes(tmp_path, monkeypatch, changes):
    monkeypatch.setattr(reading, "SPILL_BYTES", 1000)
    monkeypatch.setattr(one_model, "usable_cores", lambda: 3)
    given = SMALL | changes
    parts = write_parts(tmp_path, "\n".join(LINES[:50]), "\n".join(LINES[50:]))
    found = [
        whole(wordlab.train(texts, threads=threads, **given))
        for texts, threads in [(str(parts[0].parent), 1), (LINES, 2), (iter(TOKENS), 3)]
    ]
    assert found == 3 * [through_folders(parts, given)]


@needs_gensim
def test_gensims_engine_trains_too():
    vectors = wordlab.train(TOKENS, engine="gensim", threads=1, **SMALL)
    assert vectors.words == wordlab.train(TOKENS, **SMALL).words


def test_text_in_memory_touches_no_disk_and_a_stream_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SPILL_BYTES", 1000)
    monkeypatch.setattr(tokenising, "BATCH_BYTES", 1000)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    opened, open_file = [], tempfile.TemporaryFile

    def noted(*given, **named):
        opened.append(open_file(*given, **named))
        return opened[-1]

    def breaking():
        yield from 20 * TOKENS
        raise ZeroDivisionError

    monkeypatch.setattr(tempfile, "TemporaryFile", noted)
    wordlab.train(LINES, method="glove", phrases=True, **SMALL)
    assert not opened
    with pytest.raises(ZeroDivisionError):
        wordlab.train(breaking(), threads=1, **SMALL)
    assert opened
    wordlab.train(iter(LINES), method="glove", **SMALL)
    assert all(file.closed for file in opened)
    assert not list(tmp_path.iterdir())


def test_two_calls_on_two_threads_do_not_disturb_each_other(capsys):
    calls = [(TOKENS, {"method": "cbow", "quiet": True}), (LINES[:70], {"seed": 1})]
    alone = [whole(wordlab.train(texts, **SMALL, **given)) for texts, given in calls]
    told = capsys.readouterr().err
    both_reading = threading.Barrier(2)

    def call(texts, given):
        def meeting():
            yield from texts
            both_reading.wait(30)

        return whole(wordlab.train(meeting(), **SMALL, **given))

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(call, *zip(*calls, strict=True))) == alone
    [line] = capsys.readouterr().err.splitlines()
    assert "read 70 articles" in line and line in told


def test_ctrl_c_does_not_wait_for_a_busy_thread(monkeypatch):
    begun, release, jobs = threading.Event(), threading.Event(), []

    def interrupted(self, *_):
        jobs.append(self._team.submit(lambda: (begun.set(), release.wait(30))))
        begun.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(NativeTrainer, "step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        wordlab.train(TOKENS, **SMALL)
    assert jobs[0].running()
    release.set()


@pytest.mark.parametrize("place", ["terminal", "notebook", "log"])
def test_progress_is_a_bar_where_someone_watches(monkeypatch, place):
    screen = io.StringIO()
    screen.isatty = lambda: place == "terminal"
    monkeypatch.setattr(sys, "stderr", screen)
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    monkeypatch.setattr(progress, "SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    wordlab.train(TOKENS, **SMALL)
    shown = screen.getvalue()
    assert ("\rskipgram: " in shown) == ("\nskipgram: 100%, " not in shown) == (place != "log")
    assert "texts: reading" in shown


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"sg": 1}, "method: skipgram"),
        ({"workers": 4}, "threads"),
        ({"hs": 1}, "there is none"),
        ({"sentences": TOKENS}, "first argument"),
        ({"corpus": "texts.txt"}, "first argument"),
        ({"threads": -1}, "threads: must be"),
        ({"memory_mb": 1}, "memory_mb: must be"),
        ({"vector_size": 0}, "vector_size: must be"),
        ({"stopwords": "no-such-list.txt"}, "no-such-list.txt"),
        ({"lemmatize": "zz"}, "no language"),
    ],
)
def test_a_bad_setting_is_refused_before_the_text_is_used_up(given, cause):
    texts = iter(TOKENS)
    with pytest.raises(wordlab.WordlabError, match=cause):
        wordlab.train(texts, **given)
    assert len(list(texts)) >= len(TOKENS) - 1


def test_stop_words_may_be_given_as_words():
    for texts in (LINES, TOKENS):
        vectors = wordlab.train(
            texts, stopwords={"The", "café"}, min_count=np.int64(2), vector_size=8
        )
        assert {"the", "café", "well"}.intersection(vectors.words) == {"well"}


def test_stop_words_in_an_open_file_are_removed_and_other_things_are_refused(tmp_path):
    (path := tmp_path / "stop.txt").write_text("\ufeffthe\r\ncafé known\n")
    with path.open() as file:
        for given in (file, ["the\n", "café\n", "known"]):
            words = wordlab.train(TOKENS, stopwords=given, **SMALL).words
            assert {"the", "café", "known", "well"}.intersection(words) == {"well"}
    for given, cause in [
        ([path], "the path of one file"),
        (io.BytesIO(b"the"), "is no word"),
        (pd.DataFrame({"word": ["the"]}), "pass its column"),
        (np.array([["the"], ["café"]]), "is no word"),
    ]:
        with pytest.raises(wordlab.WordlabError, match=cause):
            wordlab.train(TOKENS, stopwords=given, **SMALL)


@pytest.mark.parametrize(
    "given",
    [
        {"method": "cbow"},
        pytest.param({"method": "fasttext"}, marks=needs_gensim),
        pytest.param({"engine": "gensim"}, marks=needs_gensim),
    ],
)
def test_text_with_no_pair_of_known_words_is_refused(given):
    with pytest.raises(wordlab.WordlabError, match="no window held two words"):
        wordlab.train([["ab"[number % 2], f"rare{number}"] for number in range(40)], **given)


def test_the_vectors_have_the_counts_of_the_text():
    vectors, counts = wordlab.train(TOKENS, **SMALL), Counter(chain(*TOKENS))
    assert vectors.counts.tolist() == [counts[word] for word in vectors.words]


def test_every_setting_is_a_keyword_of_its_own_type():
    kinds = {"integer": int, "number": float, "boolean": bool, "string": str, "null": NoneType}
    hints = get_type_hints(ModelSettings)
    assert hints.keys() == SETTINGS.keys() - {"corpus"}
    for key in hints.keys() - {"stopwords"}:
        schema, members = SETTINGS[key], get_args(hints[key]) or [hints[key]]
        if "enum" in schema:
            choices = {one for member in members for one in get_args(member) or [member]}
            assert choices - {NoneType} == set(schema["enum"]) - {None}, key
        else:
            assert set(members) == {kinds[kind] for kind in np.atleast_1d(schema["type"])}, key
