"""Laying the user's configs over the defaults."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wordlab.config.schema import checked, defaults
from wordlab.config.yaml_file import LOCAL_CONFIG, read_config
from wordlab.errors import WordlabError


def load_config(
    files: Iterable[Path] = (), overrides: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The defaults, then the working folder's config.yaml, then `files`, then `overrides`.

    The defaults that follow the corpus are left out: see `grid.with_corpus_defaults`.
    """
    local = [LOCAL_CONFIG] if LOCAL_CONFIG.exists() else []
    layers = [(str(path), read_config(path)) for path in [*local, *files]]
    return layered([*layers, ("--config", dict(overrides or {}))])


def layered(layers: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The defaults under these configs, each of which comes with its name in messages."""
    config = defaults()
    # The cap follows a min_count that the user sets: see `grid.completed`.
    del config["corpus"], config["baseline"]["min_count"], config["baseline"]["max_final_vocab"]
    for source, layer in layers:
        config = _merged(config, _corpus_in_baseline(checked(layer, source), source))
    if config["groups"]:
        config["groups"] = {"edges": []} | config["groups"]
    return config


def _corpus_in_baseline(layer: dict[str, Any], source: str) -> dict[str, Any]:
    """`corpus` may stand at the top, but is a setting like any other."""
    if "corpus" in layer:
        corpus = layer.pop("corpus")
        if layer.setdefault("baseline", {}).setdefault("corpus", corpus) != corpus:
            raise WordlabError(f"{source}: corpus and baseline.corpus differ; keep one")
    return layer


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return under | {
        key: under[key] | value if key in ("baseline", "report") else value
        for key, value in over.items()
    }
