import http.server
import re
import subprocess
import sys
import threading
from functools import partial

import psutil
import pytest

from tests.workflow.project import Project, wait_until, write_parts


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "work")


def test_init_never_overwrites_a_config(project):
    project.write({"config.yaml": "mine"})
    project.command[-1] = "init"
    assert "exists already" in project.run(succeeds=False)
    assert (project.folder / "config.yaml").read_text() == "mine"


def test_an_empty_folder_runs_the_starter_and_says_so(project):
    subprocess.run([sys.executable, "-m", "wordlab", "init"], cwd=project.folder, check=True)
    (project.folder / "mine.yaml").write_text("experiments: {only: {}}\nbaseline: {epochs: 1}")
    output = project.run("samples", "--configfile", "mine.yaml")
    assert "This is the starter corpus" in output
    assert "run --config corpus=" in output
    assert len(project.vectors()) == 1
    assert (project.folder / "results/report.html").is_file()
    assert (project.folder / "results/samples/starter-r0.95-seed42.txt").stat().st_size
    assert not project.pending("--configfile", "mine.yaml")


def test_a_run_ends_with_a_caller_that_is_killed_as_it_starts(project):
    project.command = [sys.executable, "-c", "import wordlab; wordlab.run()"]
    caller = project.start()
    wait_until(psutil.Process(caller.pid).children)
    caller.kill()
    caller.wait()
    assert "Estimate" not in caller.stdout.read()


def test_a_config_file_that_snakemake_cannot_read_is_explained(project):
    (project.folder / "mine.yaml").write_text("corpus: text8", "utf-16")
    output = project.run("--configfile", "mine.yaml", succeeds=False)
    assert re.search(r"wordlab: error: mine\.yaml: .*UTF-8", output)


def test_a_download_is_never_repeated(project, tmp_path):
    served = write_parts(tmp_path / "served", parts=2)
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        urls = [f"http://127.0.0.1:{server.server_port}/part_{n}.txt.gz" for n in range(2)]
        project.configure(corpus=urls, experiments={"only": {}})
        # Each download is a part, so the first must be counted for the second's draws.
        assert "count the articles" in project.run("--until", "tokenise")
        server.shutdown()
    (fetched,) = project.folder.glob("data/downloads/*part_0.txt.gz")
    assert fetched.read_bytes() == (served / "part_0.txt.gz").read_bytes()
    assert not project.pending().keys() & {"download", "tokenise"}
    assert project.pending("--forceall").keys() & {"download", "tokenise"} == {"tokenise"}
