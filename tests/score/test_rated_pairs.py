import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab.errors import WordlabError
from wordlab.score import rated_pairs
from wordlab.score.exams import check_exams, read_set, read_sets
from wordlab.score.questions import Exam

PAIRS = [("tiger", "cat", 7.35), ("book", "exam_id", 7.46), ("null", "nan", 0.5), ("für", "貓", 10)]


def lines(template, header=None, point="."):
    rows = [
        template.format(n=n, a=a, b=b, r=str(rating).replace(".", point), tag="NV"[n // 9])
        for n, (a, b, rating) in enumerate(PAIRS)
    ]
    return "\n".join([header, *rows] if header else rows) + "\n"


SIMLEX_HEADER = (
    "word1 word2 POS SimLex999 conc(w1) conc(w2) concQ Assoc(USF) SimAssoc333 SD(SimLex)"
)
SAME = {
    "tabs": lines("{a}\t{b}\t{r}"),
    "spaces": lines("{a} {b} {r}"),
    "commas": lines("{a},{b},{r}"),
    "commas and spaces": lines("{a}, {b}, {r}"),
    "semicolons": lines("{a};{b};{r}", point=","),
    "decimal commas after tabs": lines("{a}\t{b}\t{r}", point=","),
    "decimal commas after spaces": lines("{a} {b} {r}", point=","),
    "decimal commas in quotes": lines('{a},{b},"{r}"', point=","),
    "a space and a tab": lines("{a} {b}\t{r}"),
    "lined up with tabs": lines("{a}\t{b}\t{r}").replace("cat\t", "cat\t\t"),
    "a header": lines("{a}\t{b}\t{r}", "Word 1\tWord 2\tHuman (mean)"),
    "a header in German": lines("{a};{b};{r}", "Wort A;Wort B;Ähnlichkeit", ","),
    "a header with spaces": lines("{a} {b} {r}", "Word 1 Word 2 Score"),
    "a scale in the header": lines("{a},{b},{r}", "left,right,rating (0-10)"),
    "a full-width point": lines("{a},{b},{r}", point="\N{FULLWIDTH FULL STOP}"),
    "a title": lines("{a},{b},{r}", "My pairs,,\n,,\nw1,w2,sim") + ",,\n",
    "a sep line": lines("{a};{b};{r}", "sep=;\nw1;w2;sim"),
    "comments": lines("{a}\t{b}\t{r}", "# from 2002\n#old\tpair\t3\n// more") + "# end\n",
    "an index": lines("{n},{a},{b},{r}", ",word1,word2,score"),
    "a last row with only its number": lines("{n},{a},{b},{r}", ",word1,word2,score") + "3,,,\n",
    "a title of three words": lines("{a}, {b}, {r}", "My own pairs"),
    "an index and no header": lines("{n}\t{a}\t{b}\t{r}"),
    "an index and spaces": lines("{n} {a} {b} {r}"),
    "an index and whole ratings": lines("{n}0 {a} {b} {r}", "id x y rating"),
    "pandas without names": lines("{n},{a},{b},{r}", ",0,1,2"),
    "R": lines('"{n}" "{a}" "{b}" {r}', '"x" "y" "z"'),
    "columns in reverse": lines("{r},{b},{a}", "score,word2,word1"),
    "the rating first": lines("{r}\t{a}\t{b}"),
    "a label first": lines("{tag}\t{a}\t{b}\t{r}"),
    "SimVerb": lines("{a}\t{b}\t{tag}\t{r}\tNONE"),
    "SimLex": lines("{a} {b} {tag} {r} 2.7 2.8 2 7.25 1 0.41", SIMLEX_HEADER).replace(" ", "\t"),
    "each rater": lines("{a},{b},{r},9,6,8", "Word 1,Word 2,Human (mean),1,2,3"),
    "notes on some rows": lines("{a},{b},{r},", "a,b,score,note").replace("7.46,", "7.46,unsure"),
    "Excel": "\ufeff" + lines('"{a}","{b}","{r}"', "a,b,c").replace("\n", "\r\n\r\n"),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")

    def read(content, name="my pairs.txt"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_set(folder / name)

    return read


@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_same_pairs(read, form):
    assert read(SAME[form]).pairs == PAIRS


def test_compressed(read):
    found = read(gzip.compress(SAME["tabs"].encode()), "Mine.tsv.gz")
    assert (found.name, found.pairs) == ("mine", PAIRS)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("1042 17 3.5\n17 99 -1\n", [("1042", "17", 3.5), ("17", "99", -1)]),
        ("0,1042,17,3\n1,17,99,1\n", [("1042", "17", 3), ("17", "99", 1)]),
        ("#love #hate 2\n", [("#love", "#hate", 2)]),
        ("New York\tbig city\t8\n", [("New York", "big city", 8)]),
        ("question,answer,7\nask,reply,6\n", [("question", "answer", 7), ("ask", "reply", 6)]),
    ],
)
def test_words_that_look_like_something_else(read, content, expected):
    assert read(content).pairs == expected


@pytest.mark.parametrize(
    "content", ["one 1 two 2\nsix 6 ten 10\n", "17 42 99 5\n8 3 4 1\n", ": halves\n1 0.5 3 1.5\n"]
)
def test_analogies_of_numbers_stay_analogies(read, content):
    assert isinstance(read(content), Exam)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SAME["tabs"] + "cat\tdog\tn/a\n", "line 5: expected two words and a number.*'n/a'"),
        (SAME["tabs"] + "cat\tdog\tnan\n", "line 5: expected two words and a number"),
        (SAME["commas"] + "cat,dog,\n", "line 5: expected two words and a number"),
        (SAME["commas"] + "cat,dog,7,5\n", "line 5: expected two words and a number"),
        ("cat,dog,\n" + SAME["commas"], "line 1: expected two words and a number"),
        ("cat,dog,#DIV/0!\n" + SAME["commas"], "line 1: expected two words and a number"),
        ("cat,dog,about 7.5\n" + SAME["commas"], "line 1: expected two words and a number"),
        ("w1,w2,sim\ncat,dog,high\n" + SAME["commas"], "line 2: expected two words and a number"),
        ("cat,dog,N/A\n" + SAME["commas"], "line 1: expected two words and a number"),
        ("ice cream cake 7\n" + SAME["spaces"], "line 1: expected two words and a number"),
        (SAME["spaces"] + "ice cream cake 7\n", "line 5: expected two words and a number"),
        (lines("{a},{b},{r},0.4", "a,b,x,y"), "cannot tell which of 'a', .* holds the rating"),
        (lines("p{n},{a},{b},{r}"), "cannot tell which of .* hold the two words"),
        ("cat dog\nox cow\n", "line 1: a question is four words.*two words and a number"),
        ("word1,word2,score\n", "line 1: a question is four words"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(WordlabError, match=rf"my pairs\.txt.*{message}"):
        read(content)


def test_too_many_pairs_are_refused(read, monkeypatch):
    monkeypatch.setattr(rated_pairs, "MAX_PAIRS", 3)
    with pytest.raises(WordlabError, match="over 3 pairs"):
        read(SAME["tabs"])


def test_sets_get_names_of_their_own(tmp_path):
    names = ["google.txt", "My Set.txt", "my-set.csv", "cloze.txt", "simlex999.txt"]
    for name in names:
        (tmp_path / name).write_text(SAME["tabs"] if name != "My Set.txt" else "a b c d\n", "utf-8")
    found = " ".join(one.name for one in read_sets([tmp_path / name for name in names]))
    assert found == "google_2 my_set my_set_2 cloze_2 simlex999_2 wordsim353 simlex999"


def test_the_check_before_a_run(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(SAME["commas"], "utf-8")
    for leading in (None, "google", "cloze", "mine", "simlex999"):
        check_exams([path], leading)
    with pytest.raises(
        WordlabError, match="no exam named 'mien'; choose one of google, cloze, mine"
    ):
        check_exams([path], "mien")
    path.write_text("Dear reader, this is prose.\n")
    with pytest.raises(WordlabError, match=r"mine\.csv, line 1"):
        check_exams([path], None)


letters = st.characters(categories=["L"])
words = st.builds(str.__add__, letters, st.text(letters | st.sampled_from("'-_0"), max_size=6))


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(st.tuples(words, words, st.integers(-999, 999).map(lambda n: n / 100)), min_size=1),
    st.sampled_from("\t;, "),
    st.sampled_from(".,"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
    st.booleans(),
)
def test_any_pairs_come_back(read, pairs, delimiter, point, end, header, index):
    rows = [["id", "first", "second", "value"]] if header else []
    rows += [[n, a, b, str(r).replace(".", point)] for n, (a, b, r) in enumerate(pairs)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=end)
    writer.writerows(row[not index :] for row in rows)
    assert read(text.getvalue()).pairs == pairs


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.lists(st.sampled_from([*'ab \t,;"\n\n#:', "1", "0", "2.5", "score", "word1"]), max_size=30)
)
def test_any_text_is_read_or_plainly_refused(read, pieces):
    try:
        found = read("".join(pieces))
    except WordlabError as error:
        assert "my pairs.txt" in str(error)
    else:
        assert found.questions if isinstance(found, Exam) else found.pairs


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("score,from,to\n7.5,100,207\n6,101,210\n1,102,213\n", ("100", "207", 7.5)),
        ("score,word1,word2,n\n9,a,b,20\n8,c,d,21\n7,e,f,20\n", ("a", "b", 9)),
        ("a b N 7\nc d N 6\ne f N 1\n", ("a", "b", 7)),
    ],
)
def test_whole_numbers_do_not_hide_the_rating(read, content, first):
    assert read(content).pairs[0] == first


@pytest.mark.parametrize(
    "content",
    [
        "word1,word2,score\na,b,7,5\nc,d,6,25\ne,f,0,5\n",
        "".join(f"tax,w{n},{'NV'[n % 2]},{n}.5\n" for n in range(8)),
    ],
)
def test_columns_that_are_in_doubt_are_not_guessed(read, content):
    with pytest.raises(WordlabError, match="cannot tell which"):
        read(content)
