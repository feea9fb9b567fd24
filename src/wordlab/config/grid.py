"""From a config's baseline and experiments to the settings of each model."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any

from wordlab.config.schema import SCHEMA, checked_settings, defaults
from wordlab.errors import WordlabError
from wordlab.methods import NAMES, SCHEMAS, method_for

type Settings = dict[str, Any]

MAX_MODELS = 1000
NO_STOP_WORD_FILE = {"keep", "remove"}  # the other values of `stopwords` are paths
_SEEDS = SCHEMAS["seed"]["maximum"] + 1

# The course's parts keep the course's study. Any other corpus is used whole, but for its exam.
_COURSE = {"ratio": 0.2, "tokens": "english"}, [0.05, 0.1, 0.2]
_OTHER = {"ratio": 0.95, "tokens": "words"}, [0.25, 0.5, 0.95]

# These decide the text and the vocabulary. Models that agree on them share a sample.
SAMPLE_DEFAULTS: Settings = {
    key: schema["default"] if "default" in schema else _OTHER[0][key]
    for key, schema in SCHEMA["properties"]["baseline"]["properties"].items()
    if key not in SCHEMAS
}


def with_corpus_defaults(config: dict[str, Any], course: bool) -> dict[str, Any]:
    """Fill in the defaults that follow the baseline's corpus."""
    settings, sizes = _COURSE if course else _OTHER
    usual = {"size": {"ratio": sizes}, **defaults(SCHEMA["properties"]["experiments"])}
    return {"experiments": usual} | config | {"baseline": settings | config["baseline"]}


def expand(config: dict[str, Any], course: bool = False) -> dict[str, list[Settings]]:
    """Each experiment's models, in the order of its lists, each followed by its repeats."""
    config = with_corpus_defaults(config, course)
    experiments, repeats = config["experiments"], config["repeats"]
    count = repeats * sum(prod(map(len, changes.values())) for changes in experiments.values())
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
    usual = {"method": given["method"], **method_for(given).defaults}
    return text | {key: usual[key] if given.get(key) is None else given[key] for key in usual}


def distinctive(settings: Settings) -> Settings:
    """Those that identify a sample or model. With no defaults, a new setting renames nothing."""
    usual = SAMPLE_DEFAULTS
    if "method" in settings:
        usual = completed({"method": settings["method"]})
    always = ("method", *_OTHER[0])
    if settings["article"] == "line":  # as when it is not set, but for the refusal of wrapped text
        settings = settings | {"article": None}
    return {
        key: value for key, value in settings.items() if key in always or value != usual.get(key)
    }


def _repeated(model: Settings, changes: dict[str, list], repeats: int) -> list[Settings]:
    """The seeds that an experiment lists count as repeats, and any more follow its last."""
    seeds = list(dict.fromkeys(changes.get("seed", []))) or [model.get("seed")]
    if "seed" not in model or model["seed"] != seeds[-1]:
        return [model]
    following = ((model["seed"] + step) % _SEEDS for step in range(1, 2 * repeats))
    more = [seed for seed in following if seed not in seeds][: max(repeats - len(seeds), 0)]
    return [model, *(model | {"seed": seed} for seed in more)]
