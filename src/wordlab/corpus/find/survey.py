"""A look at the start of a corpus's files, so that what cannot be read is refused at once."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from wordlab.corpus.formats import TEXT, Format, format_of
from wordlab.corpus.formats.chunks import head_of, text_chunks, with_line_feeds
from wordlab.corpus.formats.names import TEXT_SUFFIXES, family, format_suffix
from wordlab.corpus.formats.reading import Reading
from wordlab.corpus.formats.wrapping import margin
from wordlab.errors import WordlabError

_FILES_ALL_OPENED = 100
_SMALL_BYTES = 100_000
_TEXTS_SAMPLED = 16
_MAX_WRAPPED_SHARE = 1 / 3


class Survey:
    """Among very many files, most are taken to be like the others. Their readers check them."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.has_guessed = False
        self._formats: dict[Path, Format] = {}
        self._families: dict[str, Format] = {}

    def format_of(self, path: Path) -> Format:
        if path not in self._formats:
            self._formats[path] = self._guess(path) or self._open(path)
        return self._formats[path]

    def _guess(self, path: Path) -> Format | None:
        if len(self._formats) < _FILES_ALL_OPENED:
            return None
        guess = self._families.get(family(path))
        if not guess and format_suffix(path) in TEXT_SUFFIXES and size_of(path) < _SMALL_BYTES:
            guess = TEXT
        self.has_guessed |= bool(guess)
        return guess

    def _open(self, path: Path) -> Format:
        found = self._families[family(path)] = format_of(path, self.reading)
        return found


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise WordlabError(f"corpus: {path}: {error.strerror}") from error


def check_texts(files: Sequence[Path], reading: Reading) -> None:
    """Refuse text files in another encoding, and wrapped lines that would be taken for articles."""
    step = -(-len(files) // _TEXTS_SAMPLED)
    sizes = {file: size_of(file) for file in files[:: step or 1]}
    wrapped = {}
    for file in sizes:
        head = _text_at_start(file)
        if reading.article is None and (width := margin(head)):
            wrapped[file] = width
    if sum(sizes[file] for file in wrapped) > _MAX_WRAPPED_SHARE * sum(sizes.values()):
        file = max(wrapped, key=sizes.__getitem__)
        raise WordlabError(
            f"{file}: is wrapped at about {wrapped[file]} columns, so its lines are not articles. "
            "Set `article` to `paragraph` if blank lines separate them, to `file` if each file is "
            "one, or to `line` to take the lines as they are"
        )


def _text_at_start(file: Path) -> str:
    head = with_line_feeds(head_of(file))
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        for _ in text_chunks(file, Reading()):  # this names the line
            pass
        raise
