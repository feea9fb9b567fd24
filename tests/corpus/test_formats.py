import gzip
import io
import json
import tarfile
import zipfile
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.layouts import (
    SENTENCE,
    articles_of,
    as_cirrus,
    as_dump,
    as_extracted_docs,
    as_extracted_json,
    as_json_lines,
    as_lines,
    as_paragraphs,
    as_parquet,
    as_table,
    words_of,
    write,
)
from tests.corpus.stages import made_up_lines, seeded
from wordlab.corpus.find import downloading
from wordlab.corpus.find.sources import resolve
from wordlab.corpus.formats import chunks
from wordlab.errors import WordlabError

TEXTS = [line.replace(" ", '\n"R&D"; ', 1) for line in made_up_lines(40)]
WORDS = words_of(TEXTS)
RECORDS = {
    "a.csv": as_table,
    "a.tsv": lambda texts: as_table(texts, delimiter="\t"),
    "a.parquet": lambda texts: as_parquet(texts, row_group_size=3),
    "a.jsonl": as_json_lines,
    "cirrus.json": as_cirrus,
    "wiki_00": as_extracted_json,
    "wiki_01": as_extracted_docs,
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", RECORDS)
def test_every_format_gives_the_same_articles_with_its_suffix_or_none(name):
    content = write(name, RECORDS[name](TEXTS)).read_bytes()
    assert articles_of(name) == articles_of(write("export", content)) == WORDS
    for stored in (content, gzip.compress(content)):  # whatever the name says of compression
        assert articles_of(write(f"{name}.gz", stored)) == WORDS
    if name != "a.parquet":
        windows = b"\xef\xbb\xbf" + content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        assert articles_of(write(f"{name}.gz", gzip.compress(windows))) == WORDS


@pytest.mark.parametrize("name", RECORDS)
@seeded
@given(texts=st.lists(st.text('ab é,;"\t\r\n\\{<&', max_size=12), max_size=5))
def test_any_text_comes_back_and_an_empty_one_is_a_blank_line(name, texts):
    texts = [SENTENCE, *texts]
    assert articles_of(write(name, RECORDS[name](texts))) == words_of(texts)


def test_one_text_in_six_layouts_trains_the_same_bytes():
    import wordlab

    for number, text in enumerate(TEXTS):
        write(f"documents/{number // 9}/letter_{number}.txt", as_paragraphs([text], 30))
    layouts = [
        (write("lines.txt", as_lines(TEXTS)), {}),
        (write("wrapped.txt", as_paragraphs(TEXTS)), {"article": "paragraph"}),
        (Path("documents"), {"article": "file"}),
        *((write(name, RECORDS[name](TEXTS)), {}) for name in ("a.csv", "a.parquet", "a.jsonl")),
    ]
    models = set()
    for path, settings in layouts:
        wordlab.train(path, ratio=0.7, min_count=1, epochs=1, threads=1, **settings).save("v.bin")
        models.add(Path("v.bin").read_bytes())
    assert len(models) == 1


@seeded
@given(text=st.text("ab \t\n\n\r", max_size=40), chunk=st.integers(1, 9))
def test_paragraphs_and_files_do_not_depend_on_where_reads_end(monkeypatch, text, chunk):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk)
    paragraphs = [[]]
    for line in text.splitlines():
        paragraphs[-1] += line.split()
        paragraphs += [[]] * (not line.strip())
    assert articles_of(write("a.txt", text), article="paragraph") == [*filter(None, paragraphs)]
    assert articles_of("a.txt", article="file") == [text.split()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", as_table(TEXTS, ("year", "url", "body"))),
        ("a.tsv", "Speeches\n\n" + as_table(TEXTS, ("year", "url", "body"), delimiter="\t")),
        ("export", as_table(TEXTS, ("year", "url", "body"), delimiter="\t")),
        ("a.parquet", as_parquet(TEXTS, "body")),
        ("a.jsonl", as_json_lines(TEXTS, "body")),
    ],
    ids=range(5),
)
def test_another_column_is_listed_and_can_be_named(name, content):
    with pytest.raises(WordlabError, match=f"{name}.*no column 'text'.*, 'body'.*`text_column`"):
        resolve(write(name, content))
    assert articles_of(name, text_column="Body") == WORDS


@pytest.mark.parametrize(
    "kind", [pa.large_string(), pa.binary(), pa.dictionary(pa.int32(), pa.string())], ids=str
)
def test_parquet_text_may_have_any_string_type_and_nulls(kind):
    write("a.parquet", as_parquet(["é ox", None, "emu"], kind=kind, compression="zstd"))
    assert articles_of("a.parquet") == [["é", "ox"], [], ["emu"]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.parquet", as_parquet(TEXTS)[:-20], "cut short"),
        ("a.parquet", as_parquet([b"caf\xe9"], kind=pa.binary()), "UTF-?8"),
        ("a.parquet", as_parquet([1], kind=pa.int8()), "holds int8, not text"),
        ("a.parquet", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("wiki_00", as_extracted_docs(TEXTS)[:-30], "has no end"),
        ("wiki_00", as_extracted_docs(TEXTS[:1]) + "stray\n", "line 8: stands outside"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_an_error(name, content, cause):
    with pytest.raises(WordlabError, match=f"{name}.*{cause}"):
        articles_of(write(name, content))


def test_parquet_may_be_named_as_pandas_suggests():
    for name in ("a.parquet.gz", "a.parquet.gzip"):
        assert articles_of(write(name, as_parquet(TEXTS, compression="gzip"))) == WORDS


def packed(kind):
    archive = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(archive, "w") as file:
            file.writestr("text8", SENTENCE)
    else:
        with tarfile.open(fileobj=archive, mode="w:gz") as file:
            file.addfile(tarfile.TarInfo("a.txt"))
    return archive.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("text8.zip", packed("zip"), "zip archive.*unpack it"),
        ("text8", packed("zip"), "zip archive.*unpack it"),
        ("texts.tar.gz", packed("tar"), "tar archive.*unpack it"),
        ("texts.gz", packed("tar"), "tar archive.*unpack it"),
        ("a.docx", packed("zip"), "Word document.*plain text"),
        ("a.xlsx", packed("zip"), "spreadsheet.*CSV"),
        ("a.pdf", b"%PDF-1.7\n\xe2\xe3", "PDF.*pdftotext"),
        ("a.txt", b"%PDF-1.7\n\xe2\xe3", "PDF"),
        ("a.html", "<div>otter&nbsp;river</div>", "HTML"),
        ("a.txt", "\n<!DOCTYPE html>\n<html>", "HTML"),
        ("a.rtf", r"{\rtf1\ansi\pard otter}", "RTF"),
        ("a.txt", r"{\rtf1\ansi\pard otter}", "RTF"),
        ("a.json", json.dumps([{"text": "ox"}]), r"not JSON Lines.*jq -c '\.\[\]'"),
        ("a", json.dumps({"text": "ox"}, indent=2), "not JSON Lines"),
        ("a.txt", '<?xml version="1.0"?>\n<TEI>', "not a MediaWiki XML dump"),
        ("a.txt", f"2 9\nox{' 0.25' * 9}\nemu{' -1.5e-05' * 9}\n", "word vectors"),
        ("a", json.dumps(TEXTS), "not JSON Lines"),
    ],
    ids=range(17),
)
def test_another_format_is_refused_by_name_before_any_work(name, content, cause):
    with pytest.raises(WordlabError, match=f"{name}: is .*{cause}"):
        resolve(write(name, content))


@pytest.mark.parametrize(
    "text",
    [
        "{otter} and {heron}\nswim\n",
        '{"a": 1} is an object\nand this is not\n',
        "[1] otter\n[2] heron\n",
        "<s> otter </s>\n<unk> heron\n",
        "Text, at last\nand pictures, too\n",
        "text\nis the first line\n",
        "Pictures, text, and film\n" + f"{SENTENCE}\nThen, at last, home\n" * 4,
        f"1\t{SENTENCE}\n2\t{SENTENCE}\n",
        f"Dear John, hello\nWell, {SENTENCE}\n{SENTENCE}\n{SENTENCE}, yes, and no\n",
        "Well, " + f"{SENTENCE}\nThen, " * 9 + "home\n",
        "".join(f"{f'{SENTENCE} ' * 4}"[at : at + 140] + "\n" for at in range(60)),
    ],
    ids=range(11),
)
def test_text_that_resembles_a_format_is_text(text):
    assert articles_of(write("a.txt", text)) == words_of(text.splitlines())


@pytest.mark.parametrize("name", ["posts", "news.en", "a.txt"])
@pytest.mark.parametrize("line", [f"Well, {SENTENCE}\n", f"\t{SENTENCE}\n"], ids=["comma", "tab"])
def test_prose_with_a_comma_or_an_indent_on_each_line_is_text_under_any_name(name, line):
    for column in ("text", "body"):  # another file may have the column
        assert articles_of(write(name, line * 9), text_column=column) == [line.split()] * 9


def test_utf16_is_refused_whatever_an_article_is():
    with pytest.raises(WordlabError, match=r"a\.txt: is not UTF-8"):
        resolve(write("a.txt", SENTENCE.encode("utf-16-le")), {"article": "file"})


@pytest.mark.parametrize(
    ("name", "way_out"),
    [("a.csv", ".csv"), ("a.tsv", "suffix .tsv"), ("a.jsonl", ".jsonl"), ("wiki_01", "no suffix")],
)
def test_records_under_the_name_of_text_are_not_taken_for_words(name, way_out):
    content = RECORDS[name]([SENTENCE])
    with pytest.raises(WordlabError, match=f"a.txt: is named as text.*{way_out}, or set `article"):
        resolve(write("a.txt", content))
    assert articles_of("a.txt", article="line") == words_of(content.splitlines())


def test_an_address_with_no_suffix_is_read_by_its_content(monkeypatch):
    article = f"{SENTENCE} " * 5
    served = {
        "a": as_json_lines(TEXTS),
        "b": as_dump([f"{{{{stub}}}}[[{article}]]"]),
    }
    monkeypatch.setattr(downloading, "download", lambda url, path: write(path, served[url[-1]]))
    assert articles_of("http://127.0.0.1/a") == WORDS
    assert articles_of("http://127.0.0.1/b") == [article.split()]
    with pytest.raises(WordlabError, match="unpack it"):
        resolve("http://127.0.0.1/text8.zip")


@pytest.mark.parametrize(("kind", "ox"), [(pa.string(), "ox"), (pa.int32(), 7)], ids=str)
def test_a_cell_may_be_a_list_of_words_or_ids(kind, ox):
    write("a.parquet", as_parquet([[ox, None, ox], None, [], [ox]], kind=pa.list_(kind)))
    write("a.jsonl", as_json_lines([[ox, ox], None, [], [ox]]))
    expected = words_of([f"{ox} {ox}", "", "", f"{ox}"])
    assert articles_of("a.parquet") == articles_of("a.jsonl") == expected


def test_json_lines_are_counted_across_blocks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 100)
    good = as_json_lines(["ox", "a\0b", "emu"] * 10)
    assert articles_of(write("a.jsonl", good)) == [["ox"], ["a\0b"], ["emu"]] * 10
    with pytest.raises(WordlabError, match="line 31: is not JSON"):
        articles_of(write("a.jsonl", good + '{"text": "a"}, {"text": "b"}\n'))
