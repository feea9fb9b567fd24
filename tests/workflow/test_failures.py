import json
import os
import re
import shutil

import pytest

from tests.workflow.project import Project, start_job, write_parts
from wordlab.files.hashing import hash_file

USUAL = ("[", "Using", "Corpus", "The baseline", "The models", "Estimate")
HALVES_THE_CORPUS_AT_THE_START = """
import gzip, pathlib, wordlab.cli, wordlab.workflow.hooks as hooks
hooks.introduce = lambda _: pathlib.Path("data/part_1.txt.gz").write_bytes(gzip.compress(b"king"))
wordlab.cli.main()
"""


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    write_parts(tmp_path / "data")
    project.configure(baseline={"vector_size": 8}, experiments={"a": {"ratio": [0.5, 1]}})
    return project


def refusal(project, *arguments):
    """The one message of a run that fails."""
    output = project.run(*arguments, succeeds=False)
    assert not project.vectors()
    assert not (project.folder / "results/summary.csv").exists()
    rest = [line for line in output.splitlines() if not line.startswith(USUAL)]
    assert len(rest) == 1, output
    assert rest[0].startswith("wordlab: error: ")
    return rest[0]


def test_a_bad_config_stops_before_any_job(project):
    (project.folder / "mine.yaml").write_text("baseline: {windw: 3}")
    assert "mine.yaml: baseline: unknown key 'windw'" in refusal(project, "--configfile=mine.yaml")
    assert not (project.folder / "results").exists()


def test_a_configured_corpus_that_is_missing_is_not_replaced(project):
    assert "nowhere" in refusal(project, "--config", "corpus=nowhere")


def test_a_damaged_part_is_named_and_the_mended_one_is_read_whatever_its_date(project):
    shutil.rmtree(project.folder / "data")
    part = write_parts(project.folder / "data", articles=1000) / "part_0.txt.gz"
    whole = part.read_bytes()
    part.write_bytes(whole[:-6])
    assert "data/part_0.txt.gz" in refusal(project)
    part.write_bytes(whole)
    os.utime(part, (4e9, 4e9))
    assert "tokenise data/part_0.txt.gz" in project.run("--until", "tokenise")


def test_a_cause_that_several_jobs_share_is_told_once(project):
    (project.folder / "stop.txt").write_bytes("the\nof\n".encode("utf-16"))
    message = refusal(project, "--keep-going", "--config", "baseline={stopwords: stop.txt}")
    assert "stop.txt" in message
    assert "UTF-8" in message


def test_a_run_that_cannot_fit_on_the_disk_stops_before_it_starts(project):
    full = "import shutil; usage = shutil.disk_usage('.')._replace(free=1000)\n"
    project.write({"site/sitecustomize.py": f"{full}shutil.disk_usage = lambda _: usage"})
    project.environment = os.environ | {"PYTHONPATH": str(project.folder / "site")}
    assert "of disk, and" in refusal(project)
    assert not list(project.folder.glob("results/work/corpora/*"))


def test_a_corpus_that_is_edited_once_the_run_has_started_fails_it(project):
    part = project.folder / "data/part_1.txt.gz"
    whole = part.read_bytes()
    project.command[1:3] = ["-c", HALVES_THE_CORPUS_AT_THE_START]
    assert "data/part_1.txt.gz: changed during the run" in refusal(project)
    part.write_bytes(whole)
    assert Project(project.folder).pending()["tokenise"] == 1


def test_a_job_leaves_nothing_of_a_file_that_was_edited_and_restored_under_it(tmp_path):
    (tmp_path / "text").write_text("whole")
    (tmp_path / "reads").write_text(json.dumps([["text", hash_file(tmp_path / "text")]]))
    (tmp_path / "stage.py").write_text(
        "import os, time\ntime.sleep(0.02)\nos.mkdir('out')\nopen('out/ids', 'w').close()\n"
        "for text in ('half', 'whole'): open('text', 'w').write(text)"
    )
    assert start_job(tmp_path, "--reads", "reads", "--output", "out").wait() == 1
    assert "text: changed during the run" in (tmp_path / "log").read_text()
    assert not (tmp_path / "out").exists()


def test_a_failed_retraining_does_not_look_finished(copied):
    before = copied.vectors()
    tokens = next(copied.folder.glob("results/work/samples/*/tokens.i32"))
    whole = tokens.read_bytes()
    tokens.write_bytes(b"")
    name = min(name for name in before if "skipgram" in name)
    output = copied.run("--forcerun", f"results/models/{name}/vectors.bin", succeeds=False)
    assert "open report.html" not in output
    tokens.write_bytes(whole)
    output = copied.bare().run("tables")
    assert re.findall(r"Job \d+: (train|score) ", output) == ["train", "score"]
    assert copied.vectors() == before
