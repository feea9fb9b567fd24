"""A text file's bytes in pieces, with its compression, BOM and kind of line ends gone."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from wordlab.corpus.formats.reading import MAX_RECORD_BYTES, Reading
from wordlab.errors import WordlabError
from wordlab.files.streams import NOT_UTF8, open_bytes

CHUNK_BYTES = 1 << 18  # stays in the cache from decompression to tokenising
HEAD_BYTES = 1 << 16

_UTF16_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LONE_RETURN = re.compile(rb"\r(?!\n)")
_CHECK_BYTES = 1 << 13  # decoding whole chunks is slower, and fragments the heap without bound


def head_of(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(HEAD_BYTES).removeprefix(codecs.BOM_UTF8)


def head_text(path: Path, head: bytes | None = None) -> str:
    head = head_of(path) if head is None else head
    # UTF-16 of Latin text can pass for UTF-8.
    if head.startswith(_UTF16_BOMS) or head[:512].count(0) > len(head[:512]) / 4:
        raise WordlabError(f"{path}: {NOT_UTF8}")
    return with_line_feeds(head).decode(errors="replace")


def with_line_feeds(text: bytes) -> bytes:
    if b"\r" not in text:
        return text
    if _LONE_RETURN.search(text):
        return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\r", b"")  # several times as fast


def text_chunks(path: Path, reading: Reading) -> Iterator[bytes]:
    """UTF-8, with LF for every line end and at the very end."""
    return _checked(_chunks(path), path) if reading.check_encoding else _chunks(path)


def whole_lines(chunks: Iterable[bytes], path: Path) -> Iterator[bytes]:
    """The same text, in blocks that end with LF."""
    held = bytearray()
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end:
            yield b"".join((held, memoryview(chunk)[:end]))
            held.clear()
        held += memoryview(chunk)[end:]
        refuse_long_record(len(held), path)


def lines_in(blocks: Iterable[bytes]) -> Iterator[str]:
    """The lines of such blocks, without their ends."""
    for block in blocks:
        yield from block.decode(errors="replace").split("\n")[:-1]


def lines_of(path: Path) -> Iterator[str]:
    return lines_in(whole_lines(text_chunks(path, Reading()), path))


def refuse_long_record(size: int, path: Path) -> None:
    if size > MAX_RECORD_BYTES:
        raise WordlabError(
            f"{path}: holds a record that is over the limit of {MAX_RECORD_BYTES >> 20} MiB"
        )


def _chunks(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        chunk = stream.read(max(CHUNK_BYTES, len(codecs.BOM_UTF8) + 1)).removeprefix(
            codecs.BOM_UTF8
        )
        last_byte = b"\n"
        while chunk:
            yield with_line_feeds(chunk.removeprefix(b"\n") if last_byte == b"\r" else chunk)
            last_byte = chunk[-1:]
            chunk = stream.read(CHUNK_BYTES)
        if last_byte not in b"\r\n":
            yield b"\n"


def _checked(chunks: Iterable[bytes], path: Path) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder("utf-8")()
    for number, chunk in enumerate(chunks):
        try:
            for start in range(0, len(chunk), _CHECK_BYTES):
                decoder.decode(chunk[start : start + _CHECK_BYTES])
        except UnicodeDecodeError as error:
            # Reading again on a fault spares every sound file the counting of its lines.
            line = sum(earlier.count(b"\n") for earlier in islice(_chunks(path), number))
            line += chunk.count(b"\n", 0, start) + error.object.count(b"\n", 0, error.start) + 1
            raise WordlabError(f"{path}, line {line}: {NOT_UTF8}") from error
        yield chunk
