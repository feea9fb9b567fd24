import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.layouts import SENTENCE, articles_of, as_table, words_of, write
from tests.corpus.stages import made_up_lines, seeded
from wordlab.corpus.formats import chunks, delimited
from wordlab.errors import WordlabError

TEXTS = [line.replace(" ", ',\r\n\r\n"so"; ', 1) for line in made_up_lines(50)]
TABLE = as_table(TEXTS)


@pytest.fixture(autouse=True, params=["in small batches", "whole"])
def in_an_empty_folder(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param == "in small batches":
        monkeypatch.setattr(chunks, "CHUNK_BYTES", 16)
        monkeypatch.setattr(delimited, "_BATCH_BYTES", 1)


AS_SAVED = {
    "semicolons": as_table(TEXTS, delimiter=";"),
    "tabs": as_table(TEXTS, delimiter="\t"),
    "bars": as_table(TEXTS, delimiter="|"),
    "bom": "\ufeff" + TABLE,
    "capital": as_table(TEXTS, ("Year", "URL", " Text ")),
    "all quoted": as_table(TEXTS, quoting=csv.QUOTE_ALL),
    "empty rows": TABLE.replace("\r\n18", "\r\n,,\r\n\r\n , ,\r\n18") + ",,\r\n",
    "title": "Speeches, 1790 to 1839\r\n\r\n" + TABLE,
    "padded title": 'Text,,\r\n"Saved, today",by me,\r\n,,\r\n' + TABLE,
    "title that is the name": "Text\r\n" + TABLE,
    "code fence": f"```csv\n{TABLE}```\n",
    "title with more commas": "By Adams, Bush, Clinton, Obama\r\n" + TABLE,
    "two headers": "When,Where,What\r\n" + TABLE,
    "sep line": "sep=;\r\n" + as_table(TEXTS, delimiter=";"),
    "index column": as_table(TEXTS, ("", "url", "text")),
    "joined files": as_table(TEXTS[:9]) + "\ufeff" + as_table(TEXTS[9:]),
    "trailing commas": TABLE.replace("\r\n18", ",\r\n18"),
    "spaces after commas": TABLE.replace(',"', ', "', 1),
    "carriage returns": TABLE.replace("\r\n", "\r"),
    "no last line end": TABLE.rstrip(),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_table_as_people_save_it(content):
    assert articles_of(write("a.csv", content)) == words_of(TEXTS)


@seeded
@given(
    texts=st.lists(st.text('ab ,;"\n', max_size=9), max_size=8),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_comes_back(texts, delimiter, quoting):
    write("a.csv", as_table(texts, delimiter=delimiter, quoting=quoting))
    assert articles_of("a.csv") == words_of(texts)


@pytest.mark.parametrize("delimiter", ",\t")
@seeded
@given(
    rows=st.lists(st.sampled_from(["a", "id", "text", *',,"" \n\n\r']), max_size=25).map("".join)
)
def test_both_parsers_read_any_rows_alike(monkeypatch, delimiter, rows):
    def outcome():
        try:
            return articles_of(write("a.csv", f"id,text\n1,ox\n{rows}".replace(",", delimiter)))
        except WordlabError as error:
            return str(error)

    def irregular(*_):
        raise delimited._Irregular

    with monkeypatch.context() as patch:
        patch.setattr(delimited, "_regular_rows", irregular)
        expected = outcome()
    assert outcome() == expected


def test_regular_rows_are_all_parsed_by_pyarrow(monkeypatch):
    monkeypatch.delattr(delimited, "_cells")
    for saved in ("semicolons", "empty rows", "joined files", "no last line end"):
        assert articles_of(write("a.csv", AS_SAVED[saved])) == words_of(TEXTS)


def test_quotes_are_text_in_tsv_that_was_written_without_quoting():
    texts = ['"I came.', 'I saw."', '"Yes," she said', 'a 5" disk', '"And then']
    rows = "".join(f"{at}\t{text}\n" for at, text in enumerate(texts))
    assert articles_of(write("a.tsv", f"id\ttext\n{rows}")) == words_of(texts)


def test_a_table_of_short_texts_is_known_without_its_suffix():
    texts = ["red wool scarf", "blue cap", "green rain boots"]
    assert articles_of(write("export", as_table(texts))) == words_of(texts)


def test_a_quote_inside_an_unquoted_cell_is_text():
    write("a.csv", 'id,text\n1,a 5" disk\n2,a 3" disk\n')
    assert articles_of("a.csv") == words_of(['a 5" disk', 'a 3" disk'])


@pytest.mark.parametrize(
    "top", ["Speeches\n\ntext\n", "My speeches\ntext\n", "Speeches\n,text\n0,"]
)
def test_a_single_column_may_have_a_title(top):
    assert articles_of(write("a.csv", f"{top}ox emu\n")) == [["ox", "emu"]]


def test_a_single_column_needs_no_quotes_for_its_commas():
    write("a.csv", 'text\nox, emu\n"elk,\nyak"\n\n""\n"Yes," she said\n')
    assert articles_of("a.csv") == words_of(["ox, emu", "elk, yak", "", '"Yes," she said'])


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "lines",
    [["1,2,3,4,5", "6,7,8,9,10"], ["milk,tea,", "tea,ham,milk", "ham,,"], ["a,b", "c", "d,e,f"]],
    ids=["walks", "padded baskets", "baskets"],
)
def test_a_table_with_no_header_must_be_asked_for(lines, delimiter):
    write("a.csv", "\n".join(lines).replace(",", delimiter))
    with pytest.raises(WordlabError, match=r'a.csv: has no column.* to "\*" if there is no header'):
        articles_of("a.csv")
    expected = words_of(line.replace(",", " ") for line in lines)
    assert articles_of("a.csv", text_column="*") == expected


@pytest.mark.parametrize("column", ["text", "comment"])
def test_a_survey_is_not_taken_for_walks(column):
    write("a.csv", "Q1,Q2,Q3,Q4,Q5\n" + f"female,agree,agree,no,{SENTENCE}\n" * 9)
    with pytest.raises(WordlabError, match="its columns are 'Q1', 'Q2', 'Q3', 'Q4', 'Q5'"):
        articles_of("a.csv", text_column=column)


@pytest.mark.parametrize(
    "content",
    [
        '"year"\t"text"\n"1"\t1790\t"ox \\"emu\\""\n"2"\t1791\tNA\n"3"\tNA\t"NA elk"\n',
        'year\ttext\n1\t1790\tox "emu"\n2\t1791\tNA\n3\tNA\tNA elk\n',
        '"","year","text"\n"1",1790,"ox ""emu"""\n"2",1791,NA\n"3",NA,"NA elk"\n',
    ],
    ids=["write.table", "without quotes", "write.csv"],
)
def test_a_table_as_r_writes_it(content):
    assert articles_of(write("a.csv", content)) == [["ox", '"emu"'], [], ["NA", "elk"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('id,text\n1,ox\n2,"emu\n3,elk\n4,"yak"\n', "line 3: this row cannot be read"),
        ('id,text\n1,"ox\nelk"\n2,"emu', "line 4: this row cannot be read"),
        ("id,text\n" + "1,ox\n" * 20 + "2,emu, elk\n", "line 22: .*3 cells.*header has 2"),
        ("id,text\n1,ox\nand emu\n2,elk\n", "line 3: .*1 cell"),
        ("id,text\n1,café\n".encode("cp1252"), "line 2: is not UTF-8"),
        ("id,text\n1,ox\n".encode("utf-16"), "is not UTF-8"),
        ("text,id,text\nox,1,emu\n", "columns 1 and 3 are both named"),
        (
            "file,kind\na.txt,text\nb.png,image\n",
            "no column 'text'; its columns are 'file', 'kind'",
        ),
        (
            f"id,body\n1,{SENTENCE}, yes\n2,{SENTENCE}\n3,{SENTENCE}, a, b\n4,ox\n",
            "are 'id', 'body'",
        ),
        (f'Books\nid,body\n1,"{SENTENCE * 1100}"\n', "are 'id', 'body'"),
        (f"body\n{SENTENCE}, yes\n{SENTENCE}\n", "its columns are 'body'"),
        ("id,kind\n1,image\n\n2,text\n3,sound\n", "its columns are 'id', 'kind'"),
        (f"3,{SENTENCE}\n4,{SENTENCE}\n", "if there is no header row"),
    ],
    ids=range(13),
)
def test_a_doubtful_table_is_an_error(content, cause):
    with pytest.raises(WordlabError, match=f"a.csv.*{cause}"):
        articles_of(write("a.csv", content))


@pytest.mark.parametrize(
    "content", [AS_SAVED["title"], as_table(TEXTS, ("2019", "Where is it?", "text"))], ids=range(2)
)
def test_a_table_with_the_column_is_known_under_any_name(content):
    assert articles_of(write("export", content)) == words_of(TEXTS)
