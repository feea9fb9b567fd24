import datetime
import io
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.corpus.layouts import write
from wordlab.corpus.documents import Document, documents
from wordlab.corpus.find.sources import resolve
from wordlab.errors import WordlabError


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parquet(years):
    pq.write_table(
        pa.table({"Year": years, "text": ["Ox,\nemu.", None, "Élan"]}), file := io.BytesIO()
    )
    return file.getvalue()


TABLES = {
    "a.csv": 'Title\n\nYear,text\n 1790 ,"Ox,\nemu."\n,\n1791,\nYear,text\nNA,Élan\n',
    "a.tsv": 'Year\ttext\n1790\t"Ox,\nemu."\n1791\tNA\n\tÉlan\n',
    "a.jsonl": '{"Year": 1790.0, "text": "Ox,\\nemu."}\n{"Year": 1791, "text": null}\n\n'
    '{"text": "Élan"}\n',
    "a.parquet": parquet([1790, 1791, float("nan")]),
}


@pytest.mark.parametrize("name", TABLES)
def test_each_text_comes_with_its_row_and_its_group(name):
    corpus = resolve(path := write(name, TABLES[name]))
    assert list(documents(corpus, "year")) == [
        Document("Ox, emu.", path, "row 1", "1790"),
        Document("", path, "row 2", "1791"),
        Document("Élan", path, "row 3", None),
    ]
    with pytest.raises(WordlabError, match=f"{name}.*no column 'party'; its columns are 'Year'"):
        next(documents(corpus, "party"))


def test_a_date_is_a_group():
    write("a.parquet", parquet([datetime.date(1790, 1, 8)] * 3))
    assert next(documents(resolve("a.parquet"), "year")).group == "1790-01-08"


@pytest.mark.parametrize(
    ("article", "text", "place"),
    [(None, "emu", "line 4"), ("paragraph", "elk emu", "paragraph 2"), ("file", "Ox  elk emu", "")],
)
def test_plain_text_is_grouped_by_its_file_or_folder(article, text, place):
    write("my/1790/a.txt", "Ox\n\nelk\nemu")
    corpus = resolve("my", {"article": article})
    for by, group in [("file", "my/1790/a.txt"), ("folder", "my/1790"), (None, None)]:
        assert [*documents(corpus, by)][-1][:4] == (text, Path("my/1790/a.txt"), place, group)
    with pytest.raises(WordlabError, match=r"a\.txt: has no named columns"):
        next(documents(corpus, "year"))
