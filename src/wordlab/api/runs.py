"""The whole workflow, from Python."""

import json
from collections.abc import Mapping, Sequence
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic

if TYPE_CHECKING:
    import pandas as pd

from wordlab.api.results import read_summary
from wordlab.files.naming import AnyPath, digest


def run(
    config: Mapping[str, Any] | AnyPath | None = None,
    *,
    folder: AnyPath = ".",
    cores: int | None = None,
    arguments: Sequence[str] = (),
) -> pd.DataFrame:
    """Do what `wordlab run` does in `folder`, and return the summary.

    `config` is a file or its content, laid over the folder's config.yaml. `arguments` go to
    Snakemake. Only what is missing or out of date is built.
    """
    from wordlab.workflow import launcher

    Path(folder).mkdir(parents=True, exist_ok=True)
    if isinstance(config, Mapping):
        config = _saved(config, Path(folder))
    options = [f"--configfile={Path(config).absolute()}"] if config else []
    options += ["--cores", str(cores)] if cores else []
    if status := launcher.run([*options, *arguments], Path(folder)):
        raise WordlabError(f"the run failed with status {status}; the cause is printed above")
    return read_summary(folder)


def _saved(config: Mapping[str, Any], folder: Path) -> Path:
    """In the working folder, where a cluster's nodes can read it too."""
    from wordlab.config.schema import checked

    text = json.dumps(dict(config), default=_plain, ensure_ascii=False)
    checked(json.loads(text), "config")
    path = folder / ".snakemake" / "configs" / f"{digest(text)}.yaml"
    with atomic(path) as partial:
        partial.write_text(text, "utf-8")
    return path


def _plain(value: Any) -> Any:
    """A config made in a notebook may hold NumPy values, ranges and paths."""
    if isinstance(value, range):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else fspath(value)
