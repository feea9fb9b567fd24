from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlab
from tests.corpus.stages import decoded, seeded, write_parts
from wordlab.api.one_model import prepare
from wordlab.api.reading import read_sample
from wordlab.api.texts import interpret
from wordlab.corpus.formats import articles
from wordlab.corpus.tokens import token_lists


def seen(texts, **settings):
    """The articles that a trainer gets."""
    training = prepare({"min_count": 1, **settings}, lambda: interpret(texts))
    with read_sample(training.source, training.settings, 1) as (sample, _):
        return decoded(sample)


ODD = ["", " ", "\n", "a b", "a\r\nb", "\t", "\0", "\0-", "\00020", "\x1c", "\xa0", "Ox", "ox,"]
TOKENS = st.sampled_from(ODD) | st.text(max_size=3) | st.integers(-2, 2) | st.just("long" * 9)


@seeded
@given(lists=st.lists(st.lists(TOKENS, max_size=4), max_size=6), chunk=st.integers(1, 9))
def test_tokens_are_taken_as_they_are(monkeypatch, lists, chunk):
    monkeypatch.setattr(token_lists, "TOKENS_IN_A_CHUNK", chunk)
    lists = [*lists, ["otter", "river"]]
    assert seen(lists, tokens="english") == [[*map(str, tokens)] for tokens in lists if tokens]


NUMBERS = st.integers(0, 11) | st.integers(0, 2**64 + 1) | st.sampled_from([100, 10**19, 2**64 - 1])


@seeded
@given(lists=st.lists(st.lists(NUMBERS, max_size=4), max_size=6))
def test_integers_are_their_decimal_strings(lists):
    lists = [*lists, [0, 1]]
    assert seen(lists) == [[*map(str, tokens)] for tokens in lists if tokens]


def reusing_one_list():
    tokens = []
    for article in ([10, 2, 3], [2, 10, 7]):
        tokens[:] = article
        yield tokens


IDS = np.array([[10, 2, 3], [2, 10, 7]])


@pytest.mark.parametrize(
    "texts",
    [
        IDS,
        IDS.astype(str),
        [list(row) for row in IDS.astype(np.uint8)],
        (("10", 2, 3), (2, 10, "7")),
        pd.Series([None, IDS[0], np.nan, IDS[1].tolist(), pd.NA, ""]),
        (map(str, row) for row in IDS),
        reusing_one_list(),
        pa.array(IDS.tolist()),
        pa.chunked_array([["10 2 3", None], ["2 10 7"]]),
        ["10, 2\n3.", "", "2\r\n10 7"],
        np.array(["10 2 3", "2 10 7"]),
        pd.Series([None, "10 2 3", None, "2 10 7"], index=[4, 3, 2, 1]),
        pd.Series([pd.NA, "10 2 3", pd.NA, "2 10 7"], dtype="string"),
        {"a": "10,2,3", "b": "2,10,7 \ud800"}.values(),
    ],
)
def test_every_container_gives_the_same_articles(texts):
    assert seen(texts) == [["10", "2", "3"], ["2", "10", "7"]]


def test_paths_and_open_files_are_read(tmp_path):
    first, second = write_parts(tmp_path, "The otter\n", "A river\n")
    assert seen(iter([second, str(first)])) == [["a", "river"], ["the", "otter"]]
    with first.open() as lines:
        assert seen(lines) == seen(first) == seen(str(first)) == [["the", "otter"]]


def test_the_courses_parts_keep_their_token_rule_and_are_read_whole(tmp_path):
    part = tmp_path / "wiki_texts_part_0.txt"
    part.write_text("".join(f"otter river {number}\n" for number in range(9)))
    assert seen(part) == 9 * [["otter", "river"]]


def test_a_giant_article_is_cut_as_in_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(articles, "MAX_ARTICLE_BYTES", 300_000)
    words = [f"w{number % 7}" for number in range(200_500)]
    in_a_file = seen(*write_parts(tmp_path, " ".join(words)))
    assert len(in_a_file) == 201
    assert seen([words]) == seen([" ".join(words)]) == in_a_file


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ("The otter lives in the river.", "one string is taken as a path"),
        ("otter\nriver", "one string is taken as a path"),
        ("水獺" * 5000, "one string is taken as a path"),
        ("no/such folder", "does not exist"),
        (["the", "otter", "lives,", "here"] * 9 + ["well-known"], "nearly all hold one word"),
        (np.array([["the otter"], ["a river"]]), "nearly all hold one word"),
        ([1, 2, 3], r"texts\[0\]: 1 is a number"),
        (["a.txt", "My letter.txt.gz"], "looks like a file's name"),
        ([__file__, str(Path(__file__).parent)], "looks like a file's name"),
        ([Path(__file__), 3], r"texts\[1\]: 3 is no path"),
        (pd.DataFrame({"year": [1], "body": ["an otter"]}), "is a table.*'year', 'body'"),
        ({"a": "an otter"}, "is a dict"),
        ([{"text": "an otter"}], "is a record"),
        ({"an otter", "a river"}, "is a set"),
        ([{"otter", "river"}], "is a set"),
        ([b"an otter"], "is bytes"),
        (b"an otter", "is of type bytes"),
        (None, "is of type NoneType"),
        (["an otter", ["a", "river"]], r"texts\[1\]: .* is of type list"),
        ([["an", "otter"], "a river"], r"texts\[1\]: 'a river' is a string"),
        ([[1, 2], [], [3, 4.5]], r"texts\[2\]: the token 4.5 is of type float"),
        ([["an", None]], "the token None"),
        ([[["an", "otter"], ["a", "river"]]], "is of type list; a token is"),
        ([["an", "\ud800"]], "is not valid Unicode"),
        ([], "there is no text"),
        (pd.Series([None, None]), "there is no text"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_unclear_input_gets_a_message(texts, cause):
    with pytest.raises(wordlab.WordlabError, match=cause):
        seen(texts)


def test_many_short_articles_are_not_mistaken_for_a_list_of_words():
    assert len(seen(["otter"] * 30 + ["see notes.txt", "an otter", "a river"] * 3)) == 39
