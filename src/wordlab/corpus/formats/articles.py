"""A file as a stream of blocks of whole articles, one a line, whatever its format."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from wordlab.corpus.formats import format_of
from wordlab.corpus.formats.chunks import CHUNK_BYTES
from wordlab.corpus.formats.reading import Reading
from wordlab.errors import WordlabError

MAX_WORD_BYTES = 1_000_000
# A longer line is a corpus with no line ends, as text8 is. Whole, it could not be sampled.
MAX_ARTICLE_BYTES = 1 << 22
WORDS_IN_A_PIECE = 1000


def article_blocks(path: Path, reading: Reading | None = None) -> Iterator[bytes]:
    """Yield UTF-8 text in which every article, the last one too, ends with LF."""
    reading = reading or Reading()
    yield from whole_articles(format_of(path, reading).read(path, reading), path)


def whole_articles(chunks: Iterable[bytes], name: object) -> Iterator[bytes]:
    """Regroup chunks of any size into blocks of whole lines, and cut the overlong lines."""
    _keep_freed_pages()
    pieces = (
        chunk[at : at + CHUNK_BYTES] for chunk in chunks for at in range(0, len(chunk), CHUNK_BYTES)
    )
    return filter(None, _whole_articles(pieces, name))


def count_lines(blocks: Iterable[bytes]) -> int:
    # `replace` searches with memchr, several times as fast as `count`.
    return sum(len(block) - len(block.replace(b"\n", b"")) for block in blocks)


@cache
def _keep_freed_pages() -> None:
    """Once it has freed one large block, glibc keeps the pages of small ones between chunks."""
    bytes(1 << 24)


def _whole_articles(chunks: Iterable[bytes], name: object) -> Iterator[bytes]:
    line = b""  # the start of a line whose end is in a later chunk
    cutting = False
    for chunk in chunks:
        first_end = chunk.find(b"\n")
        ended = first_end >= 0
        line += chunk[:first_end] if ended else chunk
        if len(line) > MAX_WORD_BYTES:
            _refuse_long_words(line, name)
        cutting = cutting or len(line) > MAX_ARTICLE_BYTES
        if cutting:
            pieces, line = _cut(line, ended)
            yield pieces
        if ended:
            rest = chunk.rfind(b"\n") + 1
            yield line + memoryview(chunk)[first_end + cutting : rest]
            line, cutting = chunk[rest:], False


def _cut(line: bytes, ended: bool) -> tuple[bytes, bytes]:
    """Split text into articles of equal word count, and the rest that may yet grow."""
    words = line.split()
    done = len(words) if ended else max(len(words) - 1, 0) // WORDS_IN_A_PIECE * WORDS_IN_A_PIECE
    starts = range(0, done, WORDS_IN_A_PIECE)
    pieces = b"".join(b" ".join(words[at : at + WORDS_IN_A_PIECE]) + b"\n" for at in starts)
    gap = b" " if line[-1:].isspace() and not ended else b""
    return pieces, b" ".join(words[done:]) + gap


def _refuse_long_words(line: bytes, name: object) -> None:
    """Only a word that reaches into the newest chunk can have grown past the limit."""
    longest = max(line[-MAX_WORD_BYTES - CHUNK_BYTES - 4 :].split(), key=len, default=b"")
    if len(longest) > MAX_WORD_BYTES:
        raise WordlabError(
            f"{name}: the word that begins {longest[:20].decode(errors='ignore')!r} is over the "
            f"limit of {MAX_WORD_BYTES:,} bytes; words must be separated by spaces"
        )
