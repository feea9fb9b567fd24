import gzip
from pathlib import Path

import pytest

from tests.corpus.layouts import paths_of
from tests.corpus.stages import sample_of
from tests.oracle import needs_gensim
from wordlab.corpus.find.origins import Download, gensim_download
from wordlab.corpus.find.sources import resolve
from wordlab.corpus.formats import DUMP
from wordlab.errors import WordlabError

PACKED = gzip.compress(b"otter river\n")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def touch(*names):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(PACKED if path.suffix == ".gz" else b"otter river\n")
    return list(map(Path, names))


def course_parts(folder, numbers=range(11)):
    return touch(*(f"{folder}/wiki_texts_part_{number}.txt.gz" for number in numbers))


@pytest.mark.parametrize("value", ["parts", "parts/", "./parts", "parts/wiki*", "**/*.txt.gz"])
def test_a_folder_or_glob_gives_its_parts_in_natural_order(value):
    parts = course_parts("parts")
    touch("parts/README.md", "parts/.DS_Store", "parts/._wiki_texts_part_0.txt.gz")
    touch("parts/wiki_texts_part_3.txt.gz.part")
    corpus = resolve(value)
    assert (paths_of(corpus), corpus.size, corpus.starter) == (parts, 11 * len(PACKED), False)


@pytest.mark.parametrize("value", ["parts", "parts/*.gz"])
def test_a_missing_part_is_named(value):
    course_parts("parts", [0, 1, 2, 3, 4, 5, 6, 8, 9, 10])
    with pytest.raises(WordlabError, match=r"part 7 is missing beside parts/wiki"):
        resolve(value)


def test_numbers_may_skip_where_that_is_meant():
    parts = course_parts("parts", [0, 2])
    assert (
        paths_of(resolve(list(map(str, parts))))
        == paths_of(resolve("parts/*_[02].txt.gz"))
        == parts
    )
    others = touch("texts/1.txt", "texts/84.txt")
    assert paths_of(resolve("texts")) == others


def test_a_part_beside_its_unpacked_copy_is_an_error():
    touch("parts/part_0.txt.gz", "parts/part_0.txt")
    with pytest.raises(WordlabError, match="read twice"):
        resolve("parts")


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("absent", "absent does not exist"),
        ("my/*.txt", "matches no file"),
        ("my", "holds no text, only my/README.md"),
        ([], "is empty"),
        ("", "is empty"),
        ("s3://bucket/a.txt", "only http and https"),
    ],
)
def test_a_configured_corpus_that_is_missing_is_an_error(value, cause):
    touch("my/README.md")
    with pytest.raises(WordlabError, match=cause):
        resolve(value)


def test_paths_may_hold_spaces_brackets_and_any_letters():
    files = touch("mes données [語料]/première partie.txt")
    corpus = resolve("mes données [語料]")
    assert (paths_of(corpus), corpus.label) == (files, "mes données [語料]")
    assert corpus.key.replace("-", "").isalnum() and corpus.key.isascii()
    assert sample_of(paths_of(corpus)).words == ["otter", "river"]


def test_no_corpus_means_the_parts_in_data_or_else_the_starter():
    touch("data/downloads/text8.gz")
    starter = resolve(None)
    assert starter.starter and paths_of(starter)[0].is_file()
    parts = course_parts("data")
    assert paths_of(resolve(None)) == parts and not resolve(None).starter


def test_the_key_follows_the_place_and_the_reading_that_applies(tmp_path):
    touch("a/text/part.txt")
    touch("b/text/part.txt")
    before = resolve("a/text")
    assert before.key == resolve(str(tmp_path / "a/text")).key != resolve("b/text").key
    assert before.key == resolve("b/../a/text", {"text_column": "body"}).key
    assert before.key != resolve("a/text", {"article": "file"}).key
    assert resolve("starter", {"article": "file"}).key == "starter"


def test_a_list_keeps_its_order():
    files = touch("my/A.TXT", "my/b.txt.gz")
    [other] = touch("notes.md")
    assert paths_of(resolve(["notes.md", Path("my")])) == [other, *files]


@needs_gensim
def test_a_file_may_have_the_name_of_a_known_corpus():
    files = touch("text8")
    assert paths_of(resolve("./text8")) == paths_of(resolve(Path("text8"))) == files
    assert resolve("./text8").key != resolve("text8").key


def test_a_url_to_a_dump_is_downloaded_then_cleaned():
    url = "https://example.org/wiki-pages-articles1.xml-p1p41242.bz2?mirror=1"
    before = resolve(url)
    [download], [file] = before.downloads, before.files
    assert (download.source, file.path, file.format) == (url, download.path, DUMP)
    assert before.size is None
    touch(download.path)
    assert resolve(url).size == len(b"otter river\n")


def test_the_course_downloads_only_the_parts_that_are_not_in_data():
    by_hand = course_parts("data", range(1, 11))
    corpus = resolve("course")
    [download] = corpus.downloads
    assert download.source == "drive:1jiu9E1NalT2Y8EIuWNa1xf2Tw1f1XuGd"
    assert paths_of(corpus) == [download.path, *by_hand]


@needs_gensim
def test_names_in_gensim_data_are_told_from_paths():
    assert resolve("text8").downloads[0].source == "gensim:text8"
    name = "glove-wiki-gigaword-100"
    assert gensim_download(name) == Download(f"gensim:{name}", Path(f"data/downloads/{name}.gz"))
    touch("my-own-vectors")
    assert not any(map(gensim_download, ["my-own-vectors", "vectors.bin", "a/glove-wiki-100"]))
