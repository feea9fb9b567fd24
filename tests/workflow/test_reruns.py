"""Each test changes one thing in a finished run, and names every job that this brings back."""

import csv
import os
import re
import shutil
from collections import Counter

import pytest

from tests.workflow.project import EXPERIMENTS, Project
from wordlab.workflow.places import WORKFLOW

SUMMING_UP = Counter(write_tables=1, write_report=1)
SCORING = SUMMING_UP + Counter(score=4, score_pretrained=1)
FROM_VOCABULARY = SUMMING_UP + Counter(vocabulary=1, cooccur=1, train=4, score=4)
ONE_MODEL = Counter(train=1, score=1)


@pytest.fixture
def upgraded(copied, tmp_path):
    """The same folder, run by a copy of the code that a test may edit."""
    code = tmp_path / "code"
    for name in ("src", "scripts", "rules", "profiles", "envs"):
        shutil.copytree(WORKFLOW / name, code / name)
    shutil.copy(WORKFLOW / "Snakefile", code)
    return Project(copied.folder, os.environ | {"PYTHONPATH": str(code / "src")})


def edit(project, name, pattern, replacement):
    source = project.folder.parent / "code" / name
    text, found = re.subn(pattern, replacement, source.read_text(), count=1)
    assert found
    source.write_text(text)


def raise_revision(project, name):
    edit(project, f"src/wordlab/{name}", r"revision=(\d+)", r"revision=1\1")


def rewrite_keeping_size_and_date(path, content):
    before = path.stat()
    assert len(content) == before.st_size
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_run_opens_with_its_text_and_ends_with_its_table(finished):
    opening = finished.output.partition("[1/")[0]
    assert "my parts" in opening
    assert "The baseline uses 50% of the articles, under tokens: words." in opening
    assert "Estimate: about" in opening
    assert re.search(r"\[(\d+)/\1\] ", finished.output)
    assert "glove" in finished.output.partition("write the report")[2].lower()
    assert str(finished.folder / "results") in finished.output
    assert "starter" not in finished.output
    with (finished.folder / "results/summary.csv").open(encoding="utf-8-sig") as summary:
        rows = list(csv.DictReader(summary))
    assert len(rows) == 3
    assert all((finished.folder / row["vectors"]).is_file() for row in rows)


def test_a_copy_new_dates_other_cores_and_another_budget_rerun_nothing(copied):
    for path in [*copied.folder.glob("my parts*/*"), *copied.folder.glob("results/work/**/*.*")]:
        os.utime(path, (4e9, 4e9))
    output = copied.run("samples", "--cores", "1", "--config", "memory_mb=64")
    assert "Nothing to be done" in output
    assert "open report.html" in output


def test_a_move_together_with_the_texts_retrains_nothing(copied, tmp_path):
    next(copied.folder.glob("my parts*")).rename(tmp_path / "my parts {\xe9}")
    copied.configure(corpus="../my parts {\xe9}")
    moved = Project(tmp_path.rename(tmp_path.with_suffix(".moved")) / "work")
    assert moved.pending("--config", "baseline={stopwords: ./stop.txt}") <= SUMMING_UP


def test_without_snakemakes_records_no_date_retrains(copied):
    shutil.rmtree(copied.folder / ".snakemake")
    for path in copied.folder.glob("results/models/*/*"):
        os.utime(path, (1e9, 1e9))
    assert "train" not in copied.pending()


def test_a_new_model_builds_on_results_dated_in_the_future(copied):
    for path in copied.folder.glob("results/**/*"):
        os.utime(path, (4e9, 4e9))
    copied.configure(experiments=EXPERIMENTS | {"new": {"method": "glove", "seed": 2}})
    output = copied.run("--until", "train")
    assert "[1/1] train" in output


def test_comments_a_moved_module_another_method_and_a_new_setting_rerun_nothing(upgraded):
    package = upgraded.folder.parent / "code/src/wordlab"
    for name in ("errors.py", "methods/glove/trainer.py", "vocabulary/filters.py"):
        edit(upgraded, f"src/wordlab/{name}", r"\Z", "# a comment\n")
    (package / "kernels/simd.py").rename(package / "simd.py")
    edit(upgraded, "rules/train.smk", "--threads", " --threads")
    raise_revision(upgraded, "methods/svd/__init__.py")
    new_setting = "      novelty: {type: integer, default: 0}\n      min_count:"
    edit(upgraded, "src/wordlab/config/schema.yaml", "      min_count:", new_setting)
    edit(upgraded, "src/wordlab/methods/common.py", '"seed": 42', '"seed": 42, "twist": 0')
    assert upgraded.pending("--until", "score") == Counter()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("vocabulary/stages.py", FROM_VOCABULARY),
        ("methods/glove/__init__.py", SUMMING_UP + ONE_MODEL),
    ],
)
def test_a_raised_revision_reruns_its_stage_and_what_follows(upgraded, name, expected):
    raise_revision(upgraded, name)
    assert upgraded.pending() == expected


def test_renaming_and_removing_experiments_trains_nothing(copied):
    copied.configure(experiments={"renamed": {}, "again": {"window": [2]}})
    assert copied.pending() == SUMMING_UP


def test_new_models_share_the_token_ids_and_if_they_can_the_sample_and_the_counts(copied):
    new = {"seed": {"method": "glove", "seed": 1}, "less": {"ratio": 0.3}}
    copied.configure(experiments=EXPERIMENTS | new)
    assert copied.pending() == SUMMING_UP + Counter(vocabulary=1, train=2, score=2)


def test_a_larger_ratio_tokenises_again_and_retrains_nothing(copied):
    copied.configure(experiments=EXPERIMENTS | {"new": {"ratio": 0.9}})
    assert copied.pending() == SCORING + ONE_MODEL + Counter(tokenise=1, vocabulary=1, cloze=1)


def test_an_edit_that_keeps_the_size_and_date_is_seen(copied):
    assert not copied.pending()
    rewrite_keeping_size_and_date(copied.folder / "stop.txt", b"man\n")
    assert copied.pending() == FROM_VOCABULARY + Counter(cloze=1, score_pretrained=1)


def test_a_changed_corpus_reruns_all_that_is_built_on_it(copied):
    first, second, _ = sorted(copied.folder.glob("my parts*/*"))
    second.write_bytes(second.read_bytes() + first.read_bytes())
    os.utime(second, (1e9, 1e9))
    from_text = Counter(tokenise=1, cloze=1, write_sample=1, score_pretrained=1)
    assert copied.pending("samples") == FROM_VOCABULARY + from_text


def test_a_changed_exam_is_sat_again(copied):
    (copied.folder / "exam.txt").write_text(": mine\nboy girl man woman\n")
    assert copied.pending() == SCORING


def test_replaced_pretrained_vectors_and_report_settings_retrain_nothing(copied):
    (copied.folder / "it's.vec").write_text("man 1 0\nking 1 1\n")
    copied.configure(report={"neighbours": ["boy"]})
    assert copied.pending() == SUMMING_UP + Counter(score_pretrained=1)


def test_a_deleted_model_is_trained_again(copied):
    next(copied.folder.glob("results/models/*glove*/vectors.bin")).unlink()
    next(copied.folder.glob("results/models/*seed_43*/model.json")).unlink()
    assert copied.pending() == SUMMING_UP + ONE_MODEL + ONE_MODEL


def test_deleted_tables_figures_and_predictions_come_back(copied):
    patterns = ["categories.csv", "figures/*.svg", "models/*/predictions.csv", "samples/*"]
    paths = [min(copied.folder.glob(f"results/{pattern}")) for pattern in patterns]
    before = [path.read_bytes() for path in paths]
    for path in paths:
        path.unlink()
    assert "] score" not in copied.run("samples")
    assert [path.read_bytes() for path in paths] == before


def test_an_earlier_config_shows_its_own_results_again(copied):
    shown = [copied.folder / "results/summary.csv", copied.folder / "results/report.html"]
    before = [path.read_bytes() for path in shown]
    copied.run("tables", "--config", "experiments={only: {}}")
    assert shown[0].read_bytes() != before[0]
    assert "] write" not in copied.run()
    assert [path.read_bytes() for path in shown] == before


def test_deleted_working_files_are_made_when_needed_and_retrain_nothing(copied):
    shutil.rmtree(copied.folder / "results/work")
    assert not copied.pending()
    copied.configure(experiments=EXPERIMENTS | {"new": {"method": "glove", "seed": 1}})
    needed = Counter(tokenise=1, cloze=1, vocabulary=1, cooccur=1)
    assert copied.pending() == needed + SCORING + ONE_MODEL


def test_an_early_job_that_runs_again_hides_no_missing_result(copied):
    """As after a kill between a job's last write and Snakemake's note that it has finished."""
    next(copied.folder.glob("results/models/*glove*/vectors.bin")).unlink()
    assert copied.pending("--forcerun", "tokenise") == SUMMING_UP + ONE_MODEL + Counter(tokenise=1)
    shutil.rmtree(copied.folder / "results/work/samples")
    assert copied.pending("--forcerun", "tokenise", "--until", "train")["train"] == 1


def test_a_forced_training_has_its_sample_made_and_is_scored_again(copied):
    shutil.rmtree(copied.folder / "results/work/samples")
    assert copied.pending("--forcerun", "train") == FROM_VOCABULARY - Counter(cooccur=1)
