"""`make test-wheel`: installed by pip alone, the package does the main job with no checkout."""

import os
import subprocess
import sys

import pytest

from tests.workflow.project import Project
from wordlab.workflow.places import WORKFLOW


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def from_a_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, WORKFLOW], check=True)
    pins = WORKFLOW / "envs/requirements.txt"
    return sys.executable, ["--constraint", pins, *folder.glob("*.whl")]


def from_git(folder):
    """As the README says: the last commit, on the user's Python, with no pins."""
    return os.environ.get("PYTHON", sys.executable), [f"git+{WORKFLOW.as_uri()}"]


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_it_runs_in_an_empty_folder_and_writes_nothing_to_its_install(tmp_path, source):
    python, wanted = source(tmp_path)
    venv = tmp_path / "new venv"
    subprocess.run([python, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", *wanted], check=True)
    installed = files_in(venv)

    environment = os.environ | {"WORDLAB_CACHE": str(tmp_path / "cache"), "PYTHONPATH": ""}
    project = Project(tmp_path / "empty", environment=environment)
    project.command = [venv / "bin/wordlab"]
    project.run("init")
    project.command.append("run")
    assert "starter" in project.run()
    assert len(project.vectors()) == 12
    assert (project.folder / "results/report.html").is_file()
    assert not project.pending()
    assert files_in(venv) == installed
    assert "conda-forge" in project.run("--config", "corpus=text8", succeeds=False)
