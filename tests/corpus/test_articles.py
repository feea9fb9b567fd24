import bz2
import gzip
import json
import lzma
import tracemalloc
from compression import zstd

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.stages import contents, decoded, made_up_lines, sample_of, seeded, write_parts
from wordlab.corpus.formats import articles, chunks
from wordlab.corpus.formats.articles import article_blocks, count_lines
from wordlab.errors import WordlabError

LINES = made_up_lines()
TEXT = "".join(f"{line}\n" for line in LINES)


PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".zst": zstd.compress}


def read(part):
    return b"".join(article_blocks(part))


@pytest.fixture(scope="module", params=["english", "whitespace"])
def same_as_clean(request, tmp_path_factory):
    def result(parts):
        return contents(sample_of(parts, ratio=0.5, tokens=request.param))

    clean = result(write_parts(tmp_path_factory.mktemp("clean"), TEXT))
    return lambda parts: result(parts) == clean


@pytest.mark.parametrize("suffix", PACKERS)
def test_compression_changes_nothing(tmp_path, same_as_clean, suffix):
    packed = PACKERS[suffix](TEXT.encode())
    assert same_as_clean(write_parts(tmp_path, packed, suffix=f".txt{suffix}"))


def test_parts_with_no_final_line_end_equal_one_file(tmp_path, same_as_clean):
    texts = ["\n".join(lines) for lines in (LINES[:1], LINES[1:70], [], LINES[70:])]
    assert same_as_clean(write_parts(tmp_path, *texts))


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\n\ufeff", 50),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "  ").replace("\n", " \n"),
        TEXT.replace(" ", "\xa0"),
    ],
    ids=["crlf", "cr", "bom", "joined boms", "tabs", "doubled spaces", "no-break spaces"],
)
def test_line_ends_and_spacing_change_no_model(tmp_path, text):
    for rule in ("english", "whitespace"):
        parts = write_parts(tmp_path, TEXT, text)
        clean, other = (contents(sample_of([part], ratio=0.5, tokens=rule)) for part in parts)
        assert clean[:3] == other[:3]


@pytest.mark.parametrize("suffix", PACKERS)
def test_every_member_of_a_joined_file_is_read(tmp_path, same_as_clean, suffix):
    joined = PACKERS[suffix](TEXT.encode()[:999]) + PACKERS[suffix](TEXT.encode()[999:])
    assert same_as_clean(write_parts(tmp_path, joined, suffix=f".txt{suffix}"))


def test_json_lines_equal_text(tmp_path, same_as_clean):
    records = [json.dumps({"id": 1, "text": line.replace(" ", "\r\n", 1)}) for line in LINES]
    export = ("\ufeff" + "\r\n\r\n".join(records)).encode()
    assert same_as_clean(write_parts(tmp_path, gzip.compress(export), suffix=".jsonl.gz"))


def test_json_lines_may_hold_null_and_half_a_character(tmp_path):
    [part] = write_parts(tmp_path, '{"text": null}\n{"text": "ox\\ud83d emu"}', suffix=".jsonl")
    assert read(part) == b"\nox? emu\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"body": "ox"}', "no column 'text'"),
        (b'{"text": {"0": "ox"}}', "not a string"),
        (b'"ox"', '"text"'),
        (b'{"text": "ox', "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"text": "caf\xe9"}', "save it as UTF-8"),
    ],
    ids=range(6),
)
def test_a_bad_record_is_named_by_its_line(tmp_path, line, cause):
    [part] = write_parts(tmp_path, b'{"text": "ox"}\n\n' + line, suffix=".jsonl")
    with pytest.raises(WordlabError, match=f"part_0.jsonl, line 3: .*{cause}"):
        read(part)


def test_an_endless_record_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "MAX_RECORD_BYTES", 1 << 20)
    with pytest.raises(WordlabError, match="record that is over the limit of 1 MiB"):
        read(*write_parts(tmp_path, '{"text": "' + "ox " * 500_000, suffix=".jsonl"))


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda packed: packed[:-6], "cut short"),
        (lambda packed: packed[:20] + bytes(40) + packed[60:], "damaged"),
        (lambda packed: b"", "0 bytes"),
        (lambda packed: b"<!DOCTYPE html><html>Quota exceeded</html>", "web page"),
    ],
    ids=["cut", "overwritten", "empty", "web page"],
)
def test_a_damaged_part_is_an_error_and_leaves_nothing(tmp_path, suffix, damage, cause):
    parts = write_parts(tmp_path, damage(PACKERS[suffix](TEXT.encode())), suffix=f".txt{suffix}")
    for stage in (lambda: read(parts[0]), lambda: sample_of(parts)):
        with pytest.raises(WordlabError, match=f"part_0.txt{suffix}: .*{cause}"):
            stage()
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == parts


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
def test_other_encodings_are_refused(tmp_path, encoding):
    with pytest.raises(WordlabError, match=r"part_0.txt.*save it as UTF-8"):
        sample_of(write_parts(tmp_path, TEXT.encode(encoding)))


def test_a_stray_byte_is_found_even_outside_the_sample(tmp_path):
    parts = write_parts(tmp_path, b"otter river\r\n" * 50_000 + b"caf\xe9")
    with pytest.raises(WordlabError, match="line 50001: is not UTF-8"):
        sample_of(parts, ratio=0.001)


def test_a_long_article_is_encoded_whole(tmp_path):
    words = ["filler"] * 10_000 + ["otter", "river"] * 50
    assert decoded(sample_of(write_parts(tmp_path, " ".join(words)))) == [words]


def test_a_line_of_100_mb_is_sampled_in_bounded_memory(tmp_path):
    member = gzip.compress((b"x" * 93 + b" otter ") * 10_000)
    parts = write_parts(tmp_path, member * 100, suffix=".txt.gz")
    tracemalloc.start()
    try:
        sample = sample_of(parts, ratio=0.2, tokens="whitespace")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert sample.statistics["tokens"] == pytest.approx(0.2 * 2_000_000, rel=0.1)
    assert peak < 40e6


def test_the_limit_on_a_word_is_exact(tmp_path):
    longest = "x" * articles.MAX_WORD_BYTES
    allowed, refused = write_parts(tmp_path, f"ox\nemu {longest} elk", f"ox\nemu {longest}x elk")
    assert longest in sample_of([allowed], tokens="whitespace").words
    with pytest.raises(WordlabError, match=r"part_1.txt: .*'xxxx.*limit of 1,000,000 bytes"):
        read(refused)


@seeded
@given(text=st.text("ab é \t\r\n\u2028", max_size=120), chunk=st.integers(1, 12))
def test_articles_do_not_depend_on_where_reads_end(tmp_path, monkeypatch, text, chunk):
    monkeypatch.setattr(articles, "CHUNK_BYTES", chunk)
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk)
    monkeypatch.setattr(articles, "MAX_ARTICLE_BYTES", 15)
    monkeypatch.setattr(articles, "WORDS_IN_A_PIECE", 2)
    expected = []
    for line in text.encode().splitlines():
        words = line.split()
        pieces = [b" ".join(words[at : at + 2]) for at in range(0, len(words), 2)]
        expected += pieces if len(line) > 15 else [line]
    [part] = write_parts(tmp_path, text)
    assert read(part) == b"".join(line + b"\n" for line in expected)
    assert count_lines(article_blocks(part)) == len(expected)
    assert all(block.endswith(b"\n") for block in article_blocks(part))
