"""The first stage of compiling: from Python to LLVM's code. Only this module imports Numba.

Left to itself, Numba makes machine code of every function, optimises each callee again within
each caller, and compiles a function anew for each constant that it is given. Here a function is
translated once for its types, and LLVM runs once, on the whole kernel.
"""

import ctypes
import gc
import inspect
import operator
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import count
from types import FunctionType
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler, typed_passes, typing, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.typing.templates import AbstractTemplate
from numba.cpython import iterators, mathimpl, numbers, rangeobj, tupleobj  # noqa: F401
from numba.cpython.builtins import do_minmax
from numba.extending import lower_builtin, models, register_model, type_callable
from numba.np import arrayobj, npyimpl  # noqa: F401

from wordlab.kernels import simd
from wordlab.kernels.arguments import Fixed
from wordlab.kernels.machine_code import target_machine

type Function = Callable[..., Any]

_WORD = ir.IntType(64)


def lower_kernel(function: Function, kinds: tuple[Any, ...]) -> bytes:
    """The bitcode of the module that `machine_code` describes."""
    with global_compiler_lock, _no_collections(), _few_imports():
        compiled = _translate(function, tuple(map(_numba_type, kinds)))
        with cpu_target.target_context.push_code_library(compiled.library):
            module = llvm.parse_assembly(str(_entry(compiled, kinds)))
        for part in _modules(compiled.library, set()):
            module.link_in(part, preserve=True)
        _flatten(module)
    # It would run now, and abort the next start, which has no Numba.
    for name in (callee.name for callee in module.functions if callee.is_declaration):
        if not name.startswith("llvm.") and not hasattr(ctypes.CDLL(None), name):
            raise TypeError(f"{function.__name__} needs {name}, which only Numba's runtime has")
    return module.as_bitcode()


@contextmanager
def _no_collections() -> Iterator[None]:
    """Looking for garbage among Numba's millions of objects would take a tenth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def _few_imports() -> Iterator[None]:
    """Numba would import all that it can compile, and SciPy. It still does so for other callers."""
    context = cpu_target.target_context

    def load_numbers_and_arrays() -> None:
        rtsys.initialize(context)
        context.install_registry(mathimpl.registry)
        context.install_registry(npyimpl.registry)

    context.load_additional_registries = load_numbers_and_arrays
    try:
        yield
    finally:
        del context.load_additional_registries


# Translating one function.


class _Unoptimised(JITCodeLibrary):
    """Holds a function's code as Numba wrote it."""

    def add_ir_module(self, module: ir.Module) -> None:
        self._final_module.link_in(llvm.parse_assembly(cgutils.normalize_ir_text(str(module))))

    def add_linking_library(self, library: Any) -> None:
        self._linking_libraries.append(library)


class _Pipeline(compiler.CompilerBase):
    """Numba's passes without those for closures, `with`, array expressions and freeing memory."""

    def define_pipelines(self) -> list[PassManager]:
        passes = PassManager("kernel")
        for one in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(one)
        passes.finalize()
        return [passes]


class _Typing(typing.Context):
    """Numba would try every overload of `+` again for each use, and in each round of inference."""

    def resolve_function_type(self, function: Any, kinds: Any, named: Any) -> Any:
        return self._resolve(function, tuple(kinds), tuple(dict(named).items()))

    @cache  # noqa: B019 (the one instance lasts anyway)
    def _resolve(self, function: Any, kinds: Any, named: Any) -> Any:
        return super().resolve_function_type(function, kinds, dict(named))


_TYPING = _Typing()


class _Translated(NamedTuple):
    signature: Any
    fndesc: Any
    library: _Unoptimised


@cache
def _translate(function: Function, arguments: tuple[Any, ...]) -> _Translated:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline, flags.nrt, flags.error_model = True, False, "numpy"
    context = cpu_target.target_context
    library = _Unoptimised(context.codegen(), function.__name__)
    # Numba's own `min` and `max` would be compiled in full, for each pair of types.
    names = _EXTREMES | function.__globals__
    function = FunctionType(function.__code__, names, closure=function.__closure__)
    compiled = compiler.compile_extra(
        _TYPING, context, function, arguments, None, flags, {}, library, _Pipeline
    )
    # Kept, the working papers would slow every collection of garbage, and the exit.
    compiled.fndesc.typemap = compiled.fndesc.calltypes = None
    return _Translated(compiled.signature, compiled.fndesc, library)


def callee_type(function: Function, result: str | None) -> Any:
    """The Numba type of a `jit.Callee`."""
    if result:
        return _function_type(lambda *kinds: _result_type(result, kinds)(*kinds), _lower(function))

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        compiled = _translate(function, signature.args)
        context.add_linking_libs([compiled.library])
        return context.call_internal(builder, compiled.fndesc, signature, values)

    def resolve(*kinds: Any, **named: Any) -> Any:
        given = parameters.bind(*kinds, **named).arguments
        kinds = tuple(
            _widest(given[name] if name in given else numba.typeof(parameter.default))
            for name, parameter in parameters.parameters.items()
        )
        return _translate(function, kinds).signature.replace(pysig=parameters)

    parameters = inspect.signature(function)
    return _function_type(resolve, lower)


def _widest(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind


def _function_type(resolve: Function, lower: Function) -> Any:
    class Template(AbstractTemplate):
        key = lower

        def generic(self, kinds: Any, named: Any) -> Any:
            return resolve(*kinds, **named)

    lower_builtin(lower, types.VarArg(types.Any))(lower)
    return types.Function(Template)


class _Extreme:
    def __init__(self, compare: Function) -> None:
        self._numba_type_ = _function_type(
            lambda *kinds: cpu_target.typing_context.unify_types(*kinds)(*kinds),
            lambda context, b, signature, values: do_minmax(
                context, b, signature.args, values, compare
            ),
        )


_EXTREMES = {"min": _Extreme(operator.lt), "max": _Extreme(operator.gt)}


# The vectors and instructions of `simd`.


class _VectorType(types.Type):
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, simd.FLOATS)


_VECTOR = _VectorType("Vector")


def _result_type(result: str, kinds: tuple[Any, ...]) -> Any:
    if result == "pointer":
        return types.CPointer(kinds[0].dtype)
    if result == "registers":
        return types.CPointer(_VECTOR if isinstance(kinds[0], types.Float) else kinds[0])
    return _VECTOR if result == "vector" else getattr(types, result)


def _lower(write: Function) -> Function:
    """`write(builder, *arguments)` sees arrays as pointers, and floats as vectors."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = []
        for kind, value in zip(signature.args, values, strict=True):
            if isinstance(kind, types.Array):
                value = context.make_array(kind)(context, builder, value).data
            elif isinstance(kind, types.BaseTuple):
                value = _WORD(kind.count)
            elif isinstance(kind, types.Integer):
                value = context.cast(builder, value, kind, types.int64)
            elif isinstance(kind, types.Float):
                value = simd.repeated(builder, context.cast(builder, value, kind, types.float32))
            arguments.append(value)
        result = write(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    return lower


for _operator, _write in simd.OPERATORS.items():
    type_callable(_operator)(lambda _: lambda a, b: _VECTOR if _VECTOR in (a, b) else None)
    for _pair in ((_VECTOR, _VECTOR), (_VECTOR, types.Float), (types.Float, _VECTOR)):
        lower_builtin(_operator, *_pair)(_lower(_write))


# The whole kernel.


def _numba_type(kind: Any) -> Any:
    """Of a kind as `arguments.Packed` gives it."""
    match kind:
        case (dtype, dimensions, is_contiguous):
            return types.Array(numba.from_dtype(dtype), dimensions, "C" if is_contiguous else "A")
        case (container, items):
            return types.BaseTuple.from_types([*map(_numba_type, items)], container)
        case _:
            return numba.typeof(kind())


def _entry(compiled: _Translated, kinds: tuple[Any, ...]) -> ir.Module:
    """The function `run`, which unpacks the arguments, calls the kernel and packs its results."""
    context = cpu_target.target_context
    module = context.create_module("kernel")
    run = ir.Function(module, ir.FunctionType(ir.IntType(32), [_WORD.as_pointer()]), "run")
    builder, (words,) = ir.IRBuilder(run.append_basic_block()), run.args
    fixed, fixed_places, place = ir.GlobalVariable(module, _WORD, "fixed"), count(), 0

    def word(index: int, kind: Any) -> Any:
        pointer = builder.gep(words, [_WORD(index)])
        return builder.bitcast(pointer, context.get_value_type(kind).as_pointer())

    def unpack(kind: Any) -> Any:
        nonlocal place
        own = _numba_type(kind)
        if kind is Fixed:
            return builder.load(builder.gep(fixed, [_WORD(next(fixed_places))]))
        if isinstance(own, types.BaseTuple):
            return context.make_tuple(builder, own, [*map(unpack, kind[1])])
        packed = own if isinstance(own, types.Array) else _in_a_word(own)[0]
        value = builder.load(word(place, packed))
        place += context.get_abi_sizeof(value.type) // 8
        return context.cast(builder, value, packed, own)

    status, value = context.call_internal_no_propagate(
        builder, compiled.fndesc, compiled.signature, [*map(unpack, kinds)]
    )
    returned, layout = compiled.signature.return_type, ""
    results = [] if returned == types.none else [(returned, value)]
    if isinstance(returned, types.BaseTuple):
        results = [*zip(returned, cgutils.unpack_tuple(builder, value), strict=True)]
    for index, (own, result) in enumerate(results):
        packed, letters = _in_a_word(own)
        builder.store(context.cast(builder, result, own, packed), word(index, packed))
        layout += letters
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    cgutils.global_constant(module, "results", cgutils.make_bytearray(f"{layout}\0".encode()), "")
    return module


def _in_a_word(kind: Any) -> tuple[Any, str]:
    """The type in which a number travels, and its format for `struct`."""
    if isinstance(kind, types.Float):
        return types.float64, "d"
    if isinstance(kind, types.Boolean):
        return types.int64, "?7x"
    return (types.int64, "q") if kind.signed else (types.uint64, "Q")


def _modules(library: Any, seen: set[Any]) -> Iterator[llvm.ModuleRef]:
    """Of a function and all that it calls. Numba's own functions come with their callees."""
    if library not in seen:
        seen.add(library)
        if isinstance(library, _Unoptimised):
            yield library._final_module
            for callee in library._linking_libraries:
                yield from _modules(callee, seen)
        else:
            yield library._get_module_for_linking()


def _flatten(module: llvm.ModuleRef) -> None:
    """Inline every call and tidy up, but leave the loops until the fixed numbers are known."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in ("run", "results"):
            value.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_strip_symbols_pass()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    options = llvm.create_pipeline_tuning_options(speed_level=1)
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(passes.run, module, llvm.create_pass_builder(target_machine(), options))
        gc.collect(0)  # what translating left behind, while LLVM needs no GIL
        job.result()
