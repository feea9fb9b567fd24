"""Keeping compiled code on disk, for each version of the source and each kind of CPU."""

import hashlib
import sys
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from filelock import FileLock

from wordlab.files.user_cache import cache_root
from wordlab.kernels.cpu import CHECKS_BOUNDS, CPU_FEATURES, CPU_NAME, WIDTH
from wordlab.kernels.fingerprint import fingerprint


def kept(source: Path, name: str, make: Callable[[], bytes], slow: bool = False) -> bytes:
    """What `make` returns, or returned when an earlier start compiled this source."""
    path = _folder(source) / name
    if found := _read(path):
        return found
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Jobs that start together wait for the first, and then read its work.
            held.enter_context(FileLock(f"{path}.lock"))
        except OSError:
            _announce(
                f"compiling kernels, as every start will while {cache_root()} cannot be "
                "written; set WORDLAB_CACHE to a folder that can"
            )
            return make()
        if found := _read(path):
            return found
        if slow:
            _announce("compiling kernels for this CPU; they are kept, so later starts are quicker")
        made = make()
        with suppress(OSError):  # a full disk costs only the next start's time
            path.write_bytes(zlib.compress(made, 1))
        return made


def _read(path: Path) -> bytes | None:
    """zlib's checksum shows a file that is damaged or half written, on which LLVM would crash."""
    try:
        return zlib.decompress(path.read_bytes())
    except OSError, zlib.error:
        return None


@cache  # so that a process says it once
def _announce(text: str) -> None:
    print(f"wordlab: {text}", file=sys.stderr, flush=True)


@cache
def _folder(source: Path) -> Path:
    target = f"{CPU_FEATURES} {WIDTH} {metadata.version('numba')} {CHECKS_BOUNDS}"
    cpu = f"{CPU_NAME}-{hashlib.sha256(target.encode()).hexdigest()[:8]}"
    return cache_root() / "kernels" / cpu / f"{source.stem}-{fingerprint(source)}"
