import pytest

from wordlab.config.layers import load_config
from wordlab.workflow.plan import Plan
from wordlab.workflow.products import Cloze


@pytest.fixture
def exams(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a", "b", "stop"):
        (tmp_path / f"{name}.txt").write_text(f"some words of {name}\n")

    def exams(baseline=None, **changes):
        config = {"corpus": "a.txt", "baseline": baseline or {}, "experiments": {"one": changes}}
        return list(Plan(load_config(overrides=config)).all(Cloze).values())

    return exams


def test_other_experiments_leave_the_exam_as_it_is(exams):
    (alone,) = exams()
    changes = {"ratio": [1, 0.95, 0.5], "sample_seed": [1, 42], "tokens": ["whitespace", "words"]}
    (among_others,) = exams(**changes, stopwords=["remove", "keep"])
    assert (among_others.identity, among_others.token_ids[0].seed) == (alone.identity, 42)


def test_what_changes_the_exam(exams):
    changed = [exams(), exams({"sample_seed": 1}), exams({"tokens": "whitespace"})]
    changed.append(exams(stopwords=["keep", "stop.txt"]))
    assert len({exam.identity for (exam,) in changed}) == 4


def test_a_corpus_that_shares_files_has_an_exam_of_its_own(exams):
    """The other's held-out articles have other draws here, and so are trained on."""
    first, second = exams(corpus=[["b.txt", "a.txt"], "a.txt"])
    assert [len(exam.token_ids[0].part.corpus.files) for exam in (first, second)] == [2, 1]
    assert first.folder != second.folder
