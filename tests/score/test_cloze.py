import random
from dataclasses import replace

import numpy as np
import pytest

from wordlab.corpus.tokens.held_out import HeldOut
from wordlab.corpus.tokens.stages import HELD_OUT_FILE
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.errors import WordlabError
from wordlab.files.csv_files import read_records
from wordlab.score.cloze import sit_cloze
from wordlab.score.cloze_questions import PARTS, ClozeExam, set_exam
from wordlab.score.cloze_setting import write_exam
from wordlab.score.copied_passages import NumberedText, copied_places
from wordlab.score.outcomes import Outcome
from wordlab.score.scoring import score_model
from wordlab.score.sheets import leading_exam, read_sheets
from wordlab.vectors.words import WordVectors

SAMPLE = {"tokens": "words", "lemmatize": False, "sample_seed": 42, "ratio": 0.95}
TOPICS = [[f"слово{topic}_{n}" for n in range(6)] for topic in range(50)]
WORDS = [word for topic in TOPICS for word in topic]


def held_out(articles):
    return [(1 - (n + 1) / 10_000, text.encode()) for n, text in enumerate(articles)]


@pytest.fixture(scope="module")
def articles():
    """Each keeps to one topic, and its words stand between two that any article has."""
    choices = random.Random(0).choices
    return [" ".join(f"{w}, и" for w in choices(topic, k=8)) for topic in TOPICS * 4]


@pytest.fixture(scope="module")
def exam(articles):
    return set_exam(held_out(articles), "words", 42)


def vectors_with(noise, words=WORDS):
    generator = np.random.default_rng(0)
    matrix = generator.normal(size=(len(TOPICS), 16)).repeat(6, axis=0)
    return WordVectors(words, (matrix + generator.normal(1, noise, matrix.shape)).astype("f4"))


def plain_outcomes(vectors, exam):
    units = {
        w: row / np.linalg.norm(row) for w, row in zip(vectors.words, vectors.matrix, strict=True)
    }
    mean = np.mean([units[w] for w in exam.words[: exam.shortlists[-1]] if w in units], axis=0)
    units = {w: (unit - mean) / np.linalg.norm(unit - mean) for w, unit in units.items()}
    for answer, row in zip(exam.answers, exam.clues, strict=True):
        clues = [n for n in row if n >= 0 and exam.words[n] in units]
        if not clues or exam.words[answer] not in units:
            yield Outcome.UNKNOWN_WORD
            continue
        target = sum(exam.weights[n] * units[exam.words[n]] for n in clues)
        shortlist = range(
            max(exam.shortlists[exam.shortlists <= answer]),
            min(exam.shortlists[exam.shortlists > answer]),
        )
        options = [exam.words[n] for n in shortlist if n not in clues and exam.words[n] in units]
        rank = sorted(options, key=lambda w: -units[w] @ target).index(exam.words[answer])
        yield Outcome.RIGHT if rank == 0 else Outcome.TOP_5 if rank < 5 else Outcome.WRONG


def test_outcomes_equal_a_plain_loops(exam):
    vectors = vectors_with(1, [word if n % 9 else f"lost{n}" for n, word in enumerate(WORDS)])
    outcomes = sit_cloze(vectors, exam).outcomes.tolist()
    assert outcomes == list(plain_outcomes(vectors, exam))
    assert set(outcomes) == set(Outcome)


def test_each_question_is_found_in_its_article(exam, articles):
    assert set(exam.parts) == {0, 1}
    for n, passage in enumerate(exam.passages):
        text, answer = articles[exam.articles[n]].replace(",", ""), exam.words[exam.answers[n]]
        clues = [exam.words[clue] for clue in exam.clues[n] if clue >= 0]
        assert answer not in clues and {answer, *clues} <= set(text.split())
        if PARTS[exam.parts[n]] == "role":
            frame, other = passage.split(", like ")
            assert clues == [other]
            assert frame.replace("___", answer) in text and frame.replace("___", other) in text


def test_better_vectors_score_higher_and_useless_ones_at_chance(exam):
    good, fair, useless = (sit_cloze(vectors_with(noise), exam).sheet() for noise in (0.1, 1, 999))
    assert good.score > fair.score > 2 * useless.score
    assert useless.score == pytest.approx(useless.chance, abs=1.5)
    alike = WordVectors(WORDS, np.ones((len(WORDS), 4), "f4"))
    assert sit_cloze(alike, exam).sheet().score == 0


@pytest.mark.parametrize(
    ("change", "scored"),
    [
        ({"ratio": 0.97}, True),
        ({"ratio": 0.99}, False),
        ({"ratio": 1}, False),
        ({"sample_seed": 1}, False),
    ],
)
def test_a_model_that_saw_the_articles_gets_no_score(exam, change, scored):
    assert exam.least_draw == 0.98
    sheet = sit_cloze(vectors_with(1), exam, SAMPLE | change).sheet()
    assert (sheet.columns["cloze"] is not None) == scored
    assert sheet.absent == ("" if scored else "it trained on the exam's articles")


def test_stop_words_are_never_asked_for(exam, articles):
    asked = {exam.words[n] for n in exam.answers}
    stopped = set(sorted(asked)[:20])
    fair = set_exam(held_out(articles), "words", 42, stopped)
    vectors = vectors_with(1, [f"not {word}" if word in stopped else word for word in WORDS])
    assert (
        sit_cloze(vectors, fair).sheet().coverage > 99 > sit_cloze(vectors, exam).sheet().coverage
    )


@pytest.mark.parametrize(
    ("in_text", "in_model", "change"),
    [("mice", "mouse", {"lemmatize": True}), ("covid19", "covid", {"tokens": "letters"})],
)
def test_words_are_looked_up_as_the_model_would_have_had_them(exam, in_text, in_model, change):
    answer, clue = exam.answers[0], exam.clues[0].max()
    words = ["other"] * len(exam.words)
    words[answer], words[clue] = in_text, "clue"
    vectors = WordVectors([in_model, "clue"], np.eye(2, dtype="f4"))
    found = [sit_cloze(vectors, replace(exam, words=words), SAMPLE | one) for one in ({}, change)]
    assert [one.outcomes[0] for one in found] == [Outcome.UNKNOWN_WORD, Outcome.RIGHT]


def test_a_german_noun_is_not_taken_for_its_verb(exam):
    words = ["other"] * len(exam.words)
    words[exam.answers[0]], words[exam.clues[0].max()] = "liebe", "herz"
    vectors = WordVectors(["liebe", "herz"], np.eye(2, dtype="f4"))
    picks = sit_cloze(vectors, replace(exam, words=words), SAMPLE | {"lemmatize": "de"})
    assert picks.outcomes[0] == Outcome.RIGHT


@pytest.mark.parametrize("texts", [[], ["..."], ["one long article " * 999], ["a b c", "a b d"]])
def test_too_little_text_gives_no_questions(texts, tmp_path):
    set_exam(held_out(texts), "words", 42).write(tmp_path / "exam.npz")
    sheet = sit_cloze(vectors_with(1), ClozeExam.read(tmp_path / "exam.npz"), SAMPLE).sheet()
    assert sheet.score is None and "too few articles" in sheet.absent


def numbered(articles):
    texts = [text.replace(",", "").split() for text in articles]
    words = list(dict.fromkeys(word for text in texts for word in text))
    return NumberedText(words, [np.array([*map(words.index, text), -1]) for text in texts])


def test_copied_places_are_those_of_a_plain_search():
    def passages(text):
        return [tuple(text[at : at + 8]) for at in range(len(text) - 7)]

    chance, words = random.Random(1), ["a", "b"]
    texts = [chance.choices(words, k=chance.randint(1, 22)) for _ in range(24)]
    trained, held, expected = texts[:8], texts[8:], []
    for number, text in enumerate(held):
        others = trained + held[:number]
        known = {passage for other in others for passage in passages(other)}
        starts = [at for at, passage in enumerate(passages(text)) if passage in known]
        copied = [any(0 <= at - start < 8 for start in starts) for at in range(len(text))]
        whole = 2 * sum(copied) > len(text) or sorted(text) in map(sorted, others)
        expected.append([one or whole for one in copied])
    ids = np.array([n for text in held for n in [*map(words.index, text), -1]])
    articles = np.arange(len(held)).repeat([len(text) + 1 for text in held])
    found = copied_places(words, ids, articles, numbered(map(" ".join, trained)))
    assert found.tolist() == [one for text in expected for one in [*text, False]]
    assert {(any(text), all(text)) for text in expected} == {(0, 0), (1, 0), (1, 1)}


def test_no_question_comes_from_a_passage_that_was_trained_on(articles, tmp_path):
    """The copies differ in case and punctuation, and stand inside other articles."""
    lines = [*articles * 5, *(f"Re: {text.upper().replace(',', ';')} ok" for text in articles)]
    lines += [" ".join(reversed(text.split())) for text in articles] * 2
    lines += [" ".join(random.Random(n).sample(WORDS, 30)) for n in range(400)]
    held = HeldOut()
    tokenise(held.watch(["\n".join([*lines, ""]).encode()], 42, 0), ["x"], 0, 1, 42, tmp_path)
    held.write(tmp_path / HELD_OUT_FILE)
    write_exam([tmp_path], 0.95, "words", 42, [], tmp_path / "exam.npz")
    exam = ClozeExam.read(tmp_path / "exam.npz")
    assert len(exam) > 100
    assert not [passage for passage in exam.passages if "и" in passage.split()]
    assert "left out, as copies" in sit_cloze(vectors_with(1), exam).sheet().about


def test_one_huge_article_does_not_make_the_exam(articles):
    exam = set_exam(held_out([*articles, " ".join(WORDS * 300)]), "words", 42)
    assert np.mean(exam.articles == len(articles)) < 0.25  # of 98% of the text


def test_a_models_sheets_and_the_exam_that_leads(exam, tmp_path):
    exam.write(tmp_path / "exam.npz")
    vectors_with(1).save(tmp_path / "v.bin")
    for name, prefix in [("near.csv", "слово"), ("far.csv", "x")]:
        rows = [f"{prefix}0_0,{prefix}{n % 2}_{n},{9 - 5 * (n % 2)}\n" for n in range(1, 6)]
        (tmp_path / name).write_text("".join(rows), "utf-8")

    def score(*questions, sample=SAMPLE):
        paths = [tmp_path / name for name in questions]
        score_model(tmp_path / "v.bin", paths, tmp_path, 1, tmp_path / "exam.npz", sample)
        return read_sheets(tmp_path)

    sheets = score("far.csv", "near.csv")
    assert list(sheets) == ["google", "far", "near", "wordsim353", "simlex999", "cloze"]
    assert list(sheets["near"].columns) == ["near.spearman", "near.coverage", "near.spearman_all"]
    direct = sit_cloze(vectors_with(1), exam).sheet()
    assert (sheets["cloze"].score, sheets["cloze"].exam_id) == (direct.score, direct.exam_id)
    assert sheets["cloze"].parts["role"].score == direct.parts["role"].score
    right = [
        row for row in read_records(tmp_path / "predictions-cloze.csv") if row["correct"] == "1"
    ]
    assert 100 * len(right) / len(exam) == pytest.approx(direct.score)
    assert all(row["predicted"] == row["expected"] for row in right)

    assert (leading_exam(sheets), leading_exam(sheets, "far")) == ("near", "far")
    del sheets["near"]
    assert leading_exam(sheets) == "cloze"
    for known, correct, leader in [
        (12_000, 500, "google"),
        (6000, 500, "cloze"),
        (12_000, 9, "cloze"),
    ]:
        outcomes = sheets["google"].outcomes.copy()
        outcomes[:known], outcomes[:correct] = Outcome.WRONG, Outcome.RIGHT
        google = replace(sheets["google"], marks=replace(sheets["google"].marks, outcomes=outcomes))
        assert leading_exam(sheets | {"google": google}) == leader

    vectors_with(1, [f"/c/ru/{word}" for word in WORDS]).save(tmp_path / "v.bin")
    with pytest.raises(WordlabError, match=r"v\.bin: .*cover nothing of any exam.*/c/ru/"):
        score(sample=None)
