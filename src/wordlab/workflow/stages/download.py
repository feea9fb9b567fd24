"""Fetching a corpus or pretrained vectors."""

from pathlib import Path

from wordlab.corpus.find.sources import Corpus
from wordlab.workflow.costs import Costs
from wordlab.workflow.stages import Cost, Stage

_UNKNOWN_BYTES = 200e6
_BYTES_PER_SECOND = 10e6


def file_bytes(path: Path, otherwise: float = _UNKNOWN_BYTES) -> float:
    """A file's size, or a guess before it is downloaded."""
    return path.stat().st_size if path.is_file() else otherwise


def stored_bytes(corpus: Corpus, path: Path) -> float:
    if corpus.size is None:
        return file_bytes(path)
    return file_bytes(path, otherwise=corpus.size / len(corpus.parts))


def _download(costs: Costs, name: str) -> Cost:
    path = costs.plan.downloads[name].path
    corpora = [corpus for corpus in costs.plan.corpora.values() if path in corpus.parts]
    size = stored_bytes(corpora[0], path) if corpora else _UNKNOWN_BYTES
    return Cost(size / _BYTES_PER_SECOND, disk=size)


STAGES = {"download": Stage(revision=1, cost=_download)}
