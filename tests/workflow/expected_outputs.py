"""What each stage and method gives on a small fixed input, and the files that hold it.

`make revisions` writes those files again, but only where a revision has been raised.
"""

import gzip
import hashlib
import json
import math
import os
import random
import re
import runpy
import shlex
import subprocess
import sys
from collections import defaultdict
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from tests.oracle import HAS_GENSIM
from tests.workflow.project import Project
from wordlab import load_vectors
from wordlab.config.grid import SAMPLE_DEFAULTS
from wordlab.config.layers import load_config
from wordlab.files.csv_files import read_records
from wordlab.kernels.simd import WIDTH
from wordlab.methods import METHODS, method_for
from wordlab.training.loop import Trained
from wordlab.workflow.places import WORKFLOW
from wordlab.workflow.plan import Plan
from wordlab.workflow.products import Product, SampleText

EXPECTED = Path(__file__).with_name("expected")
TOLERANCE = 0.005  # CPUs add in different orders

# The stages whose revisions are in each one's identity, beside its own.
_TEXT = ["count_articles", "tokenise"]
_SCORES = [*_TEXT, "vocabulary", "cloze", "score"]
_UPSTREAM = {
    "tokenise": ["count_articles"],
    "cloze": _TEXT,
    "vocabulary": _TEXT,
    "cooccur": [*_TEXT, "vocabulary"],
    "score": _SCORES[:-1],
    "tables": _SCORES,
    "report": [*_SCORES, "tables"],
}
_REVISIONS = {kind.stage.name: kind.stage.revision for kind in Product.__subclasses__()}
# The methods stand for `train`. A comparison trains a model, whose numbers vary with the CPU.
NAMES = [name for name in _REVISIONS if name not in ("train", "compare")]
_METHODS = [method for method in METHODS if HAS_GENSIM or method.engine != "gensim"]
NAMES += [f"{method.name}-{method.engine}" for method in _METHODS]

_TOPICS = [
    "king queen prince princess man woman boy girl brother sister father mother",
    "paris france london england berlin germany rome italy athens greece",
    "walk walked walking talk talked talking play played playing dance danced dancing",
    "tiger cat book paper computer keyboard plane car train money bank water",
]
_OTHERS = ["the", "of", "and", "a", "New York", "Café", "covid19", "well-known", "भारत", "it's,"]
_BASELINE = {"vector_size": 8, "article": "line"}


def articles(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        topics = [topic.split() for topic in _TOPICS]
        choices = 8 * topics[int(4 * chance.random())] + sum(topics, _OTHERS)
        yield " ".join(choices[int(len(choices) * chance.random())] for _ in range(80))


def current_outputs(folder):
    """For each name, its revisions and a summary of its output."""
    outputs = defaultdict(dict)
    for part, run in (("text", _text_and_methods), ("scores", _scores_and_report)):
        project = Project(folder / part)
        project.write({"text.txt": "".join(f"{line}\n" for line in articles(400, seed=1))})
        with chdir(project.folder):
            run(project, outputs)
    for name, found in outputs.items():
        if "revisions" not in found:
            found["revisions"] = [_REVISIONS[one] for one in [*_UPSTREAM.get(name, []), name]]
    return json.loads(json.dumps(outputs))


def fault(name, found):
    """What must be done about this output, or None if it is as written down."""
    path = _file(name)
    expected = json.loads(path.read_text()) if path.exists() else {}
    if expected.get("revisions") != found["revisions"]:
        return f"{name} has new revisions: run `make revisions`"
    # A new setting changes nothing, but a new default would change models that keep their names.
    defaults = {key: found["defaults"].get(key) for key in expected.get("defaults", [])}
    if changed := [*_differences(expected, found | ({"defaults": defaults} if defaults else {}))]:
        return f"{name} changed ({changed[0]}): raise its revision, then run `make revisions`"
    return None


def _file(name):
    """The kernels take examples in groups that fit the registers, so their width tells."""
    return EXPECTED / (f"width{WIDTH}" * name.endswith("-native")) / f"{name}.json"


def _text_and_methods(project, outputs):
    pages = "".join(
        f"<page><title>Page {number}</title><ns>0</ns><id>{number}</id><revision><text>"
        f"'''{text}''' [[paris|city]] {{{{note}}}} == Head ==</text></revision></page>"
        for number, text in enumerate(articles(30, seed=2))
    )
    namespace = "http://www.mediawiki.org/xml/export-0.10/"
    project.write({"dump.xml": f'<mediawiki xmlns="{namespace}">{pages}</mediawiki>'})
    filters = {
        "english": {"tokens": "english", "stopwords": "remove"},
        "letters": {"tokens": "letters", "max_tokens": 9000, "max_final_vocab": 40},
        "whitespace": {"tokens": "whitespace", "phrases": True},
        "dump": {"corpus": "dump.xml"},
    }
    methods = {f"{m.name}-{m.engine}": {"method": m.name, "engine": m.engine} for m in _METHODS}
    # Of so few words, the usual subsampling would leave too little to learn from.
    baseline = _BASELINE | {"sample": 0.01}
    project.configure(corpus="text.txt", baseline=baseline, experiments=filters | methods)
    plan = Plan(load_config())
    models = {name: plan.models[listed[0]] for name, listed in plan.experiments.items()}
    targets = [models[name].vectors for name in methods]
    targets += [models[name].sample.folder / "words.txt" for name in filters]
    written = next(iter(plan.all(SampleText).values()))
    _run_here(project, *targets, *written.files)

    for name in methods:
        vectors = load_vectors(models[name].vectors)
        words = [topic.split()[place] for topic in _TOPICS for place in (0, 1)]
        rows = np.array([vectors[word] for word in words], float)
        lengths = np.linalg.norm(rows, axis=1)
        cosines = (rows @ rows.T / np.outer(lengths, lengths))[np.triu_indices(len(words), 1)]
        outputs[name] = {
            "revisions": _revisions_of(models[name]),
            "defaults": dict(method_for(models[name].settings).defaults),
            "cosines": cosines.round(4).tolist(),
            "lengths": lengths.round(4).tolist(),
        }
    outputs["vocabulary"] = {"defaults": SAMPLE_DEFAULTS}
    for name in filters:
        outputs["vocabulary"][name] = _summaries(models[name].sample.folder, "*")
    outputs["cooccur"] = _summaries(models["glove-native"].cooccurrence.folder, "*")
    text, dump = (models[name].sample for name in ("english", "dump"))
    outputs["tokenise"] = _summaries(text.token_ids[0].folder, "*")
    outputs["clean_dump"] = _summaries(dump.text.dumps[0].folder, "*")
    outputs["write_sample"] = {"text": _summary(Path(written.files[0]))}
    _run_script("count_articles", *text.text.arguments(), "--output", ".")  # one part needs none
    outputs["count_articles"] = _summary(Path("count.json"))


def _revisions_of(model):
    stages = [*_TEXT, "vocabulary", *["cooccur"] * bool(model.cooccurrence), "train"]
    own = method_for(model.settings).revisions(model.settings)
    return [*(_REVISIONS[name] for name in stages), *own]


def _scores_and_report(project, outputs):
    """On vectors that no trainer made, so that a method's revision changes nothing here."""

    def made_up(settings, inputs, *_, **__):
        def row(word):
            topic = next((n for n, words in enumerate(_TOPICS) if word in words.split()), 4)
            chance = random.Random(f"{word} {settings['window']}")
            return [chance.random() + (column == topic) for column in range(8)]

        vectors = np.array([*map(row, inputs.sample.words)], np.float32)
        epoch = {"epoch": 1, "loss": 1.0, "seconds": 1.0, "per_second": 1.0}
        return Trained(vectors, settings, "words", [epoch])

    project.configure(corpus="text.txt", baseline=_BASELINE, experiments={"a": {"window": [5, 2]}})
    plan = Plan(load_config())
    with patch("wordlab.training.model_folder.fit", made_up):
        _run_here(project)
    outputs["cloze"] = _summaries(next(Path("results/work/cloze").iterdir()), "*")
    outputs["score"] = _summaries(plan.models[plan.baseline].folder, "scores.json")
    outputs["tables"] = {path.name: _totals(path) for path in Path("results").glob("*.csv")}
    outputs["report"] = {
        "headings": re.findall(r"<h2[^>]*>(.*?)<", Path("results/report.html").read_text("utf-8")),
        "tables": {path.name: [*_totals(path)] for path in Path("results/tables").glob("*.csv")},
    }


def _run_here(project, *targets):
    """Run the workflow's own commands in this process, which spares each a start of its own."""
    listing = project.run(*targets, "--dry-run", "--printshellcmds")
    for command in re.findall(r"^Shell command: wordlab-stage (.*)", listing, re.M):
        name, _log, *arguments = shlex.split(command)
        _run_script(name, *arguments[2 * (arguments[0] == "--reads") :])


def _run_script(name, *arguments):
    script = str(WORKFLOW / "scripts" / f"{name}.py")
    with patch("sys.argv", [script, *map(str, arguments)]):
        runpy.run_path(script, run_name="__main__")


def _summaries(folder, pattern):
    files = (path for path in sorted(folder.glob(pattern)) if not path.name.startswith("."))
    return {path.name: _summary(path) for path in files}


def _summary(path):
    if path.suffix == ".json":
        return _shortened(json.loads(path.read_text("utf-8")))
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            return {name: _digest(repr(arrays[name].tolist()).encode()) for name in arrays}
    return _digest(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    )


def _shortened(value):
    """With a digest for each long list, and no categories, whose totals are there."""
    if isinstance(value, dict):
        return {key: _shortened(part) for key, part in value.items() if key != "categories"}
    is_long = isinstance(value, list) and len(value) > 20
    return _digest(repr(value).encode()) if is_long else value


def _digest(content):
    return f"{len(content)} bytes, {hashlib.sha256(content).hexdigest()[:12]}"


def _totals(table):
    """The sum of each column's numbers. Names hold revisions, and are left out."""
    records = read_records(table)
    return {
        column: round(
            sum(float(r[column]) for r in records if re.fullmatch(r"-?\d+\.?\d*", r[column])), 4
        )
        for column in records[0]
    }


def _differences(expected, found, place=""):
    if isinstance(expected, list) and isinstance(found, list):
        expected, found = dict(enumerate(expected)), dict(enumerate(found))
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in {**expected, **found}:
            inner = (side.get(key, "absent") for side in (expected, found))
            yield from _differences(*inner, f"{place}/{key}")
    elif isinstance(expected, float) and isinstance(found, float) and "defaults" not in place:
        if not math.isclose(expected, found, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            yield f"{place}: {expected} became {found}"
    elif expected != found:
        yield f"{place}: {expected} became {found}"


def main():
    with TemporaryDirectory() as folder:
        outputs = current_outputs(Path(folder))
    for name in NAMES:
        if "has new revisions" in (fault(name, outputs[name]) or ""):
            text = json.dumps(outputs[name], indent=1, sort_keys=True, ensure_ascii=False)
            # A list of numbers stays on one line.
            text = re.sub(r"\[[\s\d.,e-]+\]", lambda one: json.dumps(json.loads(one[0])), text)
            _file(name).parent.mkdir(parents=True, exist_ok=True)
            _file(name).write_text(text + "\n", "utf-8")
            print(f"wrote {_file(name).relative_to(EXPECTED)}")
    if faults := [*filter(None, (fault(name, outputs[name]) for name in NAMES))]:
        sys.exit("\n".join(faults))
    if "NUMBA_CPU_FEATURES" not in os.environ:
        sys.exit(
            subprocess.call([sys.executable, *sys.orig_argv[1:]], env=os.environ | _other_width())
        )


def _other_width():
    """The kernels look for AVX-512 among the features, and LLVM obeys the last mention of it."""
    features = "+avx,+avx2,+fma" + ",+avx512f,-avx512f" * (WIDTH == 8)
    return {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": features}


if __name__ == "__main__":
    main()
