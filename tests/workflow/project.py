"""A small working folder, and the means to run the workflow in it."""

import gzip
import json
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from wordlab.workflow.places import WORKFLOW

WORDS = [a + b + c for a in "bdfgklmnps" for b in "aeiou" for c in "lmnrst"]
WORDS += ["the", "of", "king", "queen", "man", "woman", "boy", "girl"]
EXPERIMENTS = {"methods": {"method": ["skipgram", "glove"]}}  # with two more seeds, four models
USERS_FILES = {"results/figures/thesis.pdf": "mine", "results/tables/t.tex": "mine too"}


def write_parts(folder, parts=2, articles=100):
    folder.mkdir(parents=True)
    chance = random.Random(0)
    for number in range(parts):
        lines = [" ".join(chance.choices(WORDS, k=100)) + "\n" for _ in range(articles)]
        (folder / f"part_{number}.txt.gz").write_bytes(gzip.compress("".join(lines).encode()))
    return folder


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


def start_job(folder, *arguments, **options):
    """`folder`/stage.py, as a rule would run it."""
    command = [sys.executable, "-m", "wordlab.workflow.job", ".", "stage", "log", *arguments]
    environment = os.environ | {"WORDLAB_RUN": str(os.getpid())}
    return subprocess.Popen(command, cwd=folder, env=environment, **options)


class Project:
    def __init__(self, folder: Path, environment=None):
        self.folder, self.environment = folder, environment
        self.command = [sys.executable, "-m", "wordlab", "run"]
        folder.mkdir(parents=True, exist_ok=True)

    def bare(self, snakefile=WORKFLOW / "Snakefile"):
        """The same folder, with Snakemake's own command."""
        project = Project(self.folder, self.environment)
        project.command = [sys.executable, "-m", "snakemake", "-s", snakefile, "-c2"]
        return project

    def write(self, texts):
        for name, text in texts.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def configure(self, **changes):
        path = self.folder / "config.yaml"
        config = json.loads(path.read_text()) if path.exists() else {}
        path.write_text(json.dumps(config | changes))

    def start(self, *arguments):
        return subprocess.Popen(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments, succeeds=True):
        """Return all that reached the terminal."""
        process = self.start(*arguments)
        try:
            output = process.communicate(timeout=900)[0]
        finally:
            process.kill()
        assert (process.returncode == 0) == succeeds, output
        return output

    def pending(self, *arguments):
        """How many jobs of each rule that makes something a run would start."""
        output = self.run("-n", *arguments)
        assert "Job stats" in output or "Nothing to be done" in output
        table = output.partition("Job stats:")[2].partition("\ntotal")[0]
        counts = {rule: int(count) for rule, count in re.findall(r"(\w+) +(\d+)$", table, re.M)}
        others = ("all", "tables", "report", "samples", "publish")
        return Counter({rule: n for rule, n in counts.items() if not rule.startswith(others)})

    def vectors(self):
        files = self.folder.glob("results/models/*/vectors.bin")
        return {file.parent.name: file.read_bytes() for file in files}
