import gzip
import io
import pickle
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import wordlab
from tests.training.samples import zipf_articles
from wordlab.models import Doc2Vec, KeyedVectors, Word2Vec, saving
from wordlab.models.callbacks import CallbackAny2Vec
from wordlab.models.fasttext import FastText
from wordlab.models.word2vec import RULE_DISCARD, RULE_KEEP, LineSentence

TEXT = zipf_articles(150, 40, 120)
MORE = [[word.replace("w1", "new") for word in text] for text in zipf_articles(60, 40, 60, seed=1)]
SMALL = {"vector_size": 8, "epochs": 2, "min_count": 2}


def whole(model):
    return model.wv.index_to_key, model.wv.vectors.tobytes(), model.syn1neg.tobytes()


def train_on(model, texts, **options):
    return model.train(texts, **{"total_examples": len(texts), "epochs": 2} | options)


class Recorder(CallbackAny2Vec):
    def __init__(self):
        self.events, self.losses, self.vectors = [], [], []

    def on_train_begin(self, model):
        self.events.append("begin")

    def on_epoch_begin(self, model):
        self.events.append("(")

    def on_epoch_end(self, model):
        self.events.append(")")
        self.losses.append(model.get_latest_training_loss())
        self.vectors.append(model.wv.vectors.copy())

    def on_train_end(self, model):
        self.events.append("end")


@pytest.mark.parametrize(("sg", "sample"), [(0, 0.001), (1, 0.001), (1, 20)])
def test_every_way_to_call_it_gives_the_bytes_of_train(tmp_path, sg, sample):
    given = SMALL | {"seed": 1, "sample": sample}
    expected = wordlab.train(TEXT, method=["cbow", "skipgram"][sg], **given)
    (path := tmp_path / "text.gz").write_bytes(
        gzip.compress("\n".join(map(" ".join, TEXT)).encode())
    )
    in_steps = Word2Vec(sg=sg, **given)
    in_steps.build_vocab(TEXT)
    train_on(in_steps, TEXT)
    for model in [
        in_steps,
        Word2Vec(iter(TEXT), sg=sg, workers=1, callbacks=[Recorder()], **given),
        Word2Vec(corpus_file=path, sg=sg, workers=-1, **given),
    ]:
        assert whole(model)[:2] == (expected.words, expected.matrix.tobytes())
        assert wordlab.load_vectors(model).counts.tolist() == expected.counts.tolist()


@pytest.mark.parametrize(
    "options",
    [
        {"min_count": 0},
        {"max_final_vocab": 30},
        {"sorted_vocab": 0},
        {"trim_rule": lambda word, count, least: {"w0": RULE_DISCARD, "w99": RULE_KEEP}.get(word)},
    ],
    ids=lambda options: next(iter(options)),
)
def test_the_vocabulary_and_its_update_are_gensims(options):
    def state(model):
        counts = {key: model.wv.get_vecattr(key, "count") for key in model.wv.index_to_key}
        sizes = model.corpus_count, model.corpus_total_words, model.effective_min_count
        new = [key for key in counts if key.startswith("new")]
        return counts, new, sizes, model.syn1neg.shape, str(model)

    def states(kind):
        model = kind(TEXT, vector_size=8, **options)
        yield state(model), model.wv.expandos["count"].tolist()  # ties may be in another order
        model.build_vocab(MORE, update=True, trim_rule=options.get("trim_rule"))
        model.sample = 0
        yield state(model), train_on(model, MORE)[1], model.train_count

    assert [*states(Word2Vec)] == [*states(pytest.importorskip("gensim.models").Word2Vec)]


@pytest.mark.parametrize("sg", [0, 1])
def test_callbacks_see_each_epoch_and_a_loss_like_gensims(sg):
    ours, theirs = Recorder(), Recorder()
    for kind, recorder in [
        (Word2Vec, ours),
        (pytest.importorskip("gensim.models").Word2Vec, theirs),
    ]:
        model = kind(TEXT, sg=sg, sample=0, compute_loss=True, callbacks=[recorder], **SMALL)
        train_on(model, TEXT, compute_loss=True, callbacks=[recorder])
        train_on(model, TEXT)
        assert model.get_latest_training_loss() == 0
    assert ours.events == theirs.events == 2 * ["begin", *"()()", "end"]
    assert ours.losses == pytest.approx(theirs.losses, rel=0.3)
    assert len({vectors.tobytes() for vectors in ours.vectors}) == 4


def test_an_update_keeps_old_rows_and_trains_only_the_words_of_the_text():
    model = Word2Vec(TEXT, sample=0, **SMALL)
    words, vectors, contexts = (
        model.wv.index_to_key[:],
        model.wv.vectors.copy(),
        model.syn1neg.copy(),
    )
    model.build_vocab(MORE, update=True)
    assert model.wv.index_to_key[: len(words)] == words and "new0" in model.wv
    assert np.array_equal(model.syn1neg[: len(words)], contexts)
    known = sum(word in model.wv for text in MORE for word in text)
    assert train_on(model, MORE) == (2 * known, 2 * sum(map(len, MORE)))
    moved = {word for word, old in zip(words, vectors, strict=True) if any(model.wv[word] != old)}
    assert moved == {word for text in MORE if text[1:] for word in text} & set(words)


def test_training_starts_from_rows_that_the_program_wrote():
    class Erase(CallbackAny2Vec):
        def on_epoch_begin(self, model):
            model.wv.vectors[:] = model.syn1neg[:] = 0

    model = Word2Vec(TEXT, **SMALL)
    train_on(model, TEXT, callbacks=[Erase()])
    assert not model.wv.vectors.any()  # zeros give each other no gradient
    model.syn1neg = np.ones_like(model.syn1neg)
    train_on(model, TEXT)
    assert model.wv["w0"].all()


def test_locked_words_keep_the_vectors_of_a_file(tmp_path):
    wordlab.WordVectors(["w1", "other"], np.ones((2, 8))).save(tmp_path / "v.txt")
    model = Word2Vec(TEXT, **SMALL)
    model.wv.intersect_word2vec_format(tmp_path / "v.txt")
    free = model.wv["w2"].copy()
    train_on(model, TEXT)
    assert model.wv["w1"].tolist() == [1] * 8 and any(model.wv["w2"] != free)
    assert "other" not in model.wv


def test_a_batch_of_a_larger_total_lets_the_rate_fall_by_its_share():
    one, other = (Word2Vec(TEXT, **SMALL) for _ in range(2))
    rates = {"epochs": 1, "start_alpha": 2**-5}
    train_on(one, MORE, total_examples=2 * len(MORE), end_alpha=2**-7, **rates)
    train_on(other, MORE, end_alpha=(2**-5 + 2**-7) / 2, **rates)
    assert whole(one) == whole(other)


def test_toy_texts_integer_keys_and_whole_baskets_train():
    assert Word2Vec([["a"]], min_count=1, vector_size=8).wv.index_to_key == ["a"]
    baskets = np.random.default_rng(0).integers(0, 10, (900, 4)) + np.arange(900)[:, None] % 2 * 100
    model = Word2Vec(baskets, window=9999999, sample=0, sg=1, vector_size=8, seed=None)
    assert {key for key, _ in model.wv.most_similar(100, topn=9)} == set(range(101, 110))
    assert {key // 100 for key, _ in model.predict_output_word([101, 102], 5)} == {1}
    assert train_on(model, [["unknown"]]) == (0, 2)


def test_a_saved_model_goes_on_as_the_first_would(tmp_path):
    model = Word2Vec([*TEXT, [7, "7", (1, "a")] * 5], callbacks=[Recorder()], **SMALL)
    model.wv.set_vecattr("w0", "kind", "noun")
    model.note = {"rate": np.float32(0.5)}
    model.save(tmp_path / "m.model")
    model.wv.save(str(tmp_path / "v.kv.gz"))
    assert zipfile.ZipFile(tmp_path / "m.model").namelist()[0] == saving.DESCRIPTION_FILE
    keyed = KeyedVectors.load(tmp_path / "v.kv.gz", mmap="r")
    assert keyed.key_to_index == model.wv.key_to_index and keyed.get_vecattr("w0", "kind") == "noun"
    assert np.array_equal(keyed.vectors, model.wv.vectors)
    copies = [Word2Vec.load(tmp_path / "m.model"), pickle.loads(pickle.dumps(model))]
    for one in [model, *copies]:
        one.build_vocab(MORE, update=True)
        train_on(one, MORE)
    assert [(whole(one), one.note) for one in copies] == 2 * [(whole(model), {"rate": 0.5})]


def test_a_file_that_is_no_model_of_ours_is_refused(tmp_path, monkeypatch):
    model, path = Word2Vec(TEXT, **SMALL), tmp_path / "m"
    with pytest.raises(FileNotFoundError):
        Word2Vec.load(path)
    model.save(path)
    saved = path.read_bytes()
    model.helper = object()
    with pytest.raises(wordlab.WordlabError, match="`helper` holds a"):
        model.save(path)
    assert path.read_bytes() == saved
    with monkeypatch.context() as patch:
        patch.setattr(saving, "FORMAT_VERSION", 2)
        model.save(newer := io.BytesIO(), ignore=["helper"])
    model.wv.save(keyed := io.BytesIO())
    flipped = saved[:-900] + bytes([saved[-900] ^ 1]) + saved[-899:]
    for content, cause in [
        (pickle.dumps("a model"), "gensim's pickles.*save_word2vec_format"),
        (newer.getvalue(), "a newer wordlab"),
        (keyed.getvalue(), "use KeyedVectors.load"),
        (flipped, "is damaged"),
        *((saved[:length], "is damaged") for length in range(0, len(saved), 997)),
    ]:
        path.write_bytes(content)
        with pytest.raises(wordlab.WordlabError, match=cause):
            Word2Vec.load(path)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Word2Vec(hs=1, negative=0), NotImplementedError, "hs=0, negative=5"),
        (lambda: Word2Vec(cbow_mean=0), NotImplementedError, "cbow_mean"),
        (lambda: Word2Vec(null_word=1), NotImplementedError, "null_word"),
        (lambda: Word2Vec(TEXT, max_vocab_size=9), NotImplementedError, "max_final_vocab"),
        (lambda: Doc2Vec(TEXT), NotImplementedError, "no Doc2Vec.*embed"),
        (lambda: FastText.load("m"), NotImplementedError, "no FastText.*guess"),
        (lambda: Word2Vec(negative=0), ValueError, "'hs' or 'negative'"),
        (lambda: Word2Vec(vector_size=0), wordlab.WordlabError, "vector_size: must be"),
        (lambda: Word2Vec(TEXT, alpha=50, **SMALL), wordlab.WordlabError, "diverged"),
        (lambda: Word2Vec(["the otter swims"]), TypeError, "split it"),
        (lambda: Word2Vec(iter([])), TypeError, "used up"),
        (lambda: Word2Vec(TEXT, "a.txt"), TypeError, "not both"),
        (lambda: Word2Vec([["a", "b"]]), RuntimeError, "first build vocabulary"),
        (lambda: Word2Vec().build_vocab(TEXT, update=True), RuntimeError, "has none"),
        (lambda: Word2Vec(TEXT, **SMALL).train(TEXT, epochs=1), ValueError, "total_examples"),
        (lambda: Word2Vec(TEXT, **SMALL).train(TEXT, total_words=9), ValueError, "epochs"),
    ],
)
def test_what_cannot_be_done_says_so(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_hierarchical_softmax_beside_negatives_is_not_dropped_in_silence():
    with pytest.warns(UserWarning, match="no hierarchical softmax") as caught:
        Word2Vec(hs=1)
    assert caught[0].filename == __file__


def test_a_file_keeps_a_nul_in_its_word(tmp_path):
    (path := tmp_path / "text").write_bytes(b"a\0ab b\0")
    assert Word2Vec(corpus_file=path, min_count=1, vector_size=8).wv.index_to_key == [
        "a\0ab",
        "b\0",
    ]


def test_line_sentence_cuts_long_lines_and_reads_a_file_again():
    lines = LineSentence(io.BytesIO("\ufeffa b c\r\n\nd\N{NO-BREAK SPACE}é\nf\n".encode()), 2, 3)
    assert list(lines) == list(lines) == [["a", "b"], ["c"], ["d", "é"]]


def test_gensim_is_never_imported():
    code = "import sys, wordlab; wordlab.models.Word2Vec(); sys.exit('gensim' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
