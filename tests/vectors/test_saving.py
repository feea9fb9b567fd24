import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

from tests import oracle
from wordlab.errors import WordlabError
from wordlab.vectors import writing
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.words import WordVectors

WORDS = ["ox", "émeu", "貓\xa0"]
MATRIX = np.array([[1, 0.5, 9], [-0.25, 2, 9], [3e-5, -4, 9]], np.float32)[:, :2]
VECTORS = WordVectors(WORDS, MATRIX)


@pytest.mark.parametrize("name", ["v.bin", "v.vec", "v.txt.gz", "v.bin.bz2", "v.vec.xz", "v"])
def test_gensim_reads_what_is_saved(tmp_path, name):
    VECTORS.save(tmp_path / "new" / name)
    theirs = oracle.KeyedVectors.load_word2vec_format(
        tmp_path / "new" / name, binary=".bin" in name
    )
    assert theirs.index_to_key == WORDS
    assert np.array_equal(theirs.vectors, MATRIX)


@pytest.mark.parametrize(("name", "start"), [("V.BIN.GZ", b"\x1f\x8b"), ("v.bin.zst", b"(\xb5")])
def test_the_name_chooses_the_format_and_the_compression(tmp_path, name, start):
    VECTORS.save(str(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(start)
    with xopen(tmp_path / name, "rb") as stream:
        assert stream.read().startswith(b"3 2\nox " + MATRIX[0].tobytes())


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        ("v.npy", WORDS, r"not saved as \.npy; name the file \.bin"),
        ("v.tar.gz", WORDS, r"not saved as \.tar"),
        ("v.bin", ["a", "b", "new york"], r"'new york' holds a space.*save as \.vec"),
        ("v.vec", ["a", "b", "two\nlines"], "holds a line end"),
        ("v.vec", ["a", "b", "end "], "could not be told from the rest of its row"),
        ("v.vec", ["a", "b 0.25", "c"], "could not be told from the rest of its row"),
        ("v.vec", ["a", "b", "\udc80"], "is not valid Unicode"),
        ("v.bin", ["a", "b", "b"], "'b' has two rows"),
    ],
)
def test_what_would_not_come_back_is_refused_and_nothing_is_lost(tmp_path, name, words, message):
    (tmp_path / name).write_text("earlier")
    with pytest.raises(WordlabError, match=message):
        WordVectors(words, MATRIX).save(tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_nan_is_refused(tmp_path):
    with pytest.raises(WordlabError, match="'b' has nan or inf"):
        WordVectors(["a", "b"], [[1], [np.nan]]).save(tmp_path / "v.bin")


def test_a_folder_is_refused_and_a_link_is_followed(tmp_path):
    with pytest.raises(WordlabError, match="is a folder"):
        VECTORS.save(tmp_path)
    (tmp_path / "link.vec").symlink_to("real")
    VECTORS.save(tmp_path / "link.vec")
    assert (tmp_path / "real").read_text().startswith("3 2\nox 1 0.5\n")
    with pytest.raises(WordlabError, match="cannot be written"):
        VECTORS.save(tmp_path / "real" / "v.bin")


def test_words_with_spaces_come_back_from_text(tmp_path):
    words = ["new york", " ", "", "route 66", "web 2.0", "a\tb"]
    WordVectors(words, np.random.default_rng(0).normal(size=(6, 3))).save(tmp_path / "v.vec")
    assert read_vectors(tmp_path / "v.vec").words == words


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(st.text(" \t\n\x00\x0c\x85\ufeff1.e-aé", max_size=4), min_size=1, max_size=3),
    st.sampled_from(["v.bin", "v.vec"]),
    st.integers(1, 3),
)
def test_any_words_come_back_or_are_refused(tmp_path_factory, words, name, dimensions):
    path = tmp_path_factory.getbasetemp() / name
    vectors = WordVectors(words, np.random.default_rng(0).normal(size=(len(words), dimensions)))
    try:
        vectors.save(path)
    except WordlabError:
        assert len(set(words)) < len(words) or set("".join(words)) & set(" \t\n")
    else:
        again = read_vectors(path)
        assert (again.words, again.matrix.tobytes()) == (words, vectors.matrix.tobytes())


def test_the_compiled_writer_agrees_with_python_and_every_number_comes_back(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    any_bits = random.integers(2**32, size=20_000, dtype=np.uint32).view(np.float32)
    tens = (10.0 ** np.arange(-45, 39)).astype(np.float32)
    edges = [tens, np.nextafter(tens, np.float32(0)), np.float32([0, -0.0, 0.5, -120, 3.4e38])]
    numbers = np.concatenate([*edges, random.normal(size=5000), any_bits[np.isfinite(any_bits)]])
    vectors = WordVectors(range(500), numbers[:25_000].reshape(500, -1))
    monkeypatch.setattr(writing, "_NUMBERS_AT_ONCE", 7000)
    vectors.save(tmp_path / "plain.vec")
    monkeypatch.setattr(writing, "KERNEL_FROM_NUMBERS", 0)
    monkeypatch.delattr(writing, "_decimals")
    vectors.save(tmp_path / "compiled.vec")
    plain, compiled = ((tmp_path / f"{n}.vec").read_text().split() for n in ("plain", "compiled"))
    assert [pair for pair in zip(plain, compiled, strict=True) if pair[0] != pair[1]] == []
    assert read_vectors(tmp_path / "compiled.vec").matrix.tobytes() == vectors.matrix.tobytes()
