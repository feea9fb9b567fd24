import gzip
import os
import random
import shutil
from pathlib import Path

import pytest

from tests.corpus.layouts import as_table, write
from tests.corpus.stages import made_up_lines
from wordlab.corpus.find.file_list import FileList, file_list_parser
from wordlab.corpus.find.sources import resolve
from wordlab.corpus.tokens import held_out
from wordlab.corpus.tokens.held_out import HeldOut, read_held_out
from wordlab.workflow import parts
from wordlab.workflow.parts import corpus_identity, deal_parts, file_arguments


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dealt(value):
    return [part.files for part in deal_parts(resolve(value), Path("work"))]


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
    arguments = file_arguments(corpus, corpus.parts, Path("work"))
    assert len(arguments) < 9
    files = FileList.from_arguments(file_list_parser("").parse_args(arguments))
    expected = "".join(f"ox {number} emu \n" for number in range(count)) + "elk\n"
    assert b"".join(files.blocks()).decode() == expected


def test_a_dumps_parts_are_read_by_line_whatever_the_settings():
    corpus = resolve(["starter", write("book.txt", "elk\nyak\n")], {"article": "file"})
    write(corpus.parts[0], gzip.compress(b'{"ox": 1}\nemu\n'))
    blocks = corpus.file_list([corpus.parts[0], corpus.parts[-1]]).blocks()
    assert b"".join(blocks) == b'{"ox": 1}\nemu\nelk yak \n'


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_ARTICLES", 20), ("MAX_BYTES", 3000), ("MAX_BYTES", 10**9)]
)
def test_held_out_articles_have_the_highest_draws_however_they_are_split(monkeypatch, limit, value):
    monkeypatch.setattr(held_out, limit, value)
    lines = [line.encode() if at % 7 else b" " for at, line in enumerate(made_up_lines(900))]
    chance = random.Random(42)
    drawn = sorted(((chance.random(), line) for line in lines), reverse=True)
    expected = []
    for draw, line in drawn:
        has_room = sum(len(kept) for _, kept in expected) < held_out.MAX_BYTES
        if draw >= 0.95 and line.strip() and has_room and len(expected) < held_out.MAX_ARTICLES:
            expected.append((draw, line))
    for size in (900, 250):
        paths = [Path(f"{size}-{start}") for start in range(0, 900, size)]
        for path, start in zip(paths, range(0, 900, size), strict=True):
            blocks, kept = [line + b"\n" for line in lines[start : start + size]], HeldOut()
            assert list(kept.watch(blocks, 42, start)) == blocks
            kept.write(path)
        assert read_held_out(paths) == expected != []
