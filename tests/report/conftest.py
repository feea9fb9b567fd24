from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.report.made_up_runs import english_run, foreign_run
from wordlab.files.csv_files import read_records
from wordlab.report.analysis.run import Run
from wordlab.report.analysis.tables import write_tables
from wordlab.report.page.writing import write_report


class Reported(NamedTuple):
    run: Run
    results: Path

    def table(self, name):
        return read_records(self.results / "tables" / f"{name}.csv")


def _reported(make, root):
    run = make(root)
    with chdir(root):
        write_tables(run, Path("results"))
        write_report(run, Path("results"))
    return Reported(run, root / "results")


@pytest.fixture(scope="session")
def english_once(tmp_path_factory):
    return _reported(english_run, tmp_path_factory.mktemp("english"))


@pytest.fixture(scope="session")
def foreign_once(tmp_path_factory):
    return _reported(foreign_run, tmp_path_factory.mktemp("foreign"))


@pytest.fixture
def english(english_once, monkeypatch):
    """A run with pretrained vectors, two corpora and a user's exams. Google's questions lead."""
    monkeypatch.chdir(english_once.results.parent)
    return english_once


@pytest.fixture
def foreign(foreign_once, monkeypatch):
    """A run with no English, two corpora and repeats."""
    monkeypatch.chdir(foreign_once.results.parent)
    return foreign_once
