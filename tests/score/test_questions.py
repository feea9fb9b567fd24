import gzip
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab.errors import WordlabError
from wordlab.score import questions
from wordlab.score.exams import read_set
from wordlab.score.questions import Question, google_exam, read_exam
from wordlab.vocabulary.folding import fold

GOOGLE = ": family\nboy girl king queen\nhe she man woman\n: gram8-plural\nox oxen cat cats\n"
COURSE = """Question,Category,SubCategory
boy girl king queen,Semantic,: family
he she man woman,Semantic,: family
ox oxen cat cats,Syntactic,: gram8-plural
"""
EXPECTED = [
    Question("boy", "girl", "king", ("queen",), "family", "semantic"),
    Question("he", "she", "man", ("woman",), "family", "semantic"),
    Question("ox", "oxen", "cat", ("cats",), "gram8-plural", "syntactic"),
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")

    def read(content, name="my exam.txt"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_set(folder / name).questions

    return read


def folded(question):
    a, b, c, answers, category, kind = question
    return Question(fold(a), fold(b), fold(c), tuple(map(fold, answers)), category, kind)


SAME = {
    "plain": GOOGLE,
    "bom": "\ufeff" + GOOGLE,
    "crlf": GOOGLE.replace("\n", "\r\n"),
    "cr": GOOGLE.replace("\n", "\r"),
    "blank lines": "\n" + GOOGLE.replace("\n", "\n \n"),
    "tabs": GOOGLE.replace(" ", "\t"),
    "no-break spaces": GOOGLE.replace(" ", "\xa0"),
    "upper case": GOOGLE.upper(),
    "tight headings": GOOGLE.replace(": ", ":"),
    "comments": "# my own questions\n// Copyright 2013 Somebody\n" + GOOGLE,
    "course": COURSE,
    "course from Excel": "\ufeff" + COURSE.replace("\n", "\r\n") + ",,\r\n",
    "course with semicolons": COURSE.replace(",", ";"),
    "course with a sep line": "sep=;\n" + COURSE.replace(",", ";"),
    "course with tabs": COURSE.replace(",", "\t"),
    "course with a title": "My questions,,\n\n" + COURSE,
    "course in upper case": COURSE.upper(),
    "course quoted": '"' + COURSE.rstrip().replace(",", '","').replace("\n", '"\n"') + '"',
    "course with an index": "".join(f"{n or ''},{x}\n" for n, x in enumerate(COURSE.splitlines())),
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_same_questions(read, form):
    assert list(map(folded, read(SAME[form]))) == EXPECTED


@pytest.mark.parametrize("kind", ["family", "3"])
def test_a_column_for_each_word_makes_analogies_and_not_rated_pairs(read, kind):
    table = f",type,word1,word2,word3,target\n0,{kind},boy,girl,king,queen\n1,{kind},a,b,c,d\n"
    assert read(table, "exam.csv")[0] == EXPECTED[0]._replace(category=kind)


def test_a_cell_under_word1_is_one_word_whatever_it_holds(read):
    header = "word1,word2,word3,target\n"
    assert read(f"{header}New York,USA,Lyon,France\n")[0][:2] == ("New York", "USA")
    with pytest.raises(WordlabError, match=r"line 2: .*has 3"):
        read(f"{header}New York,,Lyon,France\n")


def test_compressed(read):
    assert read(gzip.compress(GOOGLE.encode()), "exam.txt.gz") == EXPECTED


def test_the_word_question_does_not_make_a_csv_file(read):
    assert read("question\tquestions\tox\toxen\n")[0].a == "question"


def test_chinese_with_full_width_punctuation(read):
    (question,) = read("\uff1a首都\n中国\u3000北京\u3000日本\u3000东京\n")
    assert question == Question("中国", "北京", "日本", ("东京",), "首都", "semantic")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOGLE + "one two three\n", "line 6: a question is four words.*has 3"),
        (COURSE + "one two three,Semantic,: x\n", "line 5: a question is four words"),
        ("", "holds no question"),
        (": family\n\n", "holds no question"),
        ("Question,Category,SubCategory\n", "holds no question"),
        (GOOGLE.encode("utf-16"), "save it as UTF-8"),
        (GOOGLE.encode("utf-16-le"), "save it as UTF-8"),
        ("né née a b".encode("latin-1"), "save it as UTF-8"),
        (",word1,word2,word3,score\n0,a,b,c,7\n", "line 2: a question is four words"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(WordlabError, match=rf"my exam\.txt.*{message}"):
        read(content)


def test_googles_set_keeps_its_repeats():
    exam = google_exam()
    assert Counter(q.kind for q in exam.questions) == {"semantic": 8869, "syntactic": 10675}
    assert len(exam.questions) - len({question[:4] for question in exam.questions}) == 171


def test_a_bats_folder_crosses_the_pairs_of_each_file(tmp_path):
    (tmp_path / "1_Inflection").mkdir()
    (tmp_path / "1_Inflection" / "I01 [plural].txt").write_text('ox\toxen\r\n"cat"\t"cats"\r\n')
    (tmp_path / "E06 [young].txt").write_text("cat\tkitten/kitty/\ndog puppy / pup\n")
    for ignored in ("metadata.json", "README.txt", "._E06 [young].txt"):
        (tmp_path / ignored).write_text("this is no relation")
    assert read_exam(tmp_path).questions == [
        Question("ox", "oxen", "cat", ("cats",), "i01 [plural]", "syntactic"),
        Question("cat", "cats", "ox", ("oxen",), "i01 [plural]", "syntactic"),
        Question("cat", "kitten", "dog", ("puppy", "pup"), "e06 [young]", "semantic"),
        Question("dog", "puppy", "cat", ("kitten", "kitty"), "e06 [young]", "semantic"),
    ]


def test_a_bad_pair_names_its_file_and_line(tmp_path):
    (tmp_path / "young.txt").write_text("cat kitten\ndog\n")
    with pytest.raises(WordlabError, match=r"young\.txt, line 2: expected a word and its answers"):
        read_exam(tmp_path)


def test_pairs_that_cross_to_too_many_questions_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(questions, "MAX_QUESTIONS", 1000)
    (tmp_path / "many.txt").write_text("cat kitten\n" * 20_000)
    with pytest.raises(WordlabError, match="over 1,000 questions"):
        read_exam(tmp_path)


words = st.text(st.characters(categories=["L", "N"]) | st.sampled_from("'\",;=-"), min_size=1)
words = words.filter(lambda word: not word.endswith('"'))  # quotes around a word are dropped


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(
    st.lists(st.tuples(words, words, words, words), min_size=1),
    st.sampled_from([" ", "\t", "  "]),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
)
def test_any_words_come_back_from_both_formats(read, lines, gap, end):
    text = end.join([": mine", *map(gap.join, lines)])
    cells = [gap.join(line).replace('"', '""') for line in lines]
    table = end.join(["Question,SubCategory", *(f'"{cell}",mine' for cell in cells)])
    expected = [Question(a, b, c, (d,), "mine", "semantic") for a, b, c, d in lines]
    assert read(text) == read(table) == expected
