"""A corpus's files, dealt into the parts that one job reads."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordlab.corpus.find.file_list import FileList
from wordlab.corpus.find.origins import SourceFile
from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.formats import DUMP
from wordlab.corpus.formats.names import format_suffix
from wordlab.corpus.formats.reading import Reading
from wordlab.errors import WordlabError
from wordlab.files.naming import digest, slug
from wordlab.workflow.inputs import Input, in_a_file, stamped
from wordlab.workflow.products import ArticleCount, CleanedDump

# Consecutive files share a job up to this much text. Less is read faster than a process starts.
PART_BYTES = 100_000_000
MAX_PARTS = 64
UNKNOWN_BYTES = 200_000_000  # of a download

# Bytes of text in a stored byte, by the file's last suffix. A dump is mostly markup.
_UNPACKED = {".gz": 3, ".zst": 3, ".bz2": 3.4, ".xz": 3.4, ".parquet": 1.9}
_DUMP_TEXT_SHARE = 0.3
_BYTES_TO_OPEN_A_FILE = 4000  # about as many are tokenised in that time
_MAX_ARGUMENTS = 200  # more are passed in a file


class Piece(NamedTuple):
    """One of a corpus's files, or one of a dump's cleaned parts."""

    path: Path
    origin: Input | CleanedDump
    identity: str  # the content, and the suffix that says how it is read. No path, and no date
    text_bytes: float  # as expected before any download, which must not change the parts


class Pieces:
    """Of one corpus, read one after another."""

    def __init__(self, corpus: Corpus, pieces: list[Piece], label: str) -> None:
        self.corpus, self.pieces, self.label = corpus, pieces, label
        self.identity = digest([piece.identity for piece in pieces], corpus.distinctive_reading)
        self.text_bytes = sum(piece.text_bytes for piece in pieces)
        self.origins = [*dict.fromkeys(piece.origin for piece in pieces)]
        self.inputs = [origin for origin in self.origins if isinstance(origin, Input)]
        self.dumps = [origin for origin in self.origins if isinstance(origin, CleanedDump)]

    def arguments(self) -> list[str]:
        """How a job is told to read them."""
        paths = [piece.path for piece in self.pieces]
        cleaned = {Path(file) for dump in self.dumps for file in dump.files}
        arguments = FileList(paths, Reading(**self.corpus.reading), cleaned).arguments()
        if len(arguments) <= _MAX_ARGUMENTS:
            return arguments
        return [f"@{in_a_file('\n'.join(arguments))}"]


class PlannedCorpus(Pieces):
    """A corpus's files by their content, and the parts that they are dealt into."""

    def __init__(self, corpus: Corpus) -> None:
        pieces = [piece for file in corpus.files for piece in _pieces(file)]
        # The label starts each model's name, which must outlast a renaming of the working folder.
        super().__init__(corpus, pieces, "here" if corpus.entries[0] == "." else slug(corpus.label))
        self.sources = [*self.inputs, *(cleaned.dump for cleaned in self.dumps)]
        self.parts: list[Part] = []
        for group in _groups(pieces):
            self.parts.append(Part(self, group))


class Part(Pieces):
    def __init__(self, text: PlannedCorpus, pieces: list[Piece]) -> None:
        super().__init__(text.corpus, pieces, f"{text.label}-part{len(text.parts)}")
        self.text, self.count = text, ArticleCount(self)
        self.earlier: list[ArticleCount] = [part.count for part in text.parts]


def _pieces(file: SourceFile) -> list[Piece]:
    if len(str(file.path).splitlines()) > 1:
        raise WordlabError(f"corpus: {str(file.path)!r} has a line end in its name; rename it")
    source = stamped(file.path, file.download.source if file.download else "")
    size = (UNKNOWN_BYTES if file.size is None else file.size) * _UNPACKED.get(file.path.suffix, 1)
    if file.format is not DUMP:
        return [Piece(file.path, source, source.identity + format_suffix(file.path), size)]
    dump = CleanedDump(source)
    size *= _DUMP_TEXT_SHARE / len(dump.files)
    return [Piece(part, dump, dump.identity + part.name, size) for part in map(Path, dump.files)]


def _groups(pieces: list[Piece]) -> Iterator[list[Piece]]:
    weights = [piece.text_bytes + _BYTES_TO_OPEN_A_FILE for piece in pieces]
    left = sum(weights)
    enough = max(PART_BYTES, left / MAX_PARTS)
    start, gathered = 0, 0.0
    for end, weight in enumerate(weights[:-1], 1):
        gathered, left = gathered + weight, left - weight
        if gathered >= enough and left >= enough / 4:  # a small rest joins the last part
            yield pieces[start:end]
            start, gathered = end, 0
    yield pieces[start:]
