"""Opening the files that users bring, plain or compressed."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from xopen import xopen

from wordlab.errors import WordlabError

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
NOT_UTF8 = "is not UTF-8 text; save it as UTF-8"
WEB_PAGE = rb"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.{0,999}?-->\s*)?<(!doctype html|html[\s>]|head>)"

# xopen picks among these, and each has an exception of its own for damaged data.
_DECOMPRESSORS = ("zlib", "isal", "igzip", "lzma", "zstd")


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading. Damage that is met inside the block becomes a clear error."""
    with read_errors(path):
        if path.suffix.lower() in COMPRESSIONS and path.stat().st_size == 0:
            raise EOFError("it has 0 bytes")
        # A file with no name leaves xopen to go by the content.
        nameless = os.fdopen(os.open(path, os.O_RDONLY), "rb")
        with nameless, xopen(nameless, "rb", threads=0) as stream:
            yield stream


@contextmanager
def read_errors(path: Path) -> Iterator[None]:
    """Turn what a damaged or unreadable file raises into an error that names it."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise WordlabError(f"{path}: {NOT_UTF8}") from error
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise WordlabError(f"{path}: cannot be read: {error.strerror}") from error
        from_decompressor = any(name in type(error).__module__ for name in _DECOMPRESSORS)
        if not (from_decompressor or isinstance(error, OSError | EOFError)):
            raise
        raise WordlabError(
            f"{path}: is damaged or cut short ({error}); download or copy it again"
        ) from error


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open UTF-8 text, with or without a BOM, with any line ends."""
    with open_bytes(path) as stream:
        yield io.TextIOWrapper(stream, encoding="utf-8-sig")
