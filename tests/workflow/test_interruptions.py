import os
import signal
import subprocess

import psutil
import pytest

from benchmarks.kills import trial
from tests.workflow.project import EXPERIMENTS, Project, start_job, wait_until, write_parts


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    """A project whose one model trains for far longer than a test."""
    project = Project(tmp_path_factory.mktemp("endless"))
    write_parts(project.folder / "data", parts=1, articles=2000)
    project.configure(baseline={"ratio": 1, "epochs": 10000, "sample": 0}, experiments={"a": {}})
    return project


@pytest.fixture
def training(endless):
    """That project's run, and the process of its training job."""
    for log in endless.folder.glob("results/logs/train/*.log"):
        log.unlink()
    run = endless.start()
    wait_until(lambda: list(endless.folder.glob("results/logs/train/*.log")))
    (job,) = [one for one in psutil.Process(run.pid).children(True) if "train" in one.cmdline()]
    job.nice(19)
    yield run, job
    run.kill()
    run.communicate()


def test_a_second_run_is_refused_and_jobs_end_with_a_killed_first(endless, training):
    run, job = training
    output = endless.run(succeeds=False)
    assert f"another run is at work in {endless.folder} (process {run.pid}" in output
    assert job.is_running()
    run.kill()
    wait_until(lambda: not job.is_running() or job.status() == psutil.STATUS_ZOMBIE)


def test_a_job_that_is_killed_is_reported_plainly(training):
    run, job = training
    job.kill()
    output = run.communicate(timeout=60)[0]
    assert run.returncode
    assert "a train job was stopped" in output
    assert "Error" not in output


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "notebook"])
def test_ctrl_c_ends_the_run_and_is_not_taken_for_a_failure(endless, training, send):
    run, _ = training
    send(run.pid, signal.SIGINT)
    output = run.communicate(timeout=60)[0]
    assert run.returncode == 130
    assert output.count("Interrupted. The same command goes on from where it was.") == 1
    assert "stopped" not in output
    assert "Traceback" not in output
    assert "Error" not in output
    assert not endless.vectors()


def test_a_job_waits_for_a_copy_that_outlived_its_run(tmp_path):
    (tmp_path / "stage.py").write_text(
        "import sys\nopen('order', 'a').write('+')\nsys.stdin.read()\nopen('order', 'a').write('-')"
    )
    first = start_job(tmp_path, stdin=subprocess.PIPE)
    wait_until((tmp_path / "order").exists)
    second = start_job(tmp_path, stdin=subprocess.DEVNULL)
    with pytest.raises(subprocess.TimeoutExpired):
        second.wait(timeout=1)
    first.communicate()
    assert second.wait(timeout=60) == 0
    assert (tmp_path / "order").read_text() == "+-+-"


def test_kills_at_random_moments_end_in_the_undisturbed_bytes(tmp_path):
    config = {
        "corpus": str(write_parts(tmp_path / "parts", articles=500)),
        "baseline": {"ratio": 1, "vector_size": 8},
        "experiments": EXPERIMENTS,
    }
    outcome = trial(config, tmp_path, kills=4, seed=0)
    assert (outcome.kills, outcome.faults) == (4, [])
    assert len(Project(tmp_path / "killed").vectors()) == 4
