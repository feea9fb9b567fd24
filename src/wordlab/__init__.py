"""Fast, reproducible word-embedding experiments.

Each name is imported on first use, so that the command line and the workflow start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordlab import models as models
    from wordlab.api.comparing import compare as compare
    from wordlab.api.comparing import compare_groups as compare_groups
    from wordlab.api.lookups import load_vectors as load_vectors
    from wordlab.api.one_model import train as train
    from wordlab.api.results import read_summary as read_summary
    from wordlab.api.results import read_table as read_table
    from wordlab.api.runs import run as run
    from wordlab.api.scoring import score_analogies as score_analogies
    from wordlab.api.scoring import score_similarity as score_similarity
    from wordlab.errors import WordlabError as WordlabError
    from wordlab.score.outcomes import AnalogyScores as AnalogyScores
    from wordlab.score.similarity import SimilarityScores as SimilarityScores
    from wordlab.vectors.words import WordVectors as WordVectors

_HOMES = {
    "AnalogyScores": "score.outcomes",
    "SimilarityScores": "score.similarity",
    "WordVectors": "vectors.words",
    "WordlabError": "errors",
    "compare": "api.comparing",
    "compare_groups": "api.comparing",
    "load_vectors": "api.lookups",
    "read_summary": "api.results",
    "read_table": "api.results",
    "run": "api.runs",
    "score_analogies": "api.scoring",
    "score_similarity": "api.scoring",
    "train": "api.one_model",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "models":  # programs write `gensim.models` after `import gensim`
        return import_module("wordlab.models")
    if name not in _HOMES:
        raise AttributeError(f"module 'wordlab' has no attribute {name!r}")
    return getattr(import_module(f"wordlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
