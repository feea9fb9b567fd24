"""The real workflow, on a corpus of several parts, against what it promises to equal."""

import gzip
import random

import numpy as np
import pytest

import wordlab
from tests.workflow.project import Project, write_parts
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample

SETTINGS = {"vector_size": 8, "epochs": 2, "min_count": 1, "sample_seed": 7}
A_PART_FOR_EACH_FILE = (
    "import wordlab.workflow.parts as p, wordlab.cli as c; p.PART_BYTES = 1; c.main()"
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("parts"))
    write_parts(project.folder / "data", parts=3)
    project.configure(
        baseline=SETTINGS | {"ratio": 0.6},
        experiments={"a": {}, "less": {"ratio": 0.3, "method": "glove"}},
    )
    project.command[1:3] = ["-c", A_PART_FOR_EACH_FILE]
    project.output = project.run("samples", "--until", "train", "write_sample", "--notemp")
    return project


def sampled(project, ratio):
    parts = sorted(project.folder.glob("data/*"))
    text = "".join(gzip.decompress(part.read_bytes()).decode() for part in parts)
    chance = random.Random(7)
    return [article for article in text.splitlines() if chance.random() < ratio]


@pytest.mark.parametrize("ratio", [0.3, 0.6])
def test_several_parts_give_the_sample_of_the_documented_loop(project, ratio):
    assert project.output.count("] tokenise") == 3
    (folder,) = project.folder.glob(f"results/work/samples/*-r{ratio}-*")
    sample = EncodedSample(folder)
    words = ("\n" if token == ARTICLE_END else sample.words[token] for token in sample.tokens)
    assert [line.strip() for line in " ".join(words).splitlines()] == sampled(project, ratio)
    (text,) = project.folder.glob(f"results/work/texts/*-r{ratio}-*/*.txt")
    assert text.read_text().splitlines() == sampled(project, ratio)


@pytest.mark.parametrize(("method", "ratio"), [("skipgram", 0.6), ("glove", 0.3)])
def test_one_call_gives_the_workflows_bytes(project, method, ratio):
    files = project.folder.glob(f"results/models/*-{method}-*/vectors.bin")
    (file,) = (file for file in files if "-seed_" not in file.parent.name)
    called = wordlab.train(project.folder / "data", method=method, ratio=ratio, **SETTINGS)
    stored = wordlab.load_vectors(file)
    assert list(called.words) == list(stored.words)
    assert np.array_equal(called.matrix, stored.matrix)
