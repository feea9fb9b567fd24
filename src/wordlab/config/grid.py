"""From a config's baseline and experiments to the settings of each model."""

from collections.abc import Collection, Mapping
from itertools import product
from math import prod
from typing import Any

from wordlab.config.schema import SCHEMA, checked_settings
from wordlab.errors import WordlabError
from wordlab.methods import NAMES, SCHEMAS, method_for

type Settings = dict[str, Any]
type Changes = dict[str, list[Any]]  # an experiment

MAX_MODELS = 1000
NO_STOP_WORD_FILE = {"keep", "remove"}  # the other values of `stopwords` are paths
# The experiment that is added to measure the noise of training. No user's has a blank name.
EXTRA_SEEDS = " "
NOISE_RUNS = 3
_SEEDS = SCHEMAS["seed"]["maximum"] + 1

# The course's parts keep the course's study. Any other corpus is used whole, but for its exam.
_COURSE = {"ratio": 0.2, "tokens": "english"}, [0.05, 0.1, 0.2]
_OTHER = {"ratio": 0.95, "tokens": "words"}, [0.25, 0.5, 0.95]
_USUAL_EXPERIMENTS: dict[str, Changes] = {
    "architecture": {"method": ["skipgram", "cbow", "glove", "svd", "positional"]},
    "dimension": {"vector_size": [100, 300]},
    "window": {"window": [5, 10]},
    "stopwords": {"stopwords": ["keep", "remove"]},
    "noise": {"seed": [42, 43, 44]},
}

# These decide the text and the vocabulary. Models that agree on them share a sample.
SAMPLE_DEFAULTS: Settings = {
    key: schema["default"] if "default" in schema else _OTHER[0][key]
    for key, schema in SCHEMA["properties"]["baseline"]["properties"].items()
    if key not in SCHEMAS
}


def with_corpus_defaults(
    config: dict[str, Any], course: bool, starter: bool = False
) -> dict[str, Any]:
    """Fill in the defaults that follow the baseline's corpus, and the seeds that verdicts need."""
    settings, sizes = _COURSE if course else _OTHER
    usual: dict[str, Changes] = {"size": {"ratio": sizes}} | _USUAL_EXPERIMENTS
    if not (course or starter):  # the stop words are English
        del usual["stopwords"]
    usual = {"only": {}} if config["groups"] else usual
    config = {"experiments": usual} | config | {"baseline": settings | config["baseline"]}
    return config | {"experiments": config["experiments"] | _extra_seeds(config)}


def expand(config: dict[str, Any], course: bool = False) -> dict[str, list[Settings]]:
    """Each experiment's models, in the order of its lists, each followed by its repeats."""
    return _models(with_corpus_defaults(config, course))


def _models(config: dict[str, Any]) -> dict[str, list[Settings]]:
    experiments, repeats = config["experiments"], config["repeats"]
    asked = (changes for name, changes in experiments.items() if name != EXTRA_SEEDS)
    count = repeats * sum(prod(map(len, changes.values())) for changes in asked)
    if count > MAX_MODELS:
        raise WordlabError(
            f"experiments: the lists cross to {count:,} models, and the limit is {MAX_MODELS:,}; "
            f"vary fewer settings in one experiment{', or lower repeats' * (repeats > 1)}"
        )
    grid = {}
    for name, changes in experiments.items():
        crossed = (dict(zip(changes, values, strict=True)) for values in product(*changes.values()))
        try:
            models = [completed(config["baseline"] | change) for change in crossed]
            for settings in models:
                method_for(settings).check(settings)
        except WordlabError as error:
            raise WordlabError(f"experiments.{name}: {error}") from error
        grid[name] = [one for model in models for one in _repeated(model, changes, repeats)]
    return grid


def _extra_seeds(config: dict[str, Any]) -> dict[str, Changes]:
    """More seeds of the baseline, if models are compared and the noise of training is not known.

    Where no experiment holds the baseline, the first model stands in, as it does in the report.
    """
    models = [model for listed in _models(config).values() for model in listed]
    seeds: dict[str, set[int]] = {}
    for model in models:
        seeds.setdefault(repr(model | {"seed": None}), set()).add(model["seed"])
    compared = {repr(model | {"seed": None, "sample_seed": None}) for model in models}
    if len(compared) + len(config["pretrained"]) < 2 or min(map(len, seeds.values())) > 1:
        return {}
    first_changes = next(iter(config["experiments"].values()))
    stand_in = {key: values[:1] for key, values in first_changes.items()}
    held = (asked := completed(config["baseline"])) in models
    baseline = asked if held else models[0]
    own = seeds[repr(baseline | {"seed": None})]
    if len(own) >= NOISE_RUNS:
        return {}
    more = _following(baseline["seed"], own, NOISE_RUNS)
    return {EXTRA_SEEDS: ({} if held else stand_in) | {"seed": more}}


def model_settings(given: Mapping[str, Any], source: str, course: bool = False) -> Settings:
    """One model's settings, checked and completed. `source` is their name in messages."""
    usual = (_COURSE if course else _OTHER)[0] | {"ratio": 1.0, "method": NAMES[0]}
    typed = checked_settings(given, source)
    try:
        settings = completed(usual | typed)
        method_for(settings).check(settings)
    except WordlabError as error:
        raise WordlabError(f"{source}: {error}") from error
    return settings


def completed(given: Settings) -> Settings:
    """Fill in the method's defaults, and drop the settings that it does not read."""
    text = {key: given.get(key, value) for key, value in SAMPLE_DEFAULTS.items()}
    if "min_count" in given:  # the default cap would raise it
        text["min_count"] = max(given["min_count"], 1)
        text["max_final_vocab"] = given.get("max_final_vocab")
    usual = {"method": given["method"], **method_for(given).defaults}
    return text | {key: usual[key] if given.get(key) is None else given[key] for key in usual}


def distinctive(settings: Settings) -> Settings:
    """Those that identify a sample or model. With no defaults, a new setting renames nothing."""
    usual = SAMPLE_DEFAULTS
    if "method" in settings:
        usual = completed({"method": settings["method"]})
    if settings["min_count"] != usual["min_count"]:
        usual = usual | {"max_final_vocab": None}
    always = ("method", *_OTHER[0])
    if settings["article"] == "line":  # as when it is not set, but for the refusal of wrapped text
        settings = settings | {"article": None}
    return {
        key: value for key, value in settings.items() if key in always or value != usual.get(key)
    }


def _repeated(model: Settings, changes: Changes, repeats: int) -> list[Settings]:
    """The seeds that an experiment lists count as repeats, and any more follow its last."""
    seeds = list(dict.fromkeys(changes.get("seed", []))) or [model.get("seed")]
    if "seed" not in model or model["seed"] != seeds[-1]:
        return [model]
    return [model, *(model | {"seed": seed} for seed in _following(seeds[-1], seeds, repeats))]


def _following(last: int, taken: Collection[int], wanted: int) -> list[int]:
    """The seeds after `last` that bring those `taken` up to the `wanted` number."""
    following = ((last + step) % _SEEDS for step in range(1, 2 * wanted))
    return [seed for seed in following if seed not in taken][: max(wanted - len(taken), 0)]
