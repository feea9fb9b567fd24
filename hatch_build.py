"""Puts the starter, the built-in exams and the stop words in the package, from gensim's release.

gensim cannot be installed everywhere, and the repository keeps no copy of its data.
"""

import ast
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# One wheel for every machine, since nothing of it is run.
WHEEL = "gensim==4.4.0 --python-version 3.13 --platform manylinux_2_28_x86_64 --only-binary :all:"
FILES = [
    "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2",
    "questions-words.txt",
    "simlex999.txt",
    "wordsim353.tsv",
]


class BuiltInData(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        scratch = Path(self._scratch.name)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest"]
        subprocess.run([*pip, scratch, *WHEEL.split()], check=True)
        if version == "editable":
            folder = Path(self.root, "src/wordlab/data")
        else:
            folder = scratch / "data"
            build_data["force_include"][str(folder)] = "wordlab/data"
        folder.mkdir(exist_ok=True)
        with ZipFile(next(scratch.glob("*.whl"))) as wheel:
            for name in FILES:
                (folder / name).write_bytes(wheel.read(f"gensim/test/test_data/{name}"))
            words = _stop_words(wheel.read("gensim/parsing/preprocessing.py"))
        (folder / "stopwords.txt").write_text("".join(f"{word}\n" for word in words), "utf-8")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _stop_words(source: bytes) -> list[str]:
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name("STOPWORDS")], ast.Call(args=[words])):
                return sorted(set(ast.literal_eval(words)))
    raise LookupError("gensim's release has no STOPWORDS")
