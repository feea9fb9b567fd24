"""A corpus's files, dealt into the parts that one job reads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from wordlab.corpus.find.origins import SourceFile
from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.formats import DUMP
from wordlab.corpus.formats.names import format_suffix
from wordlab.errors import WordlabError
from wordlab.files.naming import digest, slug
from wordlab.files.streams import COMPRESSIONS
from wordlab.workflow.inputs import Input, in_a_file, stamped
from wordlab.workflow.products import ArticleCount, CleanedDump

# Consecutive files share a job up to this much text. Less is read faster than a process starts.
PART_BYTES = 100_000_000
MAX_PARTS = 64

_COMPRESSION_RATIO = 3
_BYTES_TO_OPEN_A_FILE = 4000  # about as many are tokenised in that time
_MAX_ARGUMENTS = 200  # more are passed in a file


@dataclass(frozen=True)
class Piece:
    """One of a corpus's files, or one of a dump's cleaned parts."""

    path: Path
    source: SourceFile
    origin: Input | CleanedDump
    share: float = 1  # of the source

    @property
    def identity(self) -> str:
        """The content, and the suffix that says how it is read. No path, and no date."""
        is_cleaned = isinstance(self.origin, CleanedDump)
        return self.origin.identity + (self.path.name if is_cleaned else format_suffix(self.path))

    @property
    def weight(self) -> float:
        if self.source.size is None:
            return PART_BYTES
        is_packed = self.source.path.suffix.lower() in (*COMPRESSIONS, ".parquet")
        text_bytes = self.source.size * self.share * (_COMPRESSION_RATIO if is_packed else 1)
        return text_bytes + _BYTES_TO_OPEN_A_FILE


class Pieces:
    """Pieces of one corpus, which are read one after another."""

    corpus: Corpus
    pieces: list[Piece]

    @cached_property
    def identity(self) -> str:
        return digest([piece.identity for piece in self.pieces], self.corpus.distinctive_reading)

    @property
    def origins(self) -> list[Input | CleanedDump]:
        return [*dict.fromkeys(piece.origin for piece in self.pieces)]

    @property
    def inputs(self) -> list[Input]:
        return [origin for origin in self.origins if isinstance(origin, Input)]

    @property
    def dumps(self) -> list[CleanedDump]:
        return [origin for origin in self.origins if isinstance(origin, CleanedDump)]

    @property
    def arguments(self) -> list[str]:
        """How a job is told to read them."""
        files = self.corpus.file_list([piece.path for piece in self.pieces])
        cleaned = {Path(file) for dump in self.dumps for file in dump.files}
        arguments = replace(files, cleaned=cleaned).arguments()
        if len(arguments) <= _MAX_ARGUMENTS:
            return arguments
        return [f"@{in_a_file('\n'.join(arguments))}"]


class Text(Pieces):
    """A whole corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.label = corpus, slug(corpus.label)
        self.pieces = [piece for file in corpus.files for piece in _pieces(file)]
        self.parts: list[Part] = []
        for pieces in _groups(self.pieces):
            self.parts.append(Part(self, pieces))


class Part(Pieces):
    def __init__(self, text: Text, pieces: list[Piece]) -> None:
        self.text, self.corpus, self.pieces = text, text.corpus, pieces
        self.number = len(text.parts)
        self.earlier: list[ArticleCount] = [part.count for part in text.parts]
        self.count = ArticleCount(self)

    @property
    def label(self) -> str:
        first, more = self.pieces[0].path, len(self.pieces) - 1
        return f"{first} and {more:,} more" if more else str(first)


def _pieces(file: SourceFile) -> list[Piece]:
    if len(str(file.path).splitlines()) > 1:
        raise WordlabError(f"corpus: {str(file.path)!r} has a line end in its name; rename it")
    origin = stamped(file.path, file.download.source if file.download else "")
    if file.format is not DUMP:
        return [Piece(file.path, file, origin)]
    dump = CleanedDump(origin)
    return [Piece(Path(part), file, dump, 1 / len(dump.files)) for part in dump.files]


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
