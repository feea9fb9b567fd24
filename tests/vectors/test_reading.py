import bz2
import gzip
import io
import lzma
import resource
import subprocess
import sys
import tarfile
import zipfile
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tests import oracle
from tests.oracle import gensim_file
from wordlab.errors import WordlabError
from wordlab.vectors import loading as reading
from wordlab.vectors import row_parsers as rows
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.writing import write_word2vec

WORDS = ["ox", "émeu", "貓"]
MATRIX = np.array([[1, 0.5], [-0.25, 2], [3e-5, -4]], np.float32)
GLOVE = "ox 1 0.5\némeu -0.25 2\n貓 3e-5 -4\n"
TEXT = "3 2\n" + GLOVE

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def binary(end=b"\n", header=b"3 2\n", matrix=MATRIX):
    pairs = zip(WORDS, matrix, strict=True)
    return header + b"".join(word.encode() + b" " + row.tobytes() + end for word, row in pairs)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")

    def read(content, name="my vectors.txt", compiled=False, chunk=reading.CHUNK_BYTES):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(reading, "CHUNK_BYTES", chunk)
            if compiled:
                patch.setattr(rows, "KERNEL_AFTER_BYTES", 0)
            return read_vectors(path)

    return read


SAME = {
    "word2vec text": TEXT,
    "glove": GLOVE,
    "glove with <unk>": GLOVE + "<unk> 0.1 0.1\n",
    "glove with a header": TEXT + "<unk> 0.1 0.1\n",
    "trailing spaces": TEXT.replace("\n", " \n"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "indented": GLOVE.replace("\n", "\n  "),
    "bom": "\ufeff" + TEXT,
    "glove with a bom": "\ufeff" + GLOVE,
    "tabs": TEXT.replace(" ", "\t"),
    "doubled spaces": TEXT.replace(" ", "  "),
    "blank lines": "\n" + TEXT.replace("\n", "\n\n"),
    "no final newline": TEXT.rstrip(),
    "a word twice": "4 2\n" + GLOVE + "ox 9 9\n",
    "word2vec.c binary": binary(),
    "gensim binary": binary(end=b""),
}


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_same_vectors(read, form, compiled):
    vectors = read(SAME[form], compiled=compiled)
    assert vectors.words == WORDS
    assert np.array_equal(vectors.matrix, MATRIX)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
@pytest.mark.parametrize("content", [TEXT.encode(), binary()], ids=["text", "binary"])
def test_compressed(read, suffix, module, content):
    assert np.array_equal(read(module.compress(content), f"v.{suffix}").matrix, MATRIX)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("space", ["\xa0", "\u3000", "\x85", "\u2028", "\x0c", "\x1f"])
def test_an_unusual_space_is_part_of_its_word(read, space, compiled):
    words = [f"new{space}york", space]
    for header in ("", "2 2\n"):
        assert read(f"{header}{words[0]} 1 2\n{words[1]} 3 4\n", compiled=compiled).words == words


def test_unk_is_a_word_where_glove_did_not_append_it(read):
    assert read("<unk> 1 2\nox 3 4\n").words == ["<unk>", "ox"]
    assert read("2 2\nox 3 4\n<unk> 1 2\n").words == ["ox", "<unk>"]


FAULTS = {
    "text, fewer rows": ("4 2\n" + GLOVE, "promises 4 words, but it holds 3"),
    "text, more rows": ("2 2\n" + GLOVE, "more than the 2 words"),
    "binary, fewer rows": (binary(header=b"4 2\n"), "promises 4 words"),
    "binary, more rows": (binary(header=b"2 2\n"), "more than the 2 words"),
    "binary, wrong width": (binary(header=b"3 1\n"), "damaged"),
    "cut binary": (binary()[:-3], "cut short or damaged in row 3"),
    "a lone number": (TEXT.replace("-0.25 2", "7"), "line 3: expected a word and 2 numbers"),
    "too many numbers": (GLOVE + "elk 1 2 3\n", "line 4: expected a word and 2 numbers"),
    "a number too many": (GLOVE + "elk 0.12 0.25 0.35\n", "line 4: expected a word and 2"),
    "a lost line end": (GLOVE + "elk 1 2 yak 3 4\n", "line 4: expected a word and 2 numbers"),
    "a header that is too narrow": ("3 1\n" + GLOVE, "expected a word and 1 numbers"),
    "an indented row, a number short": (GLOVE + " elk 1\n", "line 4: expected a word and 2"),
    "binary, a space in a word": (
        binary(b"", matrix=MATRIX / 3).replace(b"ox", b"an ox"),
        "damaged",
    ),
    "nan": (TEXT.replace("0.5", "nan"), "line 2: holds nan or inf"),
    "inf": (GLOVE.replace("-4", "-inf"), "line 3: holds nan or inf"),
    "beyond float32": (GLOVE.replace("-4", "1e39"), "line 3: holds nan or inf"),
    "binary nan": (binary(matrix=MATRIX * np.float32("nan")), "row 1 .* holds nan or inf"),
    "decimal comma": (TEXT.replace(".", ","), "line 2: '0,5' is not a number"),
    "latin-1": (TEXT.replace("貓", "cat").encode("latin-1"), "save it as UTF-8"),
    "utf-16": (TEXT.encode("utf-16"), "save it as UTF-8"),
    "empty": ("", "not a vector file"),
    "commas": (GLOVE.replace(" ", ","), "separated by spaces"),
    "no words": ("0 2\n", "gives 0 words"),
    "negative width": ("3 -2\n" + GLOVE, "gives -2 dimensions"),
}


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_names_the_file_and_the_cause(read, fault, compiled):
    content, message = FAULTS[fault]
    with pytest.raises(WordlabError, match=rf"my vectors\.txt.*{message}"):
        read(content, compiled=compiled)


def test_a_cut_gzip_file_is_refused(read):
    with pytest.raises(WordlabError, match=r"v\.gz"):
        read(gzip.compress(TEXT.encode())[:-6], "v.gz")


@pytest.mark.parametrize(
    ("name", "message"), [("lee_fasttext_new.bin", r"\.vec file"), ("word2vec_3.3", "gensim model")]
)
def test_a_whole_model_is_told_apart_from_its_vectors(name, message):
    with pytest.raises(WordlabError, match=message):
        read_vectors(gensim_file(name))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("euclidean_vectors.bin", {"binary": True}),
        ("word2vec_pre_kv_c", {}),
        ("lee_fasttext.vec", {}),
        ("test_glove.txt", {"no_header": True}),
    ],
)
def test_real_files_equal_gensims_reading(name, options):
    ours = read_vectors(gensim_file(name))
    theirs = oracle.KeyedVectors.load_word2vec_format(gensim_file(name), **options)
    assert ours.words == theirs.index_to_key
    assert np.array_equal(ours.matrix, theirs.vectors)


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            member.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue())


archives = pytest.mark.parametrize(("name", "pack"), [("v.zip", zipped), ("v.tar.gz", tarred)])


@archives
@pytest.mark.parametrize("content", [GLOVE.encode(), binary()], ids=["text", "binary"])
def test_an_archive_of_one_vector_file_is_read(read, name, pack, content):
    members = {"glove/": b"", "__MACOSX/glove/._v.txt": b"\0\5", "glove/v.txt": content}
    assert np.array_equal(read(pack(members), name).matrix, MATRIX)


@archives
@pytest.mark.parametrize(
    ("members", "message"),
    [
        (
            {"50d.txt": GLOVE, "100d.txt": GLOVE},
            r": holds 2 files \('50d.txt', '100d.txt'\); unpack",
        ),
        ({"README": "Hello", "v.txt": GLOVE}, r": holds 2 files \('README', 'v.txt'\)"),
        ({"v.txt": GLOVE + "elk 1\n"}, r" \(v.txt\), line 4: expected a word and 2"),
        ({"glove/": ""}, ": is an archive with no file"),
    ],
)
def test_an_archive_that_is_not_one_vector_file_is_refused(read, name, pack, members, message):
    with pytest.raises(WordlabError, match=name + message):
        read(pack({member: text.encode() for member, text in members.items()}), name)


@archives
def test_a_damaged_archive_is_refused_or_read_right(read, name, pack):
    whole = pack({"v.txt": GLOVE.encode()})
    with pytest.raises(WordlabError, match="damaged or cut short"):
        read(whole[:-5], name)
    for place in range(0, len(whole), 2):
        with suppress(WordlabError):
            changed = whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]
            assert np.array_equal(read(changed, name).matrix, MATRIX)


@pytest.mark.parametrize("content", [TEXT.encode(), binary(), binary(end=b"")])
def test_a_word_cut_inside_a_character_has_those_bytes_replaced(read, content):
    vectors = read(content.replace("貓".encode(), "貓貓".encode()[:-1]))
    assert vectors.words == ["ox", "émeu", "貓\ufffd"]
    assert np.array_equal(vectors.matrix, MATRIX)


def test_a_real_file_with_a_few_garbled_words_is_read():
    path = gensim_file("pang_lee_polarity_fasttext.vec")
    ours = read_vectors(path)
    theirs = oracle.KeyedVectors.load_word2vec_format(path, unicode_errors="replace")
    assert "clich\ufffds" in ours.words
    assert np.array_equal(ours.matrix, theirs[ours.words])
    assert set(ours.words) == set(theirs.index_to_key) - {None}


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("header", ["", "2 3\n"])
@pytest.mark.parametrize(
    "word", ["at name@example.org", ". . .", " ", "", "a  b", "über größe", "route 66 west", "a\tb"]
)
def test_the_last_fields_of_a_row_are_its_numbers(read, word, header, compiled):
    pairs = [(word, "0.1 0.2 0.3"), ("ox", "1 2 3")]
    for ordered in (pairs, pairs[::-1]):
        text = header + "".join(f"{first} {numbers}\n" for first, numbers in ordered)
        vectors = read(text, compiled=compiled)
        assert vectors.words == [first for first, _ in ordered]
        assert vectors[word] == pytest.approx([0.1, 0.2, 0.3])


def test_a_word_may_end_in_a_number_that_is_written_unlike_the_rows_own(read):
    text = "route 66 0.125 0.250\nox 0.500 0.750\nweb 2.0 0.125 0.250\nelk 0.500 0.750\nyak 1 2\n"
    assert read(text).words == ["route 66", "ox", "web 2.0", "elk", "yak"]


@pytest.mark.parametrize("spell", ["{:.4f}".format, "{:.6e}".format, "{:.5g}".format, str])
def test_a_file_cut_inside_its_last_number_is_refused(read, spell):
    matrix = np.random.default_rng(0).uniform(-1, 1, (20, 5)).astype(np.float32)
    matrix[-1, -1] = -0.98712343
    whole = "\n".join(" ".join([f"w{n}", *map(spell, row)]) for n, row in enumerate(matrix))
    assert read(whole)["w19"][-1] == pytest.approx(-0.9871, abs=1e-4)
    for kept in ("-0", "-0.", "-0.9"):
        with pytest.raises(WordlabError, match="line 20: is cut short inside its last number"):
            read(whole[: whole.rindex(" ") + 1 + len(kept)])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(
    ("start", "filler", "message"),
    [
        (b"999999999999 300\n", b"", "1 to 100,000,000"),
        (b"3 999999999999\n", b"", "1 to 65,536"),
        (b"100000000 65536\nox ", b"", "cut short"),
        (b"5 100\n", b"x", "damaged"),
        (b"ox 1 2\n", b"x", "a line of over"),
    ],
)
def test_a_huge_claim_is_refused_under_a_cap(tmp_path, start, filler, message):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    path = tmp_path / "v.gz"
    path.write_bytes(gzip.compress(start) + gzip.compress(filler * (1 << 22), 1) * 512)
    command = [sys.executable, "-m", "wordlab", "neighbours", path, "ox"]
    one_thread = {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves address space
    done = subprocess.run(command, preexec_fn=cap, env=one_thread, capture_output=True, text=True)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


letters = st.characters(exclude_categories=["Cs", "Cc"], exclude_characters=" \ufeff")
vocabularies = st.lists(st.text(letters, min_size=1, max_size=6), min_size=1, unique=True)
numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)


@st.composite
def vector_sets(draw):
    words = draw(vocabularies)
    return words, draw(arrays(np.float32, (len(words), draw(st.integers(2, 5))), elements=numbers))


@quick
@given(vector_sets(), st.sampled_from(["\n", "\r\n", " \n", "\r"]), st.booleans(), st.data())
def test_text_comes_back_whatever_the_chunks(read, vector_set, end, compiled, data):
    words, matrix = vector_set
    spell = data.draw(st.sampled_from([str, "{:.18e}".format, "{:.9G}".format]))
    lines = [" ".join([word, *map(spell, row)]) for word, row in zip(words, matrix, strict=True)]
    text = end.join([f"{len(words)} {matrix.shape[1]}", *lines, ""])
    vectors = read(text, compiled=compiled, chunk=data.draw(st.integers(200, 260)))
    assert vectors.words == words
    assert np.array_equal(vectors.matrix, matrix)


@quick
@given(vector_sets(), st.integers(60, 90))
def test_binary_comes_back_whatever_the_chunks(read, tmp_path_factory, vector_set, chunk):
    words, matrix = vector_set
    path = tmp_path_factory.getbasetemp() / "written.bin"
    write_word2vec(path, words, matrix)
    vectors = read(path.read_bytes(), chunk=chunk)
    assert vectors.words == words
    assert vectors.matrix.tobytes() == matrix.tobytes()


@quick
@given(st.lists(st.text("0123456789.-+eE \tx", max_size=6), min_size=2, max_size=2))
def test_the_compiled_parser_agrees_with_python_on_anything(read, fields):
    def outcome(compiled):
        try:
            return read(f"ox 1 2\nelk {' '.join(fields)}\n", compiled=compiled).matrix.tobytes()
        except WordlabError as error:
            return str(error)

    assert outcome(True) == outcome(False)


def test_the_compiled_parser_takes_plain_rows_itself(monkeypatch):
    found = rows.Rows("unused", 2, most=3)
    monkeypatch.delattr(rows, "_parse_line")
    assert rows._add_compiled(found, GLOVE.encode(), 1) == 3
    assert found.numbers == MATRIX.tobytes()


def test_a_matrix_without_words_is_refused(read):
    with pytest.raises(WordlabError, match="numbers but no words"):
        read("0.25\t-1.5\t2.0\n-1.2e-01\t0.5\t0.75\n")


@pytest.mark.parametrize("label", ["", "word"])
def test_the_header_of_pandas_is_no_word(read, label):
    vectors = read(f"{label}\t0\t1\t2\nox\t0.5\t1.5\t2.5\n")
    assert (vectors.words, vectors.matrix.tolist()) == (["ox"], [[0.5, 1.5, 2.5]])


def test_a_word_whose_numbers_count_up_is_no_header(read):
    assert read("a 0 1 2\nox 0.5 1.5 2.5\n").words == ["a", "ox"]


@pytest.mark.parametrize("content", [TEXT.encode(), binary()], ids=["text", "binary"])
def test_the_content_says_whether_a_file_is_compressed(read, content):
    assert read(content, "v.gz").words == read(gzip.compress(content), "v.bz2").words == WORDS


@pytest.mark.parametrize("form", ["word2vec text", "glove with <unk>", "word2vec.c binary"])
def test_a_limit_takes_the_first_rows(tmp_path, form):
    path = tmp_path / "v"
    path.write_bytes(SAME[form].encode() if isinstance(SAME[form], str) else SAME[form])
    for limit in (1, 2, 3, 9):
        vectors = read_vectors(path, limit)
        assert vectors.words == WORDS[:limit] and np.array_equal(vectors.matrix, MATRIX[:limit])


@pytest.mark.parametrize("header", [b"", b"900 2\n"])
def test_a_limit_stops_the_reading(tmp_path, monkeypatch, header):
    monkeypatch.setattr(reading, "CHUNK_BYTES", 200)
    path = tmp_path / "v"
    path.write_bytes(header + b"".join(b"w%d 1.5 2.5\n" % at for at in range(99)) + b"damage\n")
    assert read_vectors(path, 30).words == [f"w{at}" for at in range(30)]


@pytest.mark.parametrize(
    ("counts", "kept"), [([9, 5, 5], [9, 5]), ([3, 2, 1], None), ([9, 5], None)]
)
def test_gensims_counts_are_kept_unless_it_made_them_up(counts, kept):
    keyed = SimpleNamespace(
        index_to_key=["ox", "emu", "ox"], vectors=MATRIX, expandos={"count": np.array(counts)}
    )
    found = reading.as_vectors(keyed).counts
    assert (found if found is None else found.tolist()) == kept
