import numpy as np
import pytest

from tests import oracle
from tests.oracle import gensim_file
from wordlab.files.atomic import read_json
from wordlab.files.csv_files import read_records
from wordlab.score.analogies import answer
from wordlab.score.outcomes import Outcome
from wordlab.score.questions import Exam, Question, google_exam
from wordlab.score.scoring import score_model
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.words import WordVectors
from wordlab.vectors.writing import write_word2vec

ROYAL = {"man": (1, 0, 0), "woman": (1, 1, 0), "king": (1, 0, 2), "queen": (1, 1, 2)}
ROYAL |= {"apple": (-1, 0, 0)}


def vectors_of(rows):
    return WordVectors(list(rows), np.array(list(rows.values()), np.float32))


def sit(rows, *lines):
    questions = []
    for line in lines:
        a, b, c, answers, category = [*line.split(), "only"][:5]
        questions.append(Question(a, b, c, tuple(answers.split("/")), category, "semantic"))
    return answer(vectors_of(rows), Exam("test", questions), threads=1)


def test_an_unknown_word_is_wrong_and_uncovered():
    scores = sit(ROYAL, "man woman king queen", "man woman boy girl").scores()
    assert (scores.accuracy, scores.coverage, scores.accuracy_covered) == (50, 50, 100)
    assert (scores.semantic, scores.syntactic) == (50, None)


def test_a_category_with_no_covered_question():
    scores = sit(ROYAL, "man woman king queen", "man woman king girl lost").scores()
    assert (scores.categories["lost"].accuracy, scores.categories["lost"].accuracy_covered) == (
        0,
        None,
    )


def test_a_repeated_question_counts_each_time():
    scores = sit(ROYAL, *["man woman king queen"] * 3, "man woman king apple").scores()
    assert (scores.correct, scores.questions) == (3, 4)


def test_any_of_several_answers_is_right():
    answers = sit(ROYAL, "man woman king empress/apple/queen", "man woman king empress/tsarina")
    assert answers.outcomes.tolist() == [Outcome.RIGHT, Outcome.UNKNOWN_WORD]


def test_a_near_miss_is_told_from_other_errors():
    crowd = {f"noble{n}": (1, 1, 2.1 + n / 10) for n in range(5)}
    answers = sit(ROYAL | crowd, "man woman king noble2", "man woman king apple")
    assert answers.outcomes.tolist() == [Outcome.TOP_5, Outcome.WRONG]


def test_the_first_spelling_stands_for_both_and_neither_is_the_answer():
    cased = ROYAL | {"King": (0.2, 0.6, 0.9), "Man": (0, 0, -9), "queen": (1, 1, 1.5)}
    assert sit(cased, "MAN Woman King QUEEN").scores().correct == 1


def test_an_exam_lower_cases_as_the_token_rule_does():
    rows = {"masse": (0, 0, -9), "maße": ROYAL["man"], "istanbul": (1, 1, 1.9)}
    rows |= {word: ROYAL[word] for word in ("woman", "king", "apple")}
    assert sit(rows, "Maße woman king İstanbul").scores().correct == 1
    del rows["maße"]
    assert sit(rows, "Maße woman king apple").scores().coverage == 0


def test_a_later_spelling_of_the_answer_is_right():
    cased = ROYAL | {"queen": (-1, -1, -1), "Queen": (1, 1, 2)}
    assert sit(cased, "man woman king queen").scores().correct == 1


def test_a_zero_vector_is_never_the_answer():
    rows = {word: ROYAL[word] for word in ("man", "woman", "king", "apple")} | {"nil": (0, 0, 0)}
    answers = sit(rows, "man woman king nil", "nil woman king man")
    assert answers.top_rows[0].tolist() == [3, -1, -1, -1, -1]
    assert answers.outcomes.tolist() == [Outcome.WRONG, Outcome.RIGHT]


@pytest.fixture(scope="module")
def ours_and_gensims():
    path = gensim_file("euclidean_vectors.bin")
    return read_vectors(path), oracle.KeyedVectors.load_word2vec_format(path, binary=True)


@pytest.mark.filterwarnings("ignore:Call to deprecated")
def test_answers_equal_gensims(ours_and_gensims):
    ours, theirs = ours_and_gensims
    exam = google_exam()
    answers = answer(ours, exam, threads=2)
    accuracy, _ = theirs.evaluate_word_analogies(str(gensim_file("questions-words.txt")))
    assert answers.scores().accuracy_covered == pytest.approx(100 * accuracy)
    covered = np.flatnonzero(answers.outcomes != Outcome.UNKNOWN_WORD)
    assert len(covered) > 100
    for place in covered:
        a, b, c = map(str.lower, exam.questions[place][:3])
        top = [word for word, _ in theirs.most_similar([b, c], [a], topn=5)]
        assert [ours.words[row] for row in answers.top_rows[place]] == top
        assert (
            ours.words[answers.cosmul_rows[place]] == theirs.most_similar_cosmul([b, c], [a])[0][0]
        )


def test_a_models_files_with_chinese_questions_and_awkward_words(tmp_path):
    names = ["男人", "女人", "国王", "=1+1", "null"]
    write_word2vec(tmp_path / "v.bin", names, vectors_of(ROYAL).matrix)
    (tmp_path / "中文.txt").write_text(': 家庭\n男人 女人 国王 =1+1\n" nan 国王 null\n', "utf-8")
    score_model(tmp_path / "v.bin", [tmp_path / "中文.txt"], tmp_path, threads=1)

    assert read_json(tmp_path / "scores.json")["analogies"]["中文"]["accuracy"] == 50
    assert len(read_records(tmp_path / "predictions.csv")) == 19_544
    assert (tmp_path / "predictions-中文.csv").read_text("utf-8").splitlines()[1:] == [
        "家庭,semantic,男人,女人,国王,'=1+1,'=1+1,1,right,'=1+1 null,null,0",
        '家庭,semantic,"""",nan,国王,null,,0,unknown_word,,,0',
    ]
