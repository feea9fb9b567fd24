"""A MediaWiki XML dump's articles, cleaned of markup, on several processes."""

import bz2
import re
import signal
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import ParseError, fromstring

from xopen import xopen

from wordlab.corpus.formats.chunks import head_of, refuse_long_record
from wordlab.corpus.formats.markup import in_english, remove_markup
from wordlab.corpus.formats.reading import Reading, as_line
from wordlab.files.streams import open_bytes, read_errors

MIN_WORDS = 50  # as in WikiCorpus: this drops redirects and stubs

_BATCH_BYTES = 1 << 20  # of XML
_PACKED_BATCH_BYTES = 1 << 19
_MAX_STREAM_BYTES = 1 << 23
_STREAM_START = b"BZh91AY&SY"  # bzip2's header at its usual level, then that of a block
_NOT_ARTICLES = tuple(
    f"{namespace}:"
    for namespace in (
        *("Wikipedia", "Category", "File", "Portal", "Template", "MediaWiki", "User"),
        *("Help", "Book", "Draft", "WikiProject", "Special", "Talk"),
    )
)
_WORD = re.compile(r"(?<![^\W\d])(?!_)[^\W\d]{2,15}(?![^\W\d])")  # WikiCorpus's
# A word's usual length in Chinese and Japanese, and in Thai, Lao, Burmese and Khmer.
_UNSPACED_WORD = re.compile(r"[\u3040-\u9fff]{2}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{4}")

type Map = Callable[[Callable[[bytes], bytes], Iterable[bytes]], Iterator[bytes]]


def read(path: Path, reading: Reading) -> Iterator[bytes]:
    clean = partial(_clean_pages, local_names=_local_names(head_of(path)))
    with read_errors(path), _parallel_map(reading.threads) as in_order:
        try:
            yield from in_order(clean, _whole_pages(_xml(path, in_order), path))
        except ParseError as error:
            cause = str(error).partition(":")[0]  # its line is that of a batch, not of the file
            raise EOFError(cause) from error


@contextmanager
def _parallel_map(processes: int) -> Iterator[Map]:
    """A `map` that reads only a little ahead."""
    if processes == 1:
        yield map
        return
    pool = ProcessPoolExecutor(
        processes, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield partial(pool.map, buffersize=2 * processes)
    finally:
        pool.shutdown(cancel_futures=True)


def _xml(path: Path, in_order: Map) -> Iterator[bytes]:
    """A multistream dump is many small bzip2 files joined, which can be unpacked side by side."""
    with path.open("rb") as file:
        yield from in_order(_unpack, _whole_streams(file))
        is_begun = file.tell() > 0
        with xopen(file, "rb", format="bz2", threads=0) if is_begun else open_bytes(path) as rest:
            yield from iter(partial(rest.read, _BATCH_BYTES), b"")


def _whole_streams(file: BinaryIO) -> Iterator[bytes]:
    """Runs of short bzip2 streams. The file is left at the first long one, or at the last."""
    packed = file.read(len(_STREAM_START))
    while packed.startswith(_STREAM_START) and len(packed) < _MAX_STREAM_BYTES:
        more = file.read(_PACKED_BATCH_BYTES)
        if not more:
            break
        packed += more
        if (end := packed.rfind(_STREAM_START)) > 0:
            yield packed[:end]
            packed = packed[end:]
    file.seek(-len(packed), 1)


def _unpack(streams: bytes) -> bytes:
    """Unlike `bz2.decompress`, this does not take a damaged stream for the end of the data."""
    pieces = []
    while streams:
        unpacker = bz2.BZ2Decompressor()
        pieces.append(unpacker.decompress(streams))
        if not unpacker.eof:
            raise EOFError("a bzip2 stream has no end")
        streams = unpacker.unused_data
    return b"".join(pieces)


def _whole_pages(xml: Iterable[bytes], path: Path) -> Iterator[bytes]:
    held = bytearray()
    is_begun = False
    for piece in xml:
        held += piece
        end = held.rfind(b"</page>", max(len(held) - len(piece) - len(b"</page>"), 0))
        if end >= 0:
            end += len(b"</page>")
            yield bytes(held[0 if is_begun else max(held.find(b"<page>"), 0) : end])
            del held[:end]
            is_begun = True
        refuse_long_record(len(held), path)
    if b"<page>" in held or not held.rstrip().endswith(b"</mediawiki>"):
        raise EOFError("it does not end with </mediawiki>")


def _local_names(header: bytes) -> dict[str, str]:
    """English for what this wiki calls its pictures and categories, as Datei and Kategorie."""
    found = re.findall(rb'<namespace key="(6|14)"[^>]*>([^<]+)<', header.partition(b"<page>")[0])
    names = {name.decode(): "File" if key == b"6" else "Category" for key, name in found}
    return {local: english for local, english in names.items() if local != english}


def _clean_pages(pages: bytes, local_names: dict[str, str]) -> bytes:
    lines = []
    for page in fromstring(b"<pages>%b</pages>" % pages):
        revisions = sorted(page.findall("revision"), key=lambda one: one.findtext("timestamp", ""))
        markup = revisions[-1].findtext("text", "") if revisions else ""
        is_other = page.findtext("title", "").startswith(_NOT_ARTICLES)
        if page.findtext("ns", "0") == "0" and not is_other and len(markup) > 2 * MIN_WORDS:
            text = remove_markup(in_english(markup, local_names))
            if _is_long_enough(text):
                lines.append(as_line(text))
    return b"".join(lines)


def _is_long_enough(text: str) -> bool:
    """WikiCorpus's test, and others for scripts that have no spaces, or whose words it breaks."""
    # The start of the page nearly always settles it. Its last word may be cut in two.
    if len(_WORD.findall(text[:800].lower())) > MIN_WORDS:
        return True
    if max(len(_WORD.findall(text.lower())), len(_UNSPACED_WORD.findall(text))) >= MIN_WORDS:
        return True
    words = text.split()
    return len(words) >= MIN_WORDS and sum(map(_has_marks, words)) >= len(words) / 2


def _has_marks(word: str) -> bool:
    return not word.isascii() and any(unicodedata.category(one)[0] == "M" for one in word)
