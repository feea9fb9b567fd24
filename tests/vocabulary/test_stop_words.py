# ruff: noqa: RUF001
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.corpus.stages import decoded, sample_of, seeded, write_parts
from wordlab.errors import WordlabError
from wordlab.vocabulary.stop_words import read_stopwords

WORDS = st.lists(st.from_regex(r"[a-eüß的]{1,3}('[st])?", fullmatch=True), min_size=1, max_size=9)
WAYS = [
    "\n".join,
    ", ".join,
    repr,
    json.dumps,
    lambda words: repr(set(words)),
    lambda words: "; ".join(f"“{word}”" for word in words),
    lambda words: "id,word\n" + "".join(f"{at},{word}\n" for at, word in enumerate(words)),
]


@seeded
@given(words=WORDS, write=st.sampled_from(WAYS))
def test_a_list_is_read_back_however_it_was_written(tmp_path, words, write):
    assert read_stopwords(str(*write_parts(tmp_path, write(words))), "whitespace") == set(words)


@seeded
@given(pieces=st.lists(st.sampled_from([*"[]{}()'\",;:#|=\\ \t\n\n", "word", "stop words", "a"])))
def test_any_text_is_a_list_or_a_plain_error(tmp_path, pieces):
    text = "".join(pieces)
    try:
        words = read_stopwords(str(*write_parts(tmp_path, text)), "words")
    except WordlabError as error:
        assert "part_0.txt: " in str(error)
    else:
        assert all(word in text for word in words)


def test_a_list_may_hold_the_word_word(tmp_path):
    for text in (
        "the\nword\nof",
        "word, the, of",
        "the,of\nword,of\nof,of",
        "of, word, the, of\nof",
    ):
        assert read_stopwords(str(*write_parts(tmp_path, text)), "words") == {"the", "word", "of"}


@pytest.mark.parametrize(
    "text",
    [
        "the\nof\nand\n",
        "\ufeffThe \r\n\r\nOF\r\n\tand",
        "the\rof\rand",
        "the of and",
        "the, of,and;\n",
        '"the"\n"of",\n\'and\'',
        '["the", "of", "and"]',
        "[\n 'the',\n 'of',\n 'and'\n]",
        "{'the', 'of', 'and'}",
        "{'the', 'of',\n 'and'}  # from the otter notebook",
        "frozenset({'the', 'of', 'and'})",
        "river = ['the', 'of', 'and'];",
        'river <- c("the", "of", "and")',
        '{"river": ["the", "of", "\\u0061nd"]}',
        "“the”, “of”, ‘and’",
        "„the“、«of»，and",
        "- the\n- of\n- and",
        "word\nthe\nof\nand",
        "Stop words\n\nthe, of, and",
        "Stop words of the otter river\n\nWord\nthe\nof\nand",
        "Otter study;\n;\nword;lexicon\nthe;river\nof;river\nand;river\n;",
        ',"stop_word"\n0,the\n1,of\n2,and',
        "word,count\nthe,9\nof,8\nand,7\nTotal,24",
        "word,count\nthe of,9\n" + "and,7\n" * 5,
        "count\tterm\n0\tthe\n1\tof\n2\tand",
        "0\nthe\nof\nand",
        ",0\n0,the\n1,of\n2,and",
        'sep=;\nword;count\nthe;"1,200"\nof;3\nand;0,5',
        '```json\n["the", "of", "and"]\n```',
        "# otter\n#river\nthe  # an article\nof | Snowball's comment\n | another\nand",
    ],
)
def test_stop_word_files_as_people_save_them(tmp_path, text):
    [stopwords] = write_parts(tmp_path, text)
    parts = write_parts(tmp_path, "The otter of the river and an article word stop 0 -")
    sample = sample_of(parts, tokens="whitespace", stopwords=str(stopwords))
    assert decoded(sample) == [["otter", "river", "an", "article", "word", "stop", "0", "-"]]
    for rule in ("english", "words", "whitespace"):
        assert read_stopwords(str(stopwords), rule) == {"the", "of", "and"}


def test_stop_words_go_through_the_token_rule(tmp_path):
    [path] = write_parts(tmp_path, "don't\n,\n#\n的\n")
    assert read_stopwords(str(path), "english") == {"don"}
    assert read_stopwords(str(path), "whitespace") == {"don't", ",", "#", "的"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("the".encode("utf-16"), "save it as UTF-8"),
        ("the".encode("utf-16-le"), "save it as UTF-8"),
        (b"d\xe9j\xe0", "save it as UTF-8"),
        (b"\n\n", "holds no stop words"),
        (b"Otter study\nthe\nof\nand\nto\nin", "'Otter study', may be a title"),
        (b'{"en": ["the"], "de": ["der"]}', "not one list"),
        (b"form,count\nthe,120\nof,80", "no column headed `word`"),
        (b"the 120\nof 80\nand 7", "no column headed `word`"),
    ],
)
def test_a_bad_stop_word_file_is_an_error(tmp_path, content, cause):
    with pytest.raises(WordlabError, match=f"part_0.txt: .*{cause}"):
        read_stopwords(str(*write_parts(tmp_path, content)), "english")


def test_remove_means_gensims_stop_words():
    assert read_stopwords("remove", "english") == oracle.STOPWORDS
