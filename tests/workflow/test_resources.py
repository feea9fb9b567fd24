import random
import re

import pytest

from tests.workflow.project import Project, write_parts
from wordlab.config.layers import layered
from wordlab.machine import usable_cores
from wordlab.workflow.costs import MB, Cost, cost_of
from wordlab.workflow.plan import Plan
from wordlab.workflow.resources import Needs, share_cores, widest


def threads(*seconds, cores, memory_mb=1e9, each_mb=0, later=0):
    costs = [Cost(one, each_mb * MB, parallel=True) for one in seconds]
    shares = share_cores(dict(enumerate(costs)), cores, memory_mb, later)
    return [shares[job] for job in range(len(costs))]


def test_models_run_side_by_side_and_only_the_last_are_widened():
    assert threads(*[1000] * 20, cores=16) == [1] * 16 + [4] * 4
    assert threads(*[1000] * 5, cores=2) == [1, 1, 1, 1, 2]
    assert threads(1000, cores=64) == [16]


def test_the_last_model_is_not_widened_if_scoring_can_fill_the_cores():
    assert threads(*[10] * 5, cores=2, later=10) == [1] * 5


def test_a_long_model_gets_the_threads_to_end_with_the_rest():
    assert threads(100, 300, 100, 100, 100, 100, cores=8) == [1, 3, 1, 1, 1, 1]


def test_cores_that_memory_leaves_idle_go_to_the_models_that_fit():
    assert threads(*[1000] * 16, cores=16, memory_mb=8000, each_mb=1600) == [4] * 16


def test_a_short_job_and_a_serial_one_get_one_thread():
    assert [widest(Cost(3, parallel=True)), widest(Cost(1000))] == [1, 1]


@pytest.mark.parametrize("seed", range(20))
def test_no_model_of_any_grid_outlasts_twice_an_even_share_of_the_work(seed):
    chance = random.Random(seed)
    seconds = [100 * 30 ** chance.random() for _ in range(chance.randint(1, 60))]
    shares = zip(seconds, threads(*seconds, cores=16), strict=True)
    assert max(one / share for one, share in shares) < 2 * sum(seconds) / 16


def test_requests_follow_the_corpus_and_the_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def costs(corpus):
        config = {"corpus": corpus, "experiments": {"a": {"vector_size": [100, 300]}}}
        plan = Plan(layered([("test", config)]))
        models = [plan.models[name] for name in plan.experiments["a"]]
        on_a_cluster = Needs(plan, None, 1000).threads(models[0])
        return *(cost_of(model, plan) for model in models), on_a_cluster

    (tiny, _, few), (narrow, wide, many) = costs(str(write_parts(tmp_path / "a"))), costs("course")
    assert tiny.seconds < narrow.seconds < wide.seconds
    assert tiny.memory_mb < narrow.memory_mb < wide.memory_mb
    assert (few, many) == (1, 16)


def most_at_once(project):
    (log,) = project.folder.glob(".snakemake/log/*")
    running, most = 0, 0
    for event in re.findall(r"^(Job \d+:|Finished jobid)", log.read_text(), re.M):
        running += 1 if event.startswith("Job") else -1
        most = max(most, running)
    return most


@pytest.fixture
def project(tmp_path):
    """Its first jobs are more than the machine's cores, and all ready at once."""
    project = Project(tmp_path)
    write_parts(tmp_path / "data", parts=1)
    project.configure(experiments={"a": {"sample_seed": [*range(usable_cores() + 1)]}})
    return project


def test_the_machines_limits_hold_whatever_cores_and_jobs_say(project):
    project.bare().run("--cores=999", "--jobs=999", "--until", "tokenise")
    assert most_at_once(project) <= usable_cores()


def test_jobs_share_no_more_memory_than_the_machine_has(project):
    small = "from wordlab import cli, machine; machine.usable_memory_mb = lambda: 600; cli.main()"
    project.command[1:3] = ["-c", small]
    project.run("--until", "tokenise")
    assert most_at_once(project) == 1


def test_the_cores_of_the_users_profile_win(project, monkeypatch):
    project.write({"site/config.yaml": "cores: 1"})
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(project.folder / "site"))
    project.run("--until", "tokenise")
    assert most_at_once(project) == 1
