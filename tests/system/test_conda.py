"""`make test-conda`, with `conda` on the path: the jobs run in the environment of envs/."""

import json

from tests.workflow.project import EXPERIMENTS, Project, write_parts


def test_the_starter_runs_in_the_conda_environment(tmp_path):
    project = Project(tmp_path)
    write_parts(tmp_path / "parts")
    project.configure(experiments=EXPERIMENTS | {"corpora": {"corpus": ["starter", "parts"]}})
    project.run("--sdm", "conda", "--conda-create-envs-only")
    # Any Python of that environment now signs in as it starts.
    (libraries,) = tmp_path.glob(".snakemake/conda/*/lib/python3.14/site-packages")
    register = tmp_path / "register"
    (libraries / "sitecustomize.py").write_text(
        f"import sys\nprint(*sys.orig_argv, file=open({json.dumps(str(register))}, 'a'))"
    )
    project.run("--sdm", "conda")
    assert len(project.vectors()) == 5
    assert (tmp_path / "results/report.html").is_file()
    assert {"clean_dump", "train", "compare", "report"} <= set(register.read_text().split())
