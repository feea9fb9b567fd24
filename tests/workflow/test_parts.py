import gzip
import os
import shutil

import pytest

from tests.corpus.layouts import as_table, write
from wordlab.corpus.find.file_list import FileList, file_list_parser
from wordlab.corpus.find.sources import resolve
from wordlab.workflow import parts
from wordlab.workflow.parts import PlannedCorpus


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dealt(value):
    return [[piece.path for piece in part.pieces] for part in PlannedCorpus(resolve(value)).parts]


def corpus_identity(corpus):
    return PlannedCorpus(corpus).identity


def test_a_small_corpus_is_one_job_and_a_large_one_is_dealt_in_order(monkeypatch):
    files = [write(f"my/{number}.txt") for number in range(249)]
    assert dealt("my") == [files]
    assert len(dealt("starter")) == 1
    assert [*map(len, dealt("course"))] == [1] * 9 + [2]
    monkeypatch.setattr(parts, "PART_BYTES", 1)
    assert [*map(len, dealt("my"))] == [4] * 62 + [1]
    assert [file for part in dealt("my") for file in part] == files


def test_a_download_changes_neither_the_parts_nor_the_identity():
    urls = ["http://127.0.0.1/a.txt", "http://127.0.0.1/b", "http://127.0.0.1/c.xml.bz2"]
    before = dealt(urls), corpus_identity(resolve(urls))
    for download in resolve(urls).downloads:
        write(download.path)
    assert (dealt(urls), corpus_identity(resolve(urls))) == before


def test_the_identity_follows_the_content_and_how_it_is_read():
    file = write("my/a.txt", "otter\n")
    before = corpus_identity(resolve("my"))
    os.utime(file, (0, 0))
    shutil.copytree("my", "copy", copy_function=shutil.copy)
    assert corpus_identity(resolve("my")) == corpus_identity(resolve("copy")) == before
    assert corpus_identity(resolve("my", {"text_column": "body"})) == before
    by_line = resolve("my", {"article": "line"})
    assert (corpus_identity(by_line), by_line.key) == (before, resolve("my").key)
    assert corpus_identity(resolve("my", {"article": "file"})) != before
    file.write_text("heron\n")
    os.utime(file, (0, 0))
    assert corpus_identity(resolve("my")) != before


@pytest.mark.parametrize("count", [2, 300])
def test_a_job_reads_what_the_corpus_holds(count):
    for number in range(count):
        write(f"-my/@{number} é.txt", f"ox {number}\nemu\n")
    write("-my/z.csv", as_table(["elk"], ("year", "url", "-the body")))
    corpus = resolve("-my", {"article": "file", "text_column": "-the body"})
    arguments = PlannedCorpus(corpus).arguments()
    assert len(arguments) < 9
    files = FileList.from_arguments(file_list_parser("").parse_args(arguments))
    expected = "".join(f"ox {number} emu \n" for number in range(count)) + "elk\n"
    assert b"".join(files.blocks()).decode() == expected


def test_a_dumps_parts_are_read_by_line_whatever_the_settings():
    corpus = resolve(["starter", write("book.txt", "elk\nyak\n")], {"article": "file"})
    text = PlannedCorpus(corpus)
    for piece in text.pieces[:-1]:
        write(piece.path, gzip.compress(b'{"ox": 1}\nemu\n'))
    blocks = FileList.from_arguments(file_list_parser("").parse_args(text.arguments())).blocks()
    assert b"".join(blocks) == b'{"ox": 1}\nemu\n' * 11 + b"elk yak \n"
