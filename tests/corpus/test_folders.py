import gzip
from pathlib import Path

import pytest

from tests.corpus.layouts import (
    SENTENCE,
    articles_of,
    as_dump,
    as_extracted_docs,
    as_json_lines,
    as_parquet,
    as_table,
    paths_of,
    words_of,
    write,
)
from wordlab.corpus.find import folders, gaps, survey
from wordlab.corpus.find.description import describe, labels
from wordlab.corpus.find.sources import resolve
from wordlab.errors import WordlabError
from wordlab.files.owned import STATE_FOLDER

LONG = f"{SENTENCE} " * 30


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def documents(*names):
    return [write(name, f"{name} {SENTENCE}\n") for name in names]


def test_a_folder_means_every_supported_file_at_any_depth():
    write("my/README.txt")
    write("my/a.csv", as_table(["one"]))
    write("my/AA/wiki_00", as_extracted_docs(["two"]))
    for number, text in enumerate(["three", "four"]):
        write(
            f"my/c4-train.0000{number}-of-00002.json.gz",
            gzip.compress(as_json_lines([text]).encode()),
        )
    write("my/d.parquet", as_parquet(["five"]))
    write("my/train/a.txt", "six")
    write("my/train/b/49960", "seven")
    assert articles_of("my") == words_of(["two", "one", "three", "four", "five", "six", "seven"])
    assert resolve("my").left_out == {Path("my/README.txt"): "no document, by its name"}


def test_what_lies_beside_the_documents_is_left_out_and_named():
    texts = documents("my/data/speeches/1790.txt", "my/data/speeches/1791.txt")
    write("my/data/metadata.csv", as_table([SENTENCE]))
    write("my/data/presidents.csv", "id,name\n" + "adams,John Adams\n" * 99)
    write("my/data/info.json", '{\n "years": 2\n}')
    write("my/data/pdf/1790.pdf", b"%PDF-1.4" * 999)
    write("my/data/backup/old/1790.txt", texts[0].read_bytes())
    write("my/glove.txt", f"ox{' 0.25' * 9}\nemu{' 0.5' * 9}\n")
    write("my/model", b"\x80\x04ox\0")
    documents(
        "my/__init__.py",
        "my/LICENSE",
        "my/_SUCCESS",
        "my/notes.rst",
        "my/mine.txt",
        "my/exam/a.txt",
    )
    documents(
        f"my/results/{STATE_FOLDER}/a.txt",
        "my/results/a.txt",
        "my/.git/a.txt",
        "my/__MACOSX/a.txt",
        "my/._a.txt",
    )
    Path("my/data/loop").symlink_to("..")
    corpus = resolve("my", others=["my/mine.txt", "my/exam"])
    assert paths_of(corpus) == texts
    first, *others = describe(corpus)
    assert first == "Corpus my: 2 text files (each line an article), 1 kB."
    assert "Left out (no column 'text'): my/data/presidents.csv." in others
    assert len(corpus.left_out) == 13
    assert all(str(path) in "".join(others) for path in corpus.left_out)


@pytest.mark.parametrize(
    "files",
    [
        {"news.en": SENTENCE},
        {"enwiki-latest-pages-articles.xml": as_dump([LONG])},
    ],
    ids=range(2),
)
def test_other_text_is_read_if_there_is_nothing_else(files):
    documents("my/README.md", "my/a.wav", "my/enwiki-latest-pages-articles-multistream-index.txt")
    paths = [write(f"my/{name}", content) for name, content in files.items()]
    assert [file.path for file in resolve("my").files] == paths


def test_a_dump_is_read_and_its_checksums_are_not():
    dump = write("my/enwiki-20261101-pages-articles.xml", as_dump([LONG]))
    for name in ("md5", "sha1"):
        write(f"my/enwiki-20261101-{name}sums.txt", f"{name * 10}  {dump.name}\n")
    assert [file.path for file in resolve("my").files] == [dump]


def test_papers_are_not_left_out_for_the_one_that_was_converted():
    papers = [write(f"my/2301.{at:05}.pdf", b"%PDF-1.7") for at in range(1, 30)]
    write("my/2301.00001.txt", LONG)
    with pytest.raises(WordlabError, match=r"much of the text.*PDF"):
        resolve("my")
    documents(*(paper.with_suffix(".txt") for paper in papers))
    assert len(resolve("my").files) == 29


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.pdf": LONG, "b.pdf": LONG}, "much of the text.*PDF"),
        ({"texts.zip": LONG}, "much of the text.*unpack it"),
        ({"a.rst": LONG}, "much of the text.*a.rst would be left out"),
        ({"a.csv": as_table([LONG], ("year", "url", "body"))}, "'body'.*`text_column`"),
        ({"a.txt": SENTENCE.encode("utf-16")}, "a.txt: is not UTF-8"),
        ({"a.txt": "café au lait".encode("cp1252")}, "a.txt, line 1: is not UTF-8"),
        ({"a.txt": "<html>Not found"}, "a.txt: is an HTML web page"),
        ({"a.csv": "milk,tea\nham,egg\n" * 999}, "much of the text.*if there is no header"),
    ],
    ids=range(8),
)
def test_a_stray_note_does_not_stand_in_for_the_corpus(files, cause):
    documents("my/notes.txt")
    for name, content in files.items():
        write(f"my/{name}", content)
    with pytest.raises(WordlabError, match=cause):
        resolve("my")


def test_a_table_alone_or_in_a_series_must_have_the_column():
    write("my/tags_2.csv", as_table(["ox"], ("year", "url", "body")))
    for _ in range(2):
        with pytest.raises(WordlabError, match=r"tags_2.csv: has no column 'text'.*'body'"):
            resolve("my")
        write("my/tags_1.csv", as_table([LONG]))


def test_data_is_the_corpus_unless_it_holds_no_text():
    documents("data/README.txt", "data/downloads/text8", "data/questions-words.csv")
    assert resolve(None).starter
    pdf = write("data/a.pdf")
    with pytest.raises(WordlabError, match="PDF"):
        resolve(None)
    pdf.unlink()
    shard = write("data/a.json.gz", gzip.compress(as_json_lines(["ox"]).encode()))
    assert paths_of(resolve(None)) == [shard]


def test_a_second_corpus_may_lie_below_the_courses_parts():
    parts = documents("data/wiki_texts_part_0.txt", "data/wiki_texts_part_1.txt")
    documents("data/news/a.txt")
    assert paths_of(resolve(None)) == parts and resolve(None).is_course
    assert not resolve("data/news").is_course and resolve("course").is_course


@pytest.mark.parametrize("value", ["my", "my/*"])
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([f"x-0000{n}-of-00008" for n in range(3)], "shards 3, 4, 5 and 2 more are missing"),
        (["a-00001-of-00002-9e37.txt"], "shard 0 is missing beside my/a-00001"),
        ([f"x-0000{n}-of-00006.txt" for n in (0, 1, 4, 5)], "shards 2, 3 are missing"),
        ([f"wiki_texts_part_{n}.txt" for n in (2, 3, 4)], "parts 0, 1 are missing"),
        (["part_1.txt", "part_2.txt.gz.crdownload"], "crdownload is an unfinished download"),
    ],
    ids=range(5),
)
def test_a_missing_part_is_an_error(value, names, cause):
    for name in names:
        write(f"my/{name}")
    with pytest.raises(WordlabError, match=cause):
        resolve(value)


@pytest.mark.parametrize("value", ["my", "my/**/*.txt"])
@pytest.mark.parametrize("name", ["part_1 (1).txt", "part_1 - Copy.txt", "old/part_1.txt"])
def test_a_file_with_equal_bytes_is_left_out_as_a_copy(value, name):
    original, copy = write("my/part_1.txt"), write(f"my/{name}")
    corpus = resolve(value)
    assert (paths_of(corpus), corpus.left_out) == ([original], {copy: "a copy of another file"})


def test_files_that_only_begin_alike_and_equal_numbered_answers_are_all_read():
    for year in (2019, 2020):
        write(f"my/{year}/report.txt", f"{LONG * 40}{year}")
        write(f"my/answer_{year}.txt", "No comment")
    assert len(resolve("my").files) == 4


def test_the_real_course_must_have_its_last_parts(monkeypatch):
    monkeypatch.setattr(gaps, "_LEAST_COURSE_PART_BYTES", 10)
    documents(*(f"my/wiki_texts_part_{number}.txt" for number in range(9)))
    with pytest.raises(WordlabError, match="parts 9, 10 are missing"):
        resolve("my")


@pytest.mark.parametrize(
    "names",
    [
        [f"letter_{number}.txt" for number in range(1, 250) if number != 18],
        ["x-00001-of-00002.txt", "x-00002-of-00002.txt"],
        ["chapter-2-of-10.txt", "news_2019.txt", "news_2021.txt"],
        ["letter.txt", "letter (1).txt", "letter 2.txt"],
        ["14_CFR_Part_61.txt", "14_CFR_Part_91.txt"],
        ["a.txt", "work/records/b.txt", "2020/work/records/c.txt", "2020/d.txt"],
        ["a.txt", "b.txt", *(f"{name}.md" for name in "cdefg")],
    ],
    ids=range(7),
)
def test_ordinary_documents_are_all_read(names):
    files = documents(*(f"my/{name}" for name in names))
    assert sorted(paths_of(resolve("my"))) == sorted(files)


def test_a_file_that_was_not_surveyed_is_checked_when_it_is_read(monkeypatch):
    monkeypatch.setattr(survey, "FILES_OPENED", 1)
    write("my/1.txt", "ox")
    write("my/2.txt", "%PDF-1.7")
    corpus = resolve("my")
    with pytest.raises(WordlabError, match=r"2\.txt: is a PDF"):
        list(corpus.blocks())


def test_too_many_files_are_refused(monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 2)
    documents("my/a.txt", "my/b.txt")
    assert resolve("my")
    documents("my/c.txt")
    with pytest.raises(WordlabError, match="over 2 files"):
        resolve("my")


def test_two_corpora_never_share_a_label():
    documents("big/train.txt", "small/train.txt", "test.txt", "a.txt", "b.txt")
    corpora = [
        *map(
            resolve, ["big/train.txt", "small/train.txt", ["a.txt", "b.txt"], ["a.txt", "test.txt"]]
        ),
        *map(resolve, ["http://127.0.0.1/2019/a", "http://127.0.0.1/2020/a", "starter", "b.txt"]),
        resolve("b.txt", {"article": "file"}),
    ]
    assert list(labels(corpora).values()) == [
        *("big/train.txt", "small/train.txt", "a.txt + b.txt", "a.txt + test.txt"),
        *("2019/a", "2020/a", "starter", "b.txt (by line)", "b.txt (by file)"),
    ]


def test_a_file_is_read_once_however_many_links_it_has():
    blob = write("my/blobs/a1b2", as_parquet(["ox"]))
    documents("my/blobs/c3d4", "my/refs/main")
    for name in ("my/snapshots/1/train.parquet", "my/snapshots/2/all.parquet"):
        Path(name).parent.mkdir(parents=True)
        Path(name).symlink_to(blob.resolve())
    assert articles_of("my") == [["ox"]]


def test_a_glob_names_the_folders_that_it_does_not_enter():
    documents("my/README_of_the_corpus.txt", "my/train/a.txt")
    with pytest.raises(WordlabError, match="matches folders, such as my/train"):
        resolve("my/*")
    documents("my/b.txt")
    assert list(resolve("my/*").left_out) == [Path("my/train")]
