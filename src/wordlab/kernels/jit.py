"""Kernels: Python functions that are compiled on first use, and kept for later starts.

Compiling has two stages. Numba turns a kernel into LLVM's code once, which takes seconds. LLVM
then makes machine code for each set of `Fixed` numbers, which takes a fraction of one. A start
that finds the first stage kept never imports Numba.
"""

import hashlib
import inspect
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from wordlab.kernels import machine_code
from wordlab.kernels.arguments import Packed
from wordlab.kernels.kept import kept

type Function = Callable[..., Any]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and allocates nothing.

    It takes arrays, numbers and tuples of those, and returns None, a number or a tuple of numbers.
    """
    return _Kernel(function)


def inline(function: Function) -> Function:
    """Compile a function that only kernels call, into each of them."""
    return Callee(function)


class Callee:
    """What a kernel can call: Python, or with a `result`, a writer of LLVM's code."""

    def __init__(self, function: Function, result: str | None = None) -> None:
        self.function, self.result = function, result

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError(f"only a kernel can call {self.function.__name__}")

    @cached_property
    def _numba_type_(self) -> Any:
        from wordlab.kernels.lowering import callee_type

        return callee_type(self.function, self.result)


class _Kernel:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._loaded: dict[Any, machine_code.Loaded] = {}
        self._loading = threading.Lock()

    def __call__(self, *arguments: Any) -> Any:
        packed = Packed(arguments)
        key = packed.kinds, tuple(packed.fixed)
        if key not in self._loaded:
            with self._loading:
                if key not in self._loaded:
                    self._loaded[key] = self._load(*key)
        return self._loaded[key].run(packed.words)

    def _load(self, kinds: Any, fixed: tuple[int, ...]) -> machine_code.Loaded:
        def lower() -> bytes:
            from wordlab.kernels.lowering import lower_kernel

            return lower_kernel(self._function, kinds)

        source = Path(inspect.getfile(self._function))
        name = f"{self._function.__name__}-{hashlib.sha256(repr(kinds).encode()).hexdigest()[:8]}"
        return machine_code.Loaded(
            kept(
                source,
                "-".join([name, *map(str, fixed), "machine"]),
                lambda: machine_code.generate(kept(source, name, lower, slow=True), fixed),
            )
        )
