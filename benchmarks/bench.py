"""What the races share: a corpus, its prepared sample, and ways to run each side on it."""

import json
import shutil
import sys
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measuring import Measure, run, wordlab
from wordlab.corpus.find.sources import resolve
from wordlab.files.atomic import read_json
from wordlab.methods import method_for
from wordlab.methods.declaration import Sizes
from wordlab.vocabulary.encoded import EncodedSample

SCRIPTS = Path(__file__).parent.parent / "scripts"
PLAIN = Path(__file__).with_name("plain.py")


def settings_for(method: str, **changes: Any) -> dict[str, Any]:
    """One epoch. Defaults that follow the corpus are those of 12.5 million tokens."""
    declared = method_for({"method": method})
    settings = {**declared.defaults, "method": method, "min_count": 1, "epochs": 1} | changes
    return declared.settled(settings, Sizes(tokens=12.5e6, words=60_000))


@dataclass
class Bench:
    corpus: str
    ratio: float
    min_count: int
    threads: int
    repeats: int
    scratch: Path
    glove: Path | None = None
    pword2vec: Path | None = None

    def workflow(self, name: str, config: dict[str, Any], *arguments: str) -> Measure:
        """Run from nothing, in the folder `name`."""
        folder = self.scratch / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "config.yaml").write_text(json.dumps({"corpus": self.corpus} | config))
        return wordlab("run", "--cores", self.threads, *arguments, folder=folder)

    @cached_property
    def sample(self) -> EncodedSample:
        baseline = {"ratio": self.ratio, "tokens": "letters", "min_count": self.min_count}
        config = {"baseline": baseline, "experiments": {"only": {}}}
        self.workflow("prepared", config, "--until", "vocabulary")
        (folder,) = (self.scratch / "prepared/results/work/samples").iterdir()
        return EncodedSample(folder)

    @cached_property
    def text(self) -> Path:
        """The sample's own tokens, for the peers. Its rare words are already gone."""
        spellings = np.array([*(f"{word} " for word in self.sample.words), "\n"], object)
        path, tokens = self.scratch / "sample.txt", self.sample.tokens
        with path.open("w", encoding="utf-8") as file:
            for start in range(0, len(tokens), 10**6):
                file.write("".join(spellings[tokens[start : start + 10**6]]))
        return path

    @cached_property
    def parts(self) -> list[str]:
        if self.corpus == "starter":
            return [*map(str, resolve(self.sample.folder.parents[2] / "dumps").fetched())]
        return [*map(str, resolve(self.corpus).fetched())]

    def script(self, name: str, *arguments: object, threads: int | None = None) -> Measure:
        common = "--sample", self.sample.folder, "--threads", threads or self.threads
        return run(sys.executable, SCRIPTS / f"{name}.py", *common, *arguments)

    def train(self, settings: dict[str, Any], threads: int | None = None) -> Measure:
        """The time is that of the epochs alone."""
        folder, records = self.scratch / "model", self.scratch / "records"
        inputs = "--settings", json.dumps(settings), "--cooccurrence", records, "--identity", "-"
        whole = self.script(
            "train", *inputs, "--memory-mb", 4096, "--output", folder, threads=threads
        )
        return replace(whole, seconds=read_json(folder / "model.json")["train_seconds"])

    def plain(self, job: str, *arguments: object) -> Measure:
        return run(
            sys.executable, PLAIN, job, json.dumps(arguments, default=str), folder=self.scratch
        )
