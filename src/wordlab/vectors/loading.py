"""Reading word2vec, GloVe and fastText vector files. The content tells the format."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from statistics import mode
from typing import IO, Any, Protocol

import numpy as np

from wordlab.errors import WordlabError
from wordlab.files.naming import AnyPath
from wordlab.files.streams import NOT_UTF8, open_bytes
from wordlab.vectors import archives
from wordlab.vectors.row_parsers import Rows, read_binary_rows, read_text_rows, starts_as_utf8
from wordlab.vectors.text_rows import is_number, split_row, width_of
from wordlab.vectors.words import WordVectors

MAX_ROWS = 100_000_000
MAX_DIMENSIONS = 65_536
CHUNK_BYTES = 1 << 22
# With more of its words garbled than this, a file is in another encoding.
MOST_GARBLED = 0.01

_FASTTEXT_MODEL = (793712314).to_bytes(4, "little")
_OTHER_FORMATS = {
    _FASTTEXT_MODEL: "is a fastText model; use its .vec file",
    b"\x80": "is a saved gensim model; export it with save_word2vec_format",
    b"\x93NUMPY": "is a NumPy array, which has no words; use WordVectors(words, matrix)",
    b"\x1f\x8b": "is compressed twice; unpack it first",
    b"<!DOCTYPE": "is a web page, not a vector file",
    b"version https://git-lfs": "is a Git LFS pointer; fetch the file with git lfs pull",
    codecs.BOM_UTF16_LE: NOT_UTF8,
    codecs.BOM_UTF16_BE: NOT_UTF8,
}
_HEADER = re.compile(rb"[ \t]*(-?\d{1,40})[ \t]+(-?\d{1,40})[ \t]*(?:\r\n?|\n|\Z)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FRACTION = re.compile(r"-?(\d+\.\d+|0|\d[.\d]*e[-+]\d+)")
_LINE = re.compile(rb"[^\r\n]+")


class Keyed(Protocol):
    """What is read of gensim's KeyedVectors."""

    index_to_key: Any
    vectors: Any


type AnyVectors = WordVectors | Keyed | AnyPath


def as_vectors(source: AnyVectors) -> WordVectors:
    """Take a WordVectors, a vector file's path, or gensim's KeyedVectors or a model with them."""
    if isinstance(source, str | PathLike):
        return read_vectors(Path(source).expanduser())
    if isinstance(source, WordVectors):
        _refuse_unusable("WordVectors", source)
        return source
    keyed = getattr(source, "wv", source)
    if not (hasattr(keyed, "index_to_key") and hasattr(keyed, "vectors")):
        raise WordlabError(
            f"expected a WordVectors, gensim's KeyedVectors or the path of a vector file, "
            f"but got a {type(source).__name__}"
        )
    counts = getattr(keyed, "expandos", {}).get("count")
    # gensim counts no added key, and makes up the counts n to 1 for a file's.
    made_up = np.arange(len(keyed.vectors), 0, -1)
    if counts is not None and (len(counts) != len(made_up) or np.array_equal(counts, made_up)):
        counts = None
    return _checked(type(keyed).__name__, WordVectors(keyed.index_to_key, keyed.vectors, counts))


def read_vectors(path: Path, limit: int | None = None, keep_unk: bool = False) -> WordVectors:
    """Read a file of any supported format: plain, compressed, or alone in an archive.

    Reading stops after `limit` rows. `keep_unk` keeps the mean vector that GloVe appends.
    """
    read = partial(_read_stream, limit=limit, keep_unk=keep_unk)
    with open_bytes(path) as stream:
        head = stream.read(CHUNK_BYTES)
        if archives.is_zip(head) and head.startswith(b"wordlab-model.json", 30):
            raise WordlabError(
                f"{path}: is a model that wordlab.models saved; open it with Word2Vec.load or "
                "KeyedVectors.load"
            )
        if archives.is_zip(head):
            return archives.read_zip(path, read)
        if archives.is_tar(head):
            return archives.read_tar(path, read)
        return read(str(path), stream, head)


def _read_stream(
    name: str, stream: IO[bytes], head: bytes = b"", *, limit: int | None, keep_unk: bool
) -> WordVectors:
    """`head` is what has been read of the stream. Memory follows the content, not the header."""
    chunks = iter(partial(stream.read, CHUNK_BYTES), b"")
    head = (head or next(chunks, b"")).removeprefix(codecs.BOM_UTF8)
    for start, problem in _OTHER_FORMATS.items():
        if head.startswith(start):
            raise WordlabError(f"{name}: {problem}")
    if header := _HEADER.match(head.lstrip(b"\r\n")):
        rows = _read_word2vec(name, header, head, chunks, limit)
        is_appended = len(rows.words) > int(header[1])
    else:
        rows = _read_glove(name, head, chunks, limit)
        is_appended = len(rows.words) > 1 and rows.words[-1] == "<unk>"
    if is_appended and not keep_unk:
        rows.words.pop()
    if rows.garbled > MOST_GARBLED * len(rows.words):
        raise WordlabError(f"{name}: {NOT_UTF8}")
    matrix = np.frombuffer(rows.numbers, "<f4").reshape(-1, rows.dimensions)
    words = rows.words[:limit]
    return _checked(name, WordVectors(words, matrix[: len(words)]))


def _read_word2vec(
    name: str, header: re.Match[bytes], head: bytes, chunks: Iterator[bytes], limit: int | None
) -> Rows:
    count, dimensions = map(int, header.groups())
    _check_size(name, count, MAX_ROWS, "words")
    _check_size(name, dimensions, MAX_DIMENSIONS, "dimensions")
    body = header.string[header.end() :]
    rows = Rows(name, dimensions, count, limit)
    if _is_text(body, dimensions):
        first_line = len(head[: len(head) - len(body)].splitlines()) + 1
        read_text_rows(rows, chain([body], chunks), first_line)
    else:
        read_binary_rows(rows, chain([body], chunks))
    if len(rows.words) < count and not rows.are_enough:
        raise WordlabError(
            f"{name}: its header promises {count:,} words, but it holds {len(rows.words):,}; "
            "the file may be cut short"
        )
    return rows


def _is_text(body: bytes, dimensions: int) -> bool:
    """Whether the first row is one of text, or else what stands where the floats would be is."""
    line = _LINE.search(body)
    row = split_row(line[0], dimensions) if line and dimensions > 1 else None
    if row and all(map(is_number, row[1])):
        return True
    gap = re.search(rb"[ \t]", body)
    floats = body[gap.end() : gap.end() + 4 * dimensions + 256] if gap else b""
    return bool(floats) and starts_as_utf8(floats) and not _CONTROL.search(floats)


def _read_glove(name: str, head: bytes, chunks: Iterator[bytes], limit: int | None) -> Rows:
    lines = list(islice(filter(bytes.strip, (line[0] for line in _LINE.finditer(head))), 9))
    lines.sort(key=lambda line: line[:1].isspace())  # a row whose word is blank seems short
    dimensions = mode(map(width_of, lines or [b""]))
    if dimensions < 1 or b"\0" in lines[0]:
        raise WordlabError(
            f"{name}: is not a vector file: expected a first line of UTF-8 text with two counts, "
            "or with a word and its numbers, separated by spaces"
        )
    _check_size(name, dimensions, MAX_DIMENSIONS, "dimensions")
    rows = Rows(name, dimensions, MAX_ROWS, limit and limit + 2)  # beside a header and <unk>
    read_text_rows(rows, chain([head], chunks), first_line=1)
    if len(rows.words) > 1 and all(map(_FRACTION.fullmatch, rows.words)):
        raise WordlabError(
            f"{name}: holds numbers but no words; start each line with its word, "
            "or use WordVectors(words, matrix)"
        )
    # pandas writes the numbers of the columns above them.
    is_numbered = rows.numbers.startswith(np.arange(dimensions, dtype="<f4").tobytes())
    if dimensions > 2 and is_numbered and rows.words[0].strip('" ') in ("", "word"):
        del rows.words[0], rows.numbers[: 4 * dimensions]
    return rows


def _check_size(name: str, size: int, limit: int, unit: str) -> None:
    if not 1 <= size <= limit:
        raise WordlabError(f"{name}: its first line gives {size:,} {unit}; 1 to {limit:,} are read")


def _refuse_unusable(name: str, vectors: WordVectors) -> None:
    if not len(vectors):
        raise WordlabError(f"{name}: holds no words")
    if not (finite := np.isfinite(vectors.lengths)).all():
        row = int(finite.argmin())
        raise WordlabError(f"{name}: row {row + 1:,} ({vectors.words[row]!r}) holds nan or inf")


def _checked(name: str, vectors: WordVectors) -> WordVectors:
    """Keeps the first row of each word."""
    _refuse_unusable(name, vectors)
    if len(vectors.rows) == len(vectors):
        return vectors
    kept = list(vectors.rows.values())
    counts = None if vectors.counts is None else vectors.counts[kept]
    return WordVectors(list(vectors.rows), vectors.matrix[kept], counts)
