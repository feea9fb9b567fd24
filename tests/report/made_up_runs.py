"""Finished runs, planned and scored as real ones are, with made-up vectors for trained ones."""

import random
from contextlib import chdir
from pathlib import Path

import numpy as np

from wordlab.comparison.record import Group, GroupComparison, WordResult
from wordlab.config.layers import load_config
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.files.atomic import write_json
from wordlab.report.analysis.run import load_run
from wordlab.score.cloze_questions import set_exam
from wordlab.score.questions import SEMANTIC, google_exam
from wordlab.score.scoring import score_model
from wordlab.vectors.writing import write_word2vec
from wordlab.vocabulary.building import build_sample
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.workflow.manifest import manifest
from wordlab.workflow.plan import Plan

SCRIPT = "<script>alert(1)</script>"
AWKWARD = [SCRIPT, "=1+1", "null", '"', "$x^$", "貓"]
DIMENSIONS = 32
EXCHANGED = ["wörter30", "wörter31", "wörter32", "wörter33"]

_PAIRS = list(
    dict.fromkeys((q.a.lower(), q.b.lower(), q.category, q.kind) for q in google_exam().questions)
)
ENGLISH = list(dict.fromkeys([*AWKWARD, *(word for pair in _PAIRS for word in pair[:2])]))
_TOPICS = 10
_COMPARISON = GroupComparison(
    "big and small",
    None,
    tested=1,
    changed=1,
    groups=[Group(name, 9, 99, None) for name in ("big", "small")],
    words=[WordResult("wörter30", 0.5, 0.001, True, counts={"big": 7, "small": 8})],
)


def english_run(root):
    """Google's questions lead. GloVe is the better on semantic ones and the worse on the rest."""
    lines = [" ".join(ENGLISH)] * 2 + ["ice solid"] * 3 + ["ice gas", "steam solid", "steam gas"]
    _write(root / "big/train.txt", [*lines, *["king"] * 9])
    _write(root / "small/train.txt", [*lines, *["=1+1"] * 9])
    _write(root / "stop.txt", ["he"])
    _write(root / "mine.txt", [f": {SCRIPT}", "boy girl king queen", "=1+1 null 貓 $x^$"])
    _write(root / "rated.txt", [f"{a} {b} {n % 7}" for n, (a, b, *_) in enumerate(_PAIRS[:40])])
    write_word2vec(root / "theirs.bin", ENGLISH, _analogy_vectors(ENGLISH, (0.1, 0.1), 0))
    config = {
        "corpus": "big/train.txt",
        "baseline": {"ratio": 1, "tokens": "whitespace", "min_count": 1, "vector_size": DIMENSIONS},
        "experiments": {
            SCRIPT: {"method": ["skipgram", "glove", "positional"]},
            "noise": {"seed": [42, 43, 44]},
            "stop words": {"stopwords": ["keep", "stop.txt"]},
            "=1+1": {"corpus": ["big/train.txt", "small/train.txt"], "epochs": 1},
        },
        "pretrained": ["theirs.bin"],
        "questions": ["mine.txt", "rated.txt"],
        "report": {"neighbours": ["king", "unheard", *AWKWARD]},
    }

    def vectors(model, words):
        settings = model.settings
        noise = {"glove": (0.5, 1.6), "positional": (0.4, 0.4)}.get(settings["method"], (1, 1))
        if settings["epochs"] == 1:  # both are below the baseline, and the small one the better
            noise = (2, 2) if _is_first(model) else (1.3, 1.3)
        return _analogy_vectors(words, noise, settings["seed"])

    return finished_run(root, config, vectors)


def foreign_run(root):
    """No English, so cloze leads. The second corpus exchanges the topics of a few words."""
    for seed, name in enumerate(["big/train.txt", "small/train.txt"]):
        _write(root / name, _topical_lines(seed))
    config = {
        "corpus": "big/train.txt",
        "baseline": {"vector_size": DIMENSIONS},
        "repeats": 2,
        "experiments": {
            "window": {"window": [5, 10]},
            "corpora": {"corpus": ["big/train.txt", "small/train.txt"], "window": [5, 10]},
        },
    }

    def vectors(model, words):
        numbers = np.array([int(word.removeprefix("wörter")) for word in words])
        shifted = np.isin(words, [] if _is_first(model) else EXCHANGED)
        fixed = np.random.default_rng(0).normal(size=(_TOPICS + 1000, DIMENSIONS))
        meaning = fixed[(numbers + 5 * shifted) % _TOPICS] + 0.5 * fixed[_TOPICS + numbers]
        # The rarer a word, the more a seed moves it.
        noise = (np.arange(len(words))[:, None] / 450) ** 2 + 3 * (model.settings["window"] == 10)
        chance = np.random.default_rng([model.settings["seed"], _is_first(model)])
        return meaning + noise * chance.normal(size=meaning.shape)

    return finished_run(root, config, vectors)


def finished_run(root, config, vectors):
    """The run's paths are from `root`, so use it there."""
    with chdir(root):
        plan = Plan(load_config(overrides=config))
        for sample in plan.samples.values():
            tokenised = sample.folder.with_suffix(".tokenised")
            tokenise(sample.corpus.blocks(), [sample.name], 0, 1, 42, tokenised)
            build_sample([tokenised], sample.settings, sample.folder)
        listed = manifest(plan)
        questions = [Path(path) for path in listed["questions"]]
        for model in plan.models.values():
            words = EncodedSample(model.sample.folder).words
            write_word2vec(model.vectors, words, vectors(model, words))
            write_json(model.folder / "model.json", _record(model.settings))
            folder, cloze = (
                Path(listed["models"][model.name]["folder"]),
                _cloze(model.sample.corpus),
            )
            score_model(model.vectors, questions, folder, 1, cloze, model.sample.settings)
        for one in listed["pretrained"].values():
            score_model(Path(one["vectors"]), questions, Path(one["folder"]), 1)
        for file in listed["comparisons"]:
            write_json(Path(file), _COMPARISON.to_json())
        write_json(Path("results/work/manifest.json"), listed)
        return load_run(Path("results/work/manifest.json"))


def _cloze(corpus):
    file = Path("results/work", f"{corpus.key}.npz")
    if not file.exists():
        chance = random.Random(42)
        drawn = [(chance.random(), line) for line in b"".join(corpus.blocks()).splitlines()]
        set_exam([one for one in sorted(drawn)[::-1] if one[0] >= 0.95], "words", 42).write(file)
    return file


def _is_first(model):
    return "big" in str(model.sample.corpus.files[0].path)


def _record(settings):
    epochs = [{"epoch": n, "loss": 2 / n, "seconds": 1.0, "per_second": 9.0} for n in (1, 2)]
    return {
        "settings": {key: settings[key] or 20 for key in ["epochs"] if key in settings},
        "train_seconds": settings["window"] / 2,
        "epochs": [] if settings["method"] == "positional" else epochs,  # as if made in one call
        "cpu": "any",
        "threads": 1,
        "versions": {"wordlab": "0.1.0"},
    }


def _analogy_vectors(words, noises, seed):
    """A pair's second word is its first plus its category's offset, blurred by its kind's noise."""
    fixed, chance = np.random.default_rng(0), np.random.default_rng(seed)
    rows = {
        word: fixed.normal(size=DIMENSIONS) for word in [*ENGLISH, "ice", "steam", "solid", "gas"]
    }
    offsets = {pair[2]: fixed.normal(size=DIMENSIONS) for pair in _PAIRS}
    for a, b, category, kind in _PAIRS:
        blur = fixed.normal(size=DIMENSIONS) + chance.normal(0, 0.05, DIMENSIONS)
        rows[b] = rows[a] + offsets[category] + noises[kind != SEMANTIC] * blur
    return np.array([rows[word] for word in words])


def _topical_lines(seed):
    """Each article is on one topic, and word n belongs to the topic n modulo _TOPICS."""
    chance = random.Random(seed)
    for article in range(300):
        words = [f"wörter{n}" for n in range(article % _TOPICS, 800, _TOPICS)]
        yield " ".join(chance.choices(words, [1 / (n + 5) for n in range(len(words))], k=200))


def _write(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
