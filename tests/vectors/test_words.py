import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from tests import oracle
from tests.oracle import gensim_file, needs_gensim
from wordlab.errors import WordlabError
from wordlab.vectors.loading import as_vectors, read_vectors
from wordlab.vectors.words import WordVectors

CASED = WordVectors(
    ["Paris", "paris", "lyon", "nothing", "nice"],
    np.array([[1, 0], [1, 0.1], [1, 1], [0, 0], [-1, 0]], np.float32),
)


def test_lookups_equal_gensims():
    path = gensim_file("euclidean_vectors.bin")
    ours, theirs = read_vectors(path), oracle.KeyedVectors.load_word2vec_format(path, binary=True)
    for found, expected in [
        (ours.neighbours("war"), theirs.most_similar("war", topn=5)),
        (ours.analogy("he", "his", "she"), theirs.most_similar(["his", "she"], ["he"], topn=5)),
        (ours.neighbours(["war", "peace"]), theirs.most_similar(["war", "peace"], topn=5)),
        (ours.neighbours(ours["war"] * 3), theirs.similar_by_vector(theirs["war"], topn=5)),
    ]:
        assert [word for word, _ in found] == [word for word, _ in expected]
        assert dict(found) == pytest.approx(dict(expected), abs=1e-5)
    assert ours.similarity("war", "he") == pytest.approx(theirs.similarity("war", "he"), abs=1e-6)


def test_the_very_spelling_is_preferred_and_else_the_first():
    assert [CASED.row(word) for word in ("Paris", "paris", "PARIS")] == [0, 1, 0]


def names(neighbours):
    return [word for word, _ in neighbours]


def test_an_exact_match_is_the_only_word_left_out_but_for_zero_vectors():
    assert names(CASED.neighbours("paris")) == ["Paris", "lyon", "nice"]


def test_a_spelling_that_is_not_there_leaves_out_all_that_it_could_mean():
    assert names(CASED.neighbours("PARIS")) == ["lyon", "nice"]


@pytest.mark.parametrize(("one", "other"), [("aB3x", "Ab3X"), ("maße", "masse")])
def test_items_that_differ_only_in_case_are_distinct(one, other):
    vectors = WordVectors([one, other, "x", "y"], [[1, 0], [0.6, 0.8], [-1, 0], [0, -1]])
    assert vectors.similarity(one, other) == pytest.approx(0.6)
    assert vectors.neighbours(one, 1) == [(other, pytest.approx(0.6))]
    assert vectors.neighbours(other, 1) == [(one, pytest.approx(0.6))]
    assert vectors.analogy("x", "y", other, 1) == [(one, pytest.approx(1.6 / np.hypot(1.6, 0.2)))]


def test_several_words_give_a_matrix():
    for words in (["nice", "PARIS"], ("nice", "Paris"), np.array(["nice", "Paris"])):
        assert CASED[words].tolist() == [[-1, 0], [1, 0]]
    assert CASED[[]].shape == (0, 2)
    assert list(CASED) == CASED.words


def test_an_integer_is_an_id_and_never_a_row():
    items = WordVectors([17, 0, 1], [[1, 0], [0, 1], [1, 1]])
    assert items.words == ["17", "0", "1"]
    assert items[0].tolist() == [0, 1]
    assert items[np.array([17, 1])].tolist() == [[1, 0], [1, 1]]
    assert (np.int64(17) in items, 2 in items, None in items) == (True, False, False)
    assert names(items.neighbours(17, 1)) == names(items.neighbours([17, 0])) == ["1"]
    assert items.similarity(17, np.int32(0)) == 0


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (None, "None is not a word"),
        (b"lyon", "is not a word"),
        (1.5, "is not a word"),
        ([], "is empty"),
        ([1.0, 2.0, 3.0], "must be 2 finite numbers"),
        ([1.0, np.nan], "must be 2 finite numbers"),
        (["lyon", 1.0], "must be 2 finite numbers"),
        (CASED.matrix, "is not a word"),
    ],
)
def test_a_query_that_means_nothing_is_refused(query, message):
    with pytest.raises(WordlabError, match=message):
        CASED.neighbours(query)


def test_ties_go_to_the_earlier_word():
    vectors = WordVectors(list("abcde"), np.ones((5, 2)))
    assert [names(vectors.neighbours("b", count)) for count in (0, 2, 9)] == [
        [],
        ["a", "c"],
        ["a", "c", "d", "e"],
    ]


def test_an_unknown_word_is_a_key_error_too_and_pickles_without_the_vectors():
    with pytest.raises(KeyError) as caught:
        CASED["rome"]
    assert str(pickle.loads(pickle.dumps(caught.value))) == "'rome' is not in the vocabulary"
    assert pickle.loads(pickle.dumps(CASED)).words == CASED.words


def test_a_name_of_gensims_points_to_ours():
    with pytest.raises(AttributeError, match="'most_similar'; use neighbours"):
        CASED.most_similar("lyon")


def test_the_repr_shows_the_size_and_the_first_words():
    assert repr(WordVectors(list("abcdef"), np.ones((6, 3)))) == (
        "WordVectors(6 words, 3 dimensions: 'a', 'b', 'c', 'd', 'e', ...)"
    )


@needs_gensim
def test_vectors_go_to_gensim_and_back():
    theirs = CASED.to_gensim()
    assert theirs.similarity("Paris", "nice") == -1
    theirs["rome"] = np.float32([0, 1])
    theirs["lyon"] = np.float32([7, 7])
    assert CASED["lyon"].tolist() == [1, 1]
    for source in (theirs, SimpleNamespace(wv=theirs)):
        assert as_vectors(source)[["rome", "lyon"]].tolist() == [[0, 1], [7, 7]]
    theirs["rome"] = np.float32([0, np.nan])
    with pytest.raises(WordlabError, match=r"KeyedVectors: row 6 \('rome'\) holds nan"):
        as_vectors(theirs)
    with pytest.raises(WordlabError, match="but got a dict"):
        as_vectors({"rome": [0, 1]})


def test_a_guess_lies_among_the_words_that_are_spelled_like_it():
    words = ["Friendly", "friendship", "mountain", "mountains"]
    vectors = WordVectors(words, [[3, 0, 0], [0, 3, 0], [0, 0, 3], [0, 0, 3]])
    guessed = vectors.guess("UNFRIENDLY")
    assert names(vectors.neighbours(guessed, 2)) == words[:2]
    assert np.linalg.norm(guessed) == pytest.approx(3)
    assert vectors.guess_all(["mountain", "qqq", "unfriendly"]) == pytest.approx(
        np.array([[0, 0, 3], [0, 0, 0], guessed])
    )
    with pytest.raises(WordlabError, match="'qqq' cannot be guessed"):
        vectors.guess(["mountain", "qqq"])


def test_a_zero_vector_gives_no_nan():
    assert {cosine for _, cosine in CASED.neighbours("nothing")} == {0}


def test_an_unknown_word_gets_near_spellings():
    with pytest.raises(WordlabError, match=r"'pariss' is not in the vocabulary.*: Paris$"):
        CASED.neighbours("pariss")


def test_words_must_match_the_rows():
    with pytest.raises(WordlabError, match="2 words do not fit"):
        WordVectors(["a", "b"], CASED.matrix)


def test_an_accent_may_be_typed_in_two_parts():
    assert "CAFE\N{COMBINING ACUTE ACCENT}" in WordVectors(["café"], np.ones((1, 2), np.float32))


def test_arithmetic_on_a_row_leaves_the_vectors_alone():
    vectors = WordVectors(["a", "b"], np.eye(2))
    row = vectors["a"]
    row -= vectors["b"]
    assert vectors["a"].tolist() == [1, 0]


def test_vectors_of_a_diverged_or_empty_model_are_not_scored():
    with pytest.raises(WordlabError, match="nan or inf"):
        as_vectors(WordVectors(["a"], [[np.nan]]))
    with pytest.raises(WordlabError, match="no words"):
        as_vectors(WordVectors([], np.zeros((0, 2))))


def test_an_edit_in_place_is_seen_by_every_lookup():
    def answers(vectors):
        near, guess = vectors.neighbours("river"), vectors.guess("rivers").tolist()
        return near, guess, vectors.similarity("river", "rival"), vectors.lengths.tolist()

    words = ["river", "rival", "lake", "void"]
    vectors = WordVectors(words, [[1, 0], [1, 1], [3, 1], [0, 0]])
    before, held = answers(vectors), vectors.matrix
    held[1:] = [[-1, 1], [0.3, 0.1], [2, 0]]
    vectors.matrix *= 4
    assert before != answers(vectors) == answers(WordVectors(words, held.copy()))
    assert vectors.neighbours("river", 1) == [("void", 1)]
    with pytest.raises(AttributeError, match="the words are fixed"):
        vectors.words = words[::-1]


@pytest.mark.parametrize("scale", [1e-30, 1e30])
def test_cosines_hold_at_any_scale(scale):
    scaled = WordVectors(CASED.words, CASED.matrix * scale)
    assert dict(scaled.neighbours("lyon")) == pytest.approx(dict(CASED.neighbours("lyon")))


def test_one_word_is_one_row_of_guesses_and_one_row_is_a_vector():
    assert CASED.guess_all("lyon").tolist() == [[1, 1]]
    assert CASED.neighbours(CASED[["lyon"]]) == CASED.neighbours(CASED["lyon"])
    assert CASED.similarity(CASED[["nice"]], "Paris") == -1


@pytest.mark.parametrize(("words", "count"), [(1, 3), (6, 9), (6, 0), (700, 10)])
def test_all_neighbours_are_those_of_a_plain_sort(words, count):
    matrix = np.random.default_rng(words).standard_normal((words, 5))
    matrix[4::100] = 0
    vectors, lengths = WordVectors(range(words), matrix), np.linalg.norm(matrix, axis=1)
    cosines = matrix @ matrix.T / np.maximum(np.outer(lengths, lengths), 1e-9)
    cosines[:, lengths == 0] = cosines[np.diag_indices(words)] = -np.inf
    best = np.argsort(-cosines, kind="stable")[:, : min(count, np.count_nonzero(lengths) - 1)]
    rows, found = vectors.all_neighbours(count, threads=3)
    assert rows.tolist() == best.tolist()
    assert found == pytest.approx(np.take_along_axis(cosines, best, axis=1), abs=1e-6)
    assert found.tobytes() == vectors.all_neighbours(count, threads=1).cosines.tobytes()
    assert vectors.all_neighbours(count, rows=[-1, 0]).rows.tolist() == best[[-1, 0]].tolist()
    assert (
        vectors.all_neighbours(count, rows=lengths > 2).rows.tolist() == best[lengths > 2].tolist()
    )
    with pytest.raises(WordlabError, match="rows: give"):
        vectors.all_neighbours(rows=["0"])


def test_a_lookup_lower_cases_as_the_token_rule_does():
    vectors = WordVectors(["masse", "maße", "istanbul"], np.eye(3))
    assert [vectors.row(word) for word in ("Maße", "MASSE", "İstanbul")] == [1, 0, 2]
