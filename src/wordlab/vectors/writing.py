"""Writing vectors in word2vec's binary or text format. The file's name chooses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic
from wordlab.files.streams import COMPRESSIONS
from wordlab.vectors.row_parsers import MAX_WORD_BYTES
from wordlab.vectors.text_rows import split_row

# Fewer numbers than this are written sooner than Numba starts.
KERNEL_FROM_NUMBERS = 2_000_000
_NUMBERS_AT_ONCE = 1 << 18
# A file of such a name would not hold what the name promises.
_OTHER_FORMATS = re.compile(
    r"\.(csv|tsv|jsonl?|parquet|xlsx?|np[yz]|h5|pkl|pickle|pt|safetensors|kv|model"
    r"|zip|tar|tgz|7z|rar|gzip|bz|lz4|lzma|zstd)"
)


def check_target(path: Path, name_chooses: bool = True) -> None:
    """Refuse a path that vectors cannot be saved to. Call it before long work, too."""
    if path.exists() and not path.is_file():
        raise WordlabError(f"{path}: is a folder or a device; name a file, such as vectors.bin")
    if name_chooses and _OTHER_FORMATS.fullmatch(suffix := _suffixes(path)[0]):
        raise WordlabError(
            f"{path}: vectors are not saved as {suffix}; name the file .bin for word2vec's binary "
            f"format, or .vec or .txt for text, and add one of {' '.join(COMPRESSIONS)} to compress"
        )


def write_word2vec(
    path: Path,
    words: Sequence[str],
    matrix: NDArray[np.floating],
    binary: bool | None = None,
    header: bool = True,
) -> None:
    """Write a row for each word, such that all come back exactly. `matrix` may be a view."""
    check_target(path, name_chooses=binary is None)
    suffix, compression = _suffixes(path)
    binary = suffix == ".bin" if binary is None else binary
    encoded = _encoded(path, words)
    try:
        # A link is followed, and not replaced.
        with (
            atomic(path.resolve() if path.is_symlink() else path) as partial,
            partial.open("wb") as file,
            xopen(file, "wb", threads=0, format=compression[1:]) if compression else file as stream,
        ):
            stream.write(b"%d %d\n" % matrix.shape if header else b"")
            for some, block in _blocks(path, encoded, matrix):
                if binary:
                    stream.write(_binary_rows(path, some, block))
                else:
                    stream.write(_text_rows(path, some, block, matrix.size >= KERNEL_FROM_NUMBERS))
    except OSError as error:
        raise WordlabError(f"{path}: cannot be written: {error.strerror or error}") from error


def _suffixes(path: Path) -> tuple[str, str]:
    """Those of the format and of the compression. Either may be empty."""
    last = path.suffix.lower()
    return (Path(path.stem).suffix.lower(), last) if last in COMPRESSIONS else (last, "")


def _encoded(path: Path, words: Sequence[str]) -> list[bytes]:
    if not words:
        raise WordlabError(f"{path}: there are no words to save")
    if len(set(words)) < len(words):
        _refuse(path, Counter(words).most_common(1)[0][0], "has two rows")
    try:
        encoded = [word.encode() for word in words]
    except UnicodeEncodeError as error:
        _refuse(path, error.object, "is not valid Unicode")
    if len(longest := max(encoded, key=len)) > MAX_WORD_BYTES:
        _refuse(path, longest.decode(), f"has over {MAX_WORD_BYTES:,} bytes")
    for word in _holding(rb"[\r\n]", encoded):
        _refuse(path, word.decode(), "holds a line end, which no vector file can")
    return encoded


def _blocks(
    path: Path, words: list[bytes], matrix: NDArray[np.floating]
) -> Iterator[tuple[list[bytes], NDArray[np.float32]]]:
    step = _NUMBERS_AT_ONCE // matrix.shape[1] + 1
    for start in range(0, len(words), step):
        some, block = words[start : start + step], matrix[start : start + step]
        block = np.ascontiguousarray(block, "<f4")
        if not (finite := np.isfinite(block).all(axis=1)).all():
            _refuse(path, some[finite.argmin()].decode(), "has nan or inf in its vector")
        yield some, block


def _binary_rows(path: Path, words: list[bytes], block: NDArray[np.float32]) -> bytes:
    """Each row ends in a newline, as word2vec.c's do."""
    for word in _holding(rb" ", words):
        advice = "save as .vec or .txt, or write such words with _"
        _refuse(path, word.decode(), f"holds a space, which the binary format cannot; {advice}")
    rows = block.view(f"V{4 * block.shape[1]}").ravel().tolist()
    return b"".join([b"%b %b\n" % pair for pair in zip(words, rows, strict=True)])


def _text_rows(path: Path, words: list[bytes], block: NDArray[np.float32], fast: bool) -> bytes:
    rows = _compiled_decimals(block) if fast else _decimals(block)
    lines = {word: word + row for word, row in zip(words, rows, strict=True)}
    for word in _holding(rb"[ \t]", words):
        read_back = split_row(lines[word], block.shape[1])
        if not read_back or read_back[0] != word:
            advice = "write its spaces as _"
            _refuse(path, word.decode(), f"could not be told from the rest of its row; {advice}")
    return b"\n".join([*lines.values(), b""])


def _decimals(block: NDArray[np.float32]) -> list[bytes]:
    """Each row's numbers. Nine digits bring any float32 back exactly."""
    pattern = b" %.9g" * block.shape[1]
    return [pattern % tuple(row) for row in block.tolist()]


def _compiled_decimals(block: NDArray[np.float32]) -> list[bytes]:
    from wordlab.vectors.decimals import format_rows

    text, ends = np.empty(16 * block.size, np.uint8), np.empty(len(block), np.int64)
    format_rows(block, text, ends)
    written = text[: ends[-1]].tobytes()
    return [written[start:end] for start, end in pairwise([0, *ends.tolist()])]


def _holding(pattern: bytes, words: list[bytes]) -> Iterator[bytes]:
    search = re.compile(pattern).search
    return filter(search, words if search(b"".join(words)) else [])


def _refuse(path: Path, word: str, cause: str) -> NoReturn:
    raise WordlabError(f"{path}: not saved, since the word {word[:60]!r} {cause}")
