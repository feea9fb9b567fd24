"""`make test-conda`, with `conda` on the path: the jobs run in the environment of envs/."""

import json

from tests.workflow.project import EXPERIMENTS, Project


def test_the_starter_runs_in_the_conda_environment(tmp_path):
    project = Project(tmp_path)
    project.configure(experiments=EXPERIMENTS)
    project.run("--sdm", "conda", "--conda-create-envs-only")
    # Any Python of that environment now signs in as it starts.
    (libraries,) = tmp_path.glob(".snakemake/conda/*/lib/python3.14/site-packages")
    register = tmp_path / "register"
    (libraries / "sitecustomize.py").write_text(
        f"import sys\nprint(*sys.orig_argv, file=open({json.dumps(str(register))}, 'a'))"
    )
    project.run("--sdm", "conda")
    assert len(project.vectors()) == 4
    assert (tmp_path / "results/report.html").is_file()
    assert {"clean_dump", "tokenise", "train", "report"} <= set(register.read_text().split())
