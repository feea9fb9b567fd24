import copy
import re
from dataclasses import replace

import pytest

from tests.report.made_up_runs import SCRIPT
from wordlab.files.atomic import write_json
from wordlab.report.analysis.comparisons import Comparer
from wordlab.report.analysis.run import Experiment, load_run
from wordlab.report.analysis.tables import summary_rows
from wordlab.report.page import opening
from wordlab.report.page.closing import closing
from wordlab.score.outcomes import Outcome


def only(run, *names):
    """The run with these experiments alone."""
    experiments = [each for each in run.experiments if each.name in names]
    trained = list(dict.fromkeys(model for each in experiments for model in each.models))
    return replace(run, experiments=experiments, trained=trained, pretrained=[])


def test_two_corpora_with_one_label_are_not_taken_for_two_seeds(english, tmp_path):
    manifest = copy.deepcopy(english.run.manifest)
    for entry in manifest["models"].values():
        entry["corpus"] = "train.txt"
    write_json(tmp_path / "manifest.json", manifest)
    run = load_run(tmp_path / "manifest.json")
    comparer = Comparer(run)

    assert comparer.judge("google").seeds.degrees_of_freedom == 2  # those of `noise` alone
    assert [row.verdict for row in comparer.experiments[run.experiments[3]]] == [
        "reference",
        "better",
    ]
    assert len({run.label(variant) for variant in run.variants}) == len(run.variants) == 7


def test_an_experiment_is_compared_within_itself(english):
    big, small = english.table("experiment-1-1")
    assert float(small["accuracy"]) < english.run.baseline.score("google")
    assert (big["verdict"], small["verdict"]) == ("reference", "better")
    gap = float(small["accuracy"]) - float(big["accuracy"])
    assert float(small["difference"]) == pytest.approx(gap, abs=0.011)
    (finding,) = (row for row in english.table("differences") if row["experiment"] == "=1+1")
    assert finding == small


def test_a_single_change_is_compared_with_the_baseline(english):
    run = only(english.run, SCRIPT)
    baseline, glove, _ = run.trained
    experiments = [Experiment("only", [], [baseline]), Experiment("one", ["method"], [glove])]
    (row,) = Comparer(replace(run, experiments=experiments, trained=[baseline, glove])).findings
    assert (row.phrase, row.reference_phrase, row.verdict) == ("glove", "the baseline", "one seed")
    assert "repeats" in row.record()["advice"]


def test_all_that_differs_is_shown(english):
    rows = {row["variant"]: row["also_differs"] for row in english.table("differences")}
    for change in ("window 10 (was 5)", "x_max 10", "epochs 15 (was 5)", "add_context true"):
        assert change in rows["method glove"]
    assert "negative" not in rows["method glove"]
    assert rows["stopwords stop.txt"] == ""


def test_a_setting_that_came_out_the_same_is_no_difference(english, monkeypatch):
    run = only(english.run, SCRIPT)
    baseline, _, positional = run.trained
    assert positional.settings["sample"] is None
    monkeypatch.setitem(positional.shown, "sample", baseline.shown["sample"])
    (row,) = (row for row in Comparer(run).findings if row.variant.first is positional)
    assert "window" in row.also_changed
    assert "sample" not in row.also_changed


def test_the_highest_score_is_not_called_best_if_it_ties(english, monkeypatch):
    """GloVe becomes positional, but for a few answers."""
    run = only(english.run, SCRIPT, "noise")
    _, glove, positional = run.experiments[0].models
    sheet = positional.sheets["google"]
    outcomes = sheet.outcomes.copy()
    outcomes[::5000] = Outcome.WRONG
    sheet = replace(sheet, marks=replace(sheet.marks, outcomes=outcomes))
    monkeypatch.setitem(glove.sheets, "google", sheet)
    sentence = opening.findings(Comparer(run))[1]
    assert re.match(r"No one change is best: positional .* ties within noise with glove", sentence)


def test_extra_seeds_count_as_noise_and_as_no_experiment(english, tmp_path):
    manifest = copy.deepcopy(english.run.manifest)
    del manifest["experiments"][1]
    write_json(tmp_path / "manifest.json", manifest)
    run = load_run(tmp_path / "manifest.json")
    assert {row["seed"] for row in summary_rows(run)} == {42, None}
    found = [row.difference for row in Comparer(run).findings]
    assert found == [row.difference for row in Comparer(english.run).findings]


def test_a_lucky_seed_is_never_a_finding_nor_the_best(english):
    run = only(english.run, "noise", "stop words")
    first, *others = (model.sheets["google"].score for model in run.experiments[0].models)
    assert max(others) > first
    comparer = Comparer(run)
    assert [row.name for row in comparer.findings] == ["stopwords stop.txt"]
    assert comparer.best == run.baseline
    assert "No change beats the baseline by more than noise." in opening.findings(comparer)
    verdicts = [row["verdict"] for row in english.table("experiment-noise")]
    assert verdicts == ["baseline", "another seed", "another seed"]


def test_the_opening_states_the_findings(english):
    baseline, best, worse, unclear, kinds, corpora, pretrained, seeds = opening.findings(
        Comparer(english.run)
    )
    assert "skipgram (each word predicts the words around it)" in baseline
    assert best.startswith("The best change is positional (CBOW that")
    assert worse.startswith("Worse than the baseline: glove (")
    assert unclear.startswith("Within noise of the baseline: removing the words of stop.txt")
    assert "glove is better on semantic" in kinds
    assert "worse on syntactic" in kinds
    assert "the baseline" not in corpora
    assert pretrained.startswith("The pretrained theirs scores")
    assert seeds.startswith("Another seed")


def test_an_exam_that_is_barely_covered_gets_no_verdict_and_no_figure(foreign):
    comparer = Comparer(replace(foreign.run, chosen_exam="google"))
    ending = closing(comparer, opening.findings(comparer))
    assert ending["columns"] == ["experiment", "variant", "seconds"]
    (sentence,) = ending["after"]
    assert "no verdicts" in sentence
    assert "cloze" in sentence


def test_repeats_are_compared_as_means(foreign):
    a, b, c, d = (model.sheets["cloze"].score for model in foreign.run.experiments[0].models)
    narrow, wide = foreign.table("experiment-window")
    assert narrow["runs"] == wide["runs"] == "2"
    assert (wide["exam"], wide["verdict"]) == ("cloze", "worse")
    assert c != d
    assert float(wide["difference"]) == pytest.approx((c + d - a - b) / 2, abs=0.006)


def test_cloze_compares_only_models_of_one_corpus(foreign):
    *_, other, other_wide = foreign.table("experiment-corpora")
    assert (other["verdict"], other["difference"]) == ("different exams", "")
    assert (other_wide["verdict"], other_wide["reference"]) == ("worse", "corpus small/train.txt")


def test_the_first_lines_say_what_the_token_rule_dropped(english, monkeypatch):
    assert opening.losses(english.run) == []
    statistics = english.run.baseline.first.text.statistics
    monkeypatch.setitem(statistics, "lost_share", 0.07)
    monkeypatch.setitem(statistics, "commonest_losses", [["für", 123]])
    (note,) = opening.losses(english.run)
    assert "7.0%" in note
    assert "für (123)" in note
