"""Compiling kernels with Numba, once for each version of the code and each kind of CPU."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from filelock import FileLock
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.compiler_lock import global_compiler_lock

from wordlab.files.user_cache import cache_root
from wordlab.kernels.fingerprint import fingerprint

CPU_NAME: str = numba.config.CPU_NAME or llvm.get_host_cpu_name()
CPU_FEATURES: str = (
    llvm.get_host_cpu_features().flatten()
    if numba.config.CPU_FEATURES is None
    else numba.config.CPU_FEATURES
)

# Kernels allocate nothing: their callers pass the buffers in. That spares reference counting.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    folder = _cache_folder(Path(inspect.getfile(function)))
    compile_or_load = dispatcher.compile

    def compile_once(signature: Any) -> Any:
        with global_compiler_lock, ExitStack() as held:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                # Jobs that start together wait for the first, and then load its work.
                held.enter_context(FileLock(folder / f"{function.__name__}.lock"))
                dispatcher._cache = _Cache(function, folder)
            except OSError, RuntimeError:  # the second is Numba's word for the same
                _announce(
                    f"compiling kernels, as every start will while {cache_root()} cannot be "
                    "written; set WORDLAB_CACHE to a folder that can"
                )
            return compile_or_load(signature)

    dispatcher.compile = compile_once
    return dispatcher


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only kernels call, into each of them."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)


class _Cache(FunctionCache):
    """Numba's, but it trusts the folder's name, not the source's date, and it mends itself."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = usual_folder
        self._cache_file = IndexDataCacheFile(str(folder), self._impl.filename_base, None)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Numba would first import its whole compiler, which doubles a start. A kernel needs
            # none of it, since it uses no runtime.
            loaded = self._load_overload(signature, context)
        except Exception:  # a file cut short by a crash can raise anything as it is unpickled
            loaded = None
            with suppress(OSError):
                self.flush()
        if loaded is None:
            _announce("compiling kernels for this CPU; they are kept, so later starts are quicker")
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk costs only the next start's time
            super().save_overload(signature, compiled)


@cache  # so that a process says it once
def _announce(text: str) -> None:
    print(f"wordlab: {text}", file=sys.stderr, flush=True)


@cache
def _cache_folder(source: Path) -> Path:
    # Numba's own key misses an edit to a callee in another file, and nodes with different
    # CPUs would race for its one index file.
    target = f"{CPU_FEATURES} {numba.__version__} {numba.config.BOUNDSCHECK}"
    cpu = f"{CPU_NAME}-{hashlib.sha256(target.encode()).hexdigest()[:8]}"
    return cache_root() / "kernels" / cpu / f"{source.stem}-{fingerprint(source)}"
