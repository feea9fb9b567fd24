import json

import numpy as np
import pytest
from scipy.stats import spearmanr

import wordlab
from tests import oracle
from tests.oracle import gensim_file
from wordlab.cli import main
from wordlab.files.csv_files import read_records
from wordlab.score.exams import SIMILARITY_FILES

PAIRS = [("Government", "minister", 8), ("police", "fire", 5), ("fire", "minister", 1)]
PAIRS += [("police", "government", 5), ("governmental", "minister", 7), ("貓", "fire", 2)]


@pytest.fixture(scope="module")
def keyed():
    return oracle.KeyedVectors.load_word2vec_format(
        gensim_file("euclidean_vectors.bin"), binary=True
    )


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.txt").write_text("".join(f"{a}\t{b}\t{r}\n" for a, b, r in PAIRS), "utf-8")
    return tmp_path / "mine.txt"


def test_pairs_lower_case_as_the_token_rule_does(tmp_path):
    (path := tmp_path / "mine.txt").write_text(
        "Maße İstanbul 9\nMasse İstanbul 1\nMasse Maße 0\n", "utf-8"
    )
    vectors = wordlab.WordVectors(["masse", "maße", "istanbul"], [[0, 1], [1, 0], [1, 0.1]])
    found = wordlab.score_similarity(vectors, path)["mine"]
    assert (found.spearman, found.coverage) == pytest.approx((1, 100))


@pytest.mark.parametrize("name", [*SIMILARITY_FILES, "mine"])
def test_scores_equal_gensims(keyed, mine, name):
    path = mine if name == "mine" else gensim_file(SIMILARITY_FILES[name])
    pearson, spearman, unknown = keyed.evaluate_word_pairs(path)
    found = wordlab.score_similarity(keyed, mine if name == "mine" else None)[name]
    expected = (spearman[0], pearson[0], 100 - unknown)
    assert (found.spearman, found.pearson, found.coverage) == pytest.approx(expected, abs=1e-5)


def test_all_pairs_count_with_guessed_vectors(keyed, mine, tmp_path, capsys):
    vectors = wordlab.load_vectors(gensim_file("euclidean_vectors.bin"))
    cosines = [vectors.similarity(vectors.guess(a), b) for a, b, _ in PAIRS[:-1]] + [0]
    main(
        [
            "score",
            str(gensim_file("euclidean_vectors.bin")),
            "--questions",
            str(mine),
            "--json",
            "--predictions",
            f"{mine}.csv",
        ]
    )
    scores = json.loads(capsys.readouterr().out)
    expected = spearmanr(cosines, [rating for *_, rating in PAIRS])[0]
    assert scores["similarity"]["mine"]["spearman_all"] == pytest.approx(expected)
    assert scores["questions"] == 19_544
    assert scores["similarity"].keys() == {"mine", *SIMILARITY_FILES}
    rows = read_records(tmp_path / "mine.txt.csv")
    assert [float(row["cosine"]) for row in rows] == pytest.approx(cosines, abs=1e-5)
    assert [row["known"] for row in rows] == [*"111100"]


def test_each_function_names_the_other_for_its_kind_of_file(keyed, mine):
    with pytest.raises(wordlab.WordlabError, match="give it to score_similarity"):
        wordlab.score_analogies(keyed, mine)
    with pytest.raises(wordlab.WordlabError, match="give it to score_analogies"):
        wordlab.score_similarity(keyed, gensim_file("questions-words.txt"))


def test_keys_that_cover_nothing_are_shown(tmp_path):
    vectors = wordlab.WordVectors(
        [f"/c/en/{w}" for w in ("cat", "dog", "ox")], np.eye(3, dtype="f4")
    )
    with pytest.warns(UserWarning, match="/c/en/"):
        assert wordlab.score_similarity(vectors)["wordsim353"].spearman is None
    with pytest.warns(UserWarning, match="/c/en/"):
        assert wordlab.score_analogies(vectors).accuracy == 0
    vectors.save(tmp_path / "v.txt")
    with pytest.raises(
        SystemExit, match=r"v\.txt: .*cover nothing of google.*'/c/en/cat', '/c/en/dog'"
    ):
        main(["score", str(tmp_path / "v.txt")])
