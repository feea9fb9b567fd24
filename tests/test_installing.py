"""What the package holds and needs, with gensim and without."""

import re
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
import yaml

import wordlab
from tests import oracle
from wordlab.config.layers import load_config
from wordlab.files.built_in import BUILT_IN
from wordlab.workflow.plan import Plan

TOP = Path(__file__).parents[1]
PROJECT = tomllib.loads((TOP / "pyproject.toml").read_text())["project"]
ONE_LINE = r"\A.* needs gensim, .*conda-forge.*\Z"


@pytest.fixture
def no_gensim(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "gensim", None)
    monkeypatch.chdir(tmp_path)


def test_the_built_in_files_are_gensims():
    files = [path for path in BUILT_IN.iterdir() if path.name != "stopwords.txt"]
    assert len(files) == 4
    for path in files:
        assert path.read_bytes() == oracle.gensim_file(path.name).read_bytes()


@pytest.mark.parametrize(
    "config",
    [
        "baseline: {engine: gensim}\nexperiments: {only: {}}",
        "experiments: {a: {method: [cbow, fasttext]}}",
        "pretrained: [glove-wiki-gigaword-100]",
        "corpus: text8",
    ],
)
def test_a_run_that_needs_gensim_stops_as_it_is_planned(no_gensim, config):
    Path("config.yaml").write_text(config)
    with pytest.raises(wordlab.WordlabError, match=ONE_LINE):
        Plan(load_config())


def test_a_call_that_needs_gensim_stops_before_it_reads(no_gensim):
    texts = iter(["ox emu"])
    with pytest.raises(wordlab.WordlabError, match=ONE_LINE):
        wordlab.train(texts, method="fasttext")
    assert list(texts) == ["ox emu"]
    with pytest.raises(wordlab.WordlabError, match=ONE_LINE):
        wordlab.WordVectors(["ox"], np.ones((1, 2), np.float32)).to_gensim()


def test_the_pins_cover_the_package_and_the_conda_environment_agrees():
    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower()

    lines = (TOP / "envs/requirements.txt").read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    pins = {name(line): line.split("=")[-1] for line in lines}
    needed = set(map(name, PROJECT["dependencies"]))
    extras = {name(line) for extra in PROJECT["optional-dependencies"].values() for line in extra}
    assert needed | extras <= {*pins, "wordlab"}

    *conda, pip = yaml.safe_load((TOP / "envs/wordlab.yaml").read_text())["dependencies"]
    versions = {name(line): line.split("=")[-1] for line in conda + pip["pip"]}
    assert versions.pop("python") == (TOP / ".python-version").read_text().strip()
    del versions["pip"]
    assert versions == {package: pins[package] for package in needed - {"snakemake"} | {"gensim"}}
