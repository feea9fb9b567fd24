"""The one vector file inside a zip or tar archive, which is how they are often published."""

import tarfile
import zipfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from wordlab.errors import WordlabError
from wordlab.files.streams import open_bytes

type Reader[T] = Callable[[str, IO[bytes]], T]  # takes a name for messages, and the content

_MOST_LISTED = 10


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(head: bytes) -> bool:
    return head[257:265] in (tarfile.POSIX_MAGIC, tarfile.GNU_MAGIC)


def read_zip[T](path: Path, read: Reader[T]) -> T:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if _is_content(name)]
            _refuse_all_but_one(path, names)
            with archive.open(names[0]) as member:
                return read(f"{path} ({names[0]})", member)
    except zipfile.BadZipFile as error:
        raise _damaged(path, error) from error
    except RuntimeError as error:  # a password, or a compression that Python lacks
        raise WordlabError(f"{path}: cannot be read ({error}); unpack it first") from error


def read_tar[T](path: Path, read: Reader[T]) -> T:
    """A tar file has no index, so the first member is read before the others are known."""
    try:
        with open_bytes(path) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
            members = (one for one in archive if one.isfile() and _is_content(one.name))
            names = []
            try:
                for first in islice(members, 1):
                    names.append(first.name)
                    content = archive.extractfile(first)
                    assert content
                    result = read(f"{path} ({first.name})", content)
            except WordlabError:
                _refuse_all_but_one(path, names + [one.name for one in members])
                raise
            _refuse_all_but_one(path, names + [one.name for one in members])
            stream.read(1 << 20)  # past the padding, to the checksum of the compression
            return result
    except tarfile.TarError as error:
        raise _damaged(path, error) from error


def _is_content(name: str) -> bool:
    """Not a folder, nor one of the hidden files that macOS adds."""
    return not name.endswith("/") and not PurePosixPath(name).name.startswith(".")


def _refuse_all_but_one(path: Path, names: list[str]) -> None:
    if not names:
        raise WordlabError(f"{path}: is an archive with no file in it")
    if len(names) > 1:
        listed = ", ".join(map(repr, names[:_MOST_LISTED])) + ", ..." * (len(names) > _MOST_LISTED)
        raise WordlabError(
            f"{path}: holds {len(names):,} files ({listed}); unpack it and name one vector file"
        )


def _damaged(path: Path, error: Exception) -> WordlabError:
    return WordlabError(f"{path}: is damaged or cut short ({error}); download or copy it again")
