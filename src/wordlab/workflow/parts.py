"""The jobs that read a corpus's files, and which tokenising pass each sample is cut from."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from wordlab.corpus.find.sources import Corpus, SourceFile
from wordlab.corpus.formats.names import format_suffix
from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic
from wordlab.files.naming import digest
from wordlab.files.streams import COMPRESSIONS
from wordlab.workflow.identity import download_stamp, stamp
from wordlab.workflow.stages import revision

# Consecutive files share a job up to this much text. Less is read faster than a process starts.
PART_BYTES = 100_000_000
MAX_PARTS = 64
TOKENISED_MARK = "part.json"

_COMPRESSION_RATIO = 3
_BYTES_TO_OPEN_A_FILE = 4000  # about as many are tokenised in that time
_MAX_ARGUMENTS = 200  # more are passed in a file


@dataclass(frozen=True)
class Piece:
    """One of a corpus's files, or one of a dump's cleaned parts."""

    path: Path
    source: SourceFile
    share: float  # of the source

    @property
    def identity(self) -> list[object]:
        if self.source.dump:
            return [source_identity(self.source), self.path.name, revision("clean_dump")]
        return [source_identity(self.source)]

    @property
    def weight(self) -> float:
        if self.source.size is None:
            return PART_BYTES
        is_packed = self.source.path.suffix.lower() in (*COMPRESSIONS, ".parquet")
        text_bytes = self.source.size * self.share * (_COMPRESSION_RATIO if is_packed else 1)
        return text_bytes + _BYTES_TO_OPEN_A_FILE


@dataclass(frozen=True)
class Part:
    corpus: Corpus
    pieces: list[Piece]
    count_file: Path
    earlier: list[Part] = field(repr=False, compare=False)
    is_last: bool

    @cached_property
    def files(self) -> list[Path]:
        return [piece.path for piece in self.pieces]

    @property
    def label(self) -> str:
        first, *others = self.files
        return f"{first} and {len(others):,} more" if others else str(first)

    @cached_property
    def identity(self) -> str:
        return digest([piece.identity for piece in self.pieces], self.corpus.distinctive_reading)


def source_identity(file: SourceFile) -> str:
    """A file's content, and the suffix that says how it is read. No path, and no date."""
    if file.download:
        return file.download.source + download_stamp(file.path)
    return stamp(file.path) + format_suffix(file.path)


@cache
def corpus_identity(corpus: Corpus) -> str:
    return digest([*map(source_identity, corpus.files)], corpus.distinctive_reading)


def deal_parts(corpus: Corpus, folder: Path) -> list[Part]:
    groups = list(_groups([piece for file in corpus.files for piece in _pieces(file)]))
    parts: list[Part] = []
    for number, pieces in enumerate(groups):
        count_file = folder / "counts" / f"{number}.json"
        parts.append(Part(corpus, pieces, count_file, parts[:], pieces is groups[-1]))
    return parts


def file_arguments(corpus: Corpus, files: Sequence[Path], folder: Path) -> list[str]:
    """How a job is told to read `files`. A list too long for a command is written in `folder`."""
    arguments = corpus.file_list(files).arguments()
    if len(arguments) <= _MAX_ARGUMENTS:
        return arguments
    if broken := next((one for one in arguments if len(one.splitlines()) > 1), None):
        raise WordlabError(f"corpus: {broken!r} has a line end in its name; rename it")
    listed = folder / "files" / f"{digest(arguments)}.txt"
    if not listed.exists():
        with atomic(listed) as partial:
            partial.write_bytes(os.fsencode("\n".join(arguments)))
    return [f"@{listed}"]


def _pieces(file: SourceFile) -> list[Piece]:
    paths = file.dump.parts if file.dump else [file.path]
    return [Piece(path, file, 1 / len(paths)) for path in paths]


def _groups(pieces: list[Piece]) -> Iterator[list[Piece]]:
    weights = [piece.weight for piece in pieces]
    left = sum(weights)
    enough = max(PART_BYTES, left / MAX_PARTS)
    start, gathered = 0, 0.0
    for end, weight in enumerate(weights[:-1], 1):
        gathered += weight
        left -= weight
        if gathered >= enough and left >= enough / 4:  # a small rest joins the last part
            yield pieces[start:end]
            start, gathered = end, 0
    yield pieces[start:]


def tokenised_folders(passes: Path, parts: int, ratio: float, largest_ratio: float) -> list[Path]:
    """The folders under `passes`, one a part, that a sample at `ratio` is cut from.

    A sample stays with the smallest finished pass that holds it. So a larger ratio makes a
    new pass beside the old one, and nothing that was built on the old one reruns.
    """

    def folders(of_ratio: float) -> list[Path]:
        return [passes / f"ratio{of_ratio}" / str(number) for number in range(parts)]

    begun = sorted(float(one.name.removeprefix("ratio")) for one in passes.glob("ratio*"))
    for other in begun:
        if other >= ratio and all((one / TOKENISED_MARK).exists() for one in folders(other)):
            return folders(other)
    return folders(largest_ratio)
