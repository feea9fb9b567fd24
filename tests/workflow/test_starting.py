"""From a machine's Python, home and notebook, or from another workflow, to a run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wordlab
from tests.workflow.project import Project, write_parts
from wordlab.api import runs
from wordlab.errors import WordlabError
from wordlab.terminal.run_summary import next_command
from wordlab.workflow import launcher
from wordlab.workflow.places import WORKFLOW


@pytest.mark.parametrize(
    "option", ["--config corpus=text8", "--configfile a.yaml", "--resources mem_mb=9"]
)
def test_a_target_may_follow_an_option_that_takes_a_list(tmp_path, monkeypatch, option):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").touch()
    command = launcher.snakemake_arguments([*option.split(), "tables"])
    assert command[-3:] == ["tables", *option.split()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a=b tables", "unknown key 'a'"),
        ("corpus = text8", "not KEY=VALUE"),
        ("corpus=my texts", "quote a value"),
        ("baseline.window=3", "nest keys"),
    ],
)
def test_a_bad_pair_after_config_is_explained(arguments, message):
    with pytest.raises(WordlabError, match=f"^--config: .*{message}"):
        launcher.run(["--config", *arguments.split()])


def test_a_call_from_a_notebook_with_no_home_shows_its_output(copied, monkeypatch, capsys):
    monkeypatch.setenv("HOME", os.devnull)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    summary = wordlab.run({"memory_mb": 64}, folder=copied.folder)
    printed = capsys.readouterr()
    assert "Nothing to be done" in printed.err
    assert "open report.html" in printed.out
    assert len(summary) == 3


def test_a_call_leaves_its_config_where_nodes_see_it_and_their_cores_to_them(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(runs, "_run_command", lambda arguments, _: commands.append(arguments) or 1)
    with pytest.raises(WordlabError, match="the run failed"):
        config = {"experiments": {"a": {"window": range(2, 4)}}}
        wordlab.run(config, folder=tmp_path, arguments=["--profile", "profiles/slurm"])
    assert "--cores" not in commands[0]
    (saved,) = (Path(arg.split("=")[1]) for arg in commands[0] if arg.startswith("--configfile"))
    assert saved.is_relative_to(tmp_path)
    assert json.loads(saved.read_text())["experiments"] == {"a": {"window": [2, 3]}}


def test_as_a_module_it_takes_its_config_and_other_rules_build_on_it(tmp_path):
    write_parts(tmp_path / "texts", parts=1)
    config = {"corpus": "texts", "baseline": {"vector_size": 8}, "experiments": {"only": {}}}
    project = Project(tmp_path).bare(tmp_path / "Snakefile")
    project.write(
        {
            "config.yaml": "theirs: true",
            "Snakefile": f"""
module wordlab:
    snakefile: {str(WORKFLOW / "Snakefile")!r}
    config: {config!r}

use rule * from wordlab as words_*

rule mine:
    default_target: True
    input: "results/done"

rule after:
    input: rules.words_tables.input
    output: "results/done"
    shell: "cp results/summary.csv {{output}}"
""",
        }
    )
    project.run()
    assert "texts-skipgram" in (tmp_path / "results/done").read_text()
    shutil.copytree(tmp_path, moved := tmp_path.with_suffix(".moved"), copy_function=shutil.copy)
    project = Project(moved).bare(moved / "Snakefile")
    assert "words_train" not in project.pending()
    shutil.rmtree(moved / "results/work")
    assert "words_train" not in project.pending("--rerun-triggers", "mtime")


def test_the_next_step_works_where_the_user_stands(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("MAKELEVEL", "1")
    monkeypatch.chdir(WORKFLOW)
    assert next_command("-n", WORKFLOW) == 'make run ARGS="-n"'
    monkeypatch.chdir(tmp_path)
    subprocess.run(next_command("--help", WORKFLOW), shell=True, check=True, capture_output=True)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    assert next_command("-n", WORKFLOW) == "wordlab run -n"
