"""The test of change, on vectors that were really trained."""

import numpy as np
import pandas as pd
import pytest

import wordlab
from tests.comparison.made_up_texts import documents, exchanged, written
from wordlab.comparison.contexts import Contexts
from wordlab.comparison.verdicts import Groups
from wordlab.errors import WordlabError

COUNT = 248
ROWS = documents(COUNT, 30)
HALF = np.arange(COUNT) % 2 == 1
PLANTED = np.random.default_rng(1).choice(250, 30, replace=False)
NAMES = {f"w{word}" for word in PLANTED}
TEXTS = written(exchanged(ROWS, HALF, PLANTED))
BOTH = np.array([True, True, False])


def compare(texts, groups, *words, **more):
    return wordlab.compare_groups(texts, groups, *words, quiet=True, epochs=3, **more)


@pytest.fixture(scope="module")
def table():
    return compare(TEXTS, np.where(HALF, "odd", "even"), threads=1)


@pytest.fixture(scope="module")
def vectors():
    trained = wordlab.train(ROWS, quiet=True, epochs=3)
    return wordlab.WordVectors(range(400), trained[range(400)])


def contexts(vectors, rows):
    starts = np.arange(len(rows) + 1) * rows.shape[1]
    return Contexts(vectors, rows.ravel(), starts, np.arange(len(rows)))


def test_exchanged_words_are_marked_and_lead(table):
    assert len(NAMES & set(table.word[table.changed])) >= 28
    assert len(NAMES & set(table.word[:30])) >= 27
    assert table.attrs["changed"] == table.changed.sum() <= 36
    assert table.changed.is_monotonic_decreasing
    assert table.change[table.changed].is_monotonic_decreasing
    assert table.attrs["tested"] == len(table)


def test_two_models_give_the_same_words_as_leads():
    a, b = (wordlab.train(TEXTS[side::2], quiet=True) for side in (0, 1))
    assert wordlab.compare(a, b).word.isin(NAMES).sum() >= 25


def test_random_labels_mark_nothing_at_any_sizes(vectors):
    random, shared = np.random.default_rng(0), contexts(vectors, ROWS)
    splits = [random.permutation(COUNT) < COUNT / (1 + ratio) for ratio in (1, 3, 10, 30) * 5]
    found = [Groups(shared, split.astype(int), BOTH).verdicts() for split in splits]
    assert sum(one.changed.any() for one in found) <= 2
    assert 0.02 < np.mean(np.concatenate([one.p for one in found]) <= 0.05) < 0.06


def test_a_shift_of_subject_does_not_mark_a_word_whose_company_stays(vectors):
    """Short texts on other topics, where one word always stands in one long phrase."""
    rows = np.concatenate([documents(300, 1, seed) for seed in (1, 2)])
    rows[rows == 7] = 8
    rows[::2, :11] = [20, 21, 22, 23, 24, 7, 25, 26, 27, 28, 29]
    rows[::2, 0] = np.random.default_rng(0).integers(30, 400, 300)
    found = Groups(contexts(vectors, rows), np.arange(600) // 300, BOTH).verdicts()
    assert 7 in found.words[~found.changed]


def test_a_row_has_the_words_counts_and_its_partners_neighbours(table):
    rows = table.set_index("word")
    word, partner = (rows.loc[f"w{number}"] for number in PLANTED[[0, -1]])
    odd = [text.split().count(word.name) for text in TEXTS[1::2]]
    assert (word.counts["odd"], word.documents["odd"]) == (sum(odd), np.count_nonzero(odd))
    assert len(set(word.neighbours["odd"]) & set(partner.neighbours["even"])) >= 2
    assert not set(word.neighbours["odd"]) & set(word.neighbours["even"])


def test_named_words_get_the_same_verdict_on_more_threads_or_a_reason(table):
    texts = [*TEXTS[:-1], TEXTS[-1] + " Seldom"]
    word, words = f"w{PLANTED[0]}", [f"W{PLANTED[0]}", "seldom", "w99x", "two words"]
    named = compare(texts, np.where(HALF, "odd", "even"), words, threads=2).set_index("word")
    usual = table.set_index("word").loc[word]
    assert named.loc[word, ["change", "p"]].tolist() == pytest.approx([usual.change, usual.p], 1e-3)
    assert named.changed.isna().tolist() == [False, True, True, True]
    assert named.counts["seldom"] == {"even": 0, "odd": 1}
    assert "too rare" in named.reason["seldom"]
    assert "not in the text of any group; near spellings: w99" in named.reason["w99x"]
    assert "not one word" in named.reason["two_words"]


def test_the_course_of_a_word_rises_where_it_changed():
    years = 1800 + np.arange(COUNT)
    rows = exchanged(ROWS, years >= 1950, np.array([3, 4]))
    found = compare(rows.tolist(), years, ["3"], edges=[1875, 1950, 2046])
    start, before, after = found.course[0].values()
    assert list(found.course[0]) == ["below 1875", "1875 to 1949", "1950 to 2045"]
    assert start["distance"] == before["low"] == 0
    assert before["high"] < after["low"] < after["distance"] < after["high"]
    assert found.attrs["groups"][3]["left_out"] == "has 2 documents, and a verdict needs 5"


def test_copies_and_near_copies_are_no_evidence():
    labels, texts = np.random.default_rng(0).permutation(60) < 30, written(ROWS[:60])
    drafts = [*texts, *texts, *(f"RT: {one.upper()}" for one in texts), *written(ROWS[:60, 90:])]
    found = compare(drafts, np.tile(labels, 4))
    assert found.attrs["changed"] == 0
    assert found.attrs["notes"] == ["Left out as copies or near copies of others: 180 texts."]


def test_the_length_of_documents_is_no_difference():
    """Articles on one topic stand alone in one group, and ten to a document in the other."""
    random = np.random.default_rng(0)
    rows = 4 * random.integers(0, 100, (600, 100)) + random.integers(0, 4, (600, 1))
    model = wordlab.WordVectors(range(400), np.eye(4)[np.arange(400) % 4] + random.random((400, 4)))
    each = np.concatenate([np.arange(300) // 10, 30 + np.arange(300)])
    shared = Contexts(model, rows.ravel(), np.arange(601) * 100, each)
    found = Groups(shared, (np.arange(330) >= 30).astype(int), BOTH).verdicts()
    assert not found.changed.any()
    assert np.mean(found.p <= 0.05) < 0.08


def test_an_authors_texts_can_be_kept_together():
    texts, authors = written(documents(16, 120).reshape(-1, 30)), np.arange(16).repeat(60)
    order = np.random.default_rng(0).permutation(len(texts))
    texts, authors = np.array(texts)[order].tolist(), authors[order]
    assert compare(texts, authors % 2).attrs["changed"] > 5
    found = compare(texts, authors % 2, together=authors).attrs
    assert (found["changed"], [one["documents"] for one in found["groups"]]) == (0, [8, 8])


@pytest.mark.parametrize(
    ("texts", "groups", "message"),
    [
        (TEXTS[:20], "party", "groups: is of type str"),
        (pd.DataFrame({"text": TEXTS}), HALF, "texts: is of type DataFrame"),
        (TEXTS[:20], [0, 1] * 9, "20 texts and 18 labels"),
        (TEXTS[:20], [None, " ", np.nan, pd.NA] * 5, "every label is empty"),
        (TEXTS[:20], ["Whig", "whig ", "\uff37hig", "WHIG"] * 5, "one group, 'Whig'"),
        (TEXTS[:20], ["a"] * 19 + ["b"], "need 5 each, and 'a' has 19, 'b' has 1"),
        ([f"text {n}" for n in range(505)], np.arange(505) // 5, "101 groups, and the limit"),
        (pd.Series(TEXTS), pd.Series(HALF).sort_values(), "different orders"),
    ],
)
def test_groups_that_cannot_be_compared_are_refused(texts, groups, message):
    with pytest.raises(WordlabError, match=message):
        compare(texts, groups)
