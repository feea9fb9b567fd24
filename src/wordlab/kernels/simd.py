"""Vector registers for kernels. All the LLVM plumbing is here, and none of it is tied to a CPU.

A `Vector` is WIDTH floats. Arithmetic works on it elementwise, and repeats a number to fit.
A count that must be known at compile time is given as the length of a tuple, called a shape.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from wordlab.kernels.jit import CPU_FEATURES

WIDTH = 16 if "+avx512f" in CPU_FEATURES else 8
COMPARED = 16

type Vector = Any  # for annotations: the values exist only inside kernels
type Emit = Callable[..., Any]

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTEGERS = ir.VectorType(_I32, WIDTH)


class _VectorType(types.Type):
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _FLOATS)


_VECTOR = _VectorType(f"Vector{WIDTH}")


def _lowering(emit: Emit) -> Emit:
    """Wrap `emit(builder, *arguments)`, which sees arrays as pointers and floats as vectors."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = []
        for kind, value in zip(signature.args, values, strict=True):
            if isinstance(kind, types.Array):
                value = context.make_array(kind)(context, builder, value).data
            elif isinstance(kind, types.Integer):
                value = context.cast(builder, value, kind, types.int64)
            elif isinstance(kind, types.Float):
                number = context.cast(builder, value, kind, types.float32)
                first = builder.insert_element(_FLOATS(ir.Undefined), number, _I32(0))
                value = _shuffle(builder, first, first, [0] * WIDTH)
            arguments.append(value)
        result = emit(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    return lower


def _define(result: Any, arguments: tuple[Any, ...], emit: Emit) -> Any:
    return result(*arguments), _lowering(emit)


def _llvm(name: str, result: Any = _FLOATS) -> Emit:
    def emit(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    return emit


def _shuffle(builder: Any, a: Any, b: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(a, b, _INTEGERS(picks))


def _place(builder: Any, row: Any, column: Any, kind: Any = _FLOATS) -> Any:
    return builder.bitcast(builder.gep(row, [column]), kind.as_pointer())


# Memory. Nothing here checks bounds.


@intrinsic
def address(_: Any, array: Any, index: Any) -> Any:
    """A pointer to an element of a contiguous array, or past another pointer."""
    return _define(types.CPointer(array.dtype), (array, index), lambda b, a, i: b.gep(a, [i]))


@intrinsic
def load(_: Any, row: Any, column: Any) -> Any:
    return _define(_VECTOR, (row, column), lambda b, r, c: b.load(_place(b, r, c), align=4))


@intrinsic
def store(_: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(b: Any, pointer: Any, at: Any, value: Any) -> None:
        b.store(value, _place(b, pointer, at), align=4)

    return _define(types.none, (row, column, vector), emit)


def _prefetching(to_write: bool) -> Emit:
    def emit(b: Any, pointer: Any, at: Any) -> None:
        place = _place(b, pointer, at, ir.IntType(8))
        _llvm("llvm.prefetch.p0", ir.VoidType())(b, place, _I32(int(to_write)), _I32(3), _I32(1))

    return emit


@intrinsic
def prefetch(_: Any, row: Any, column: Any) -> Any:
    return _define(types.none, (row, column), _prefetching(to_write=False))


@intrinsic
def prefetch_to_write(_: Any, row: Any, column: Any) -> Any:
    """This also takes the line from other cores, which a store would have to wait for."""
    return _define(types.none, (row, column), _prefetching(to_write=True))


@intrinsic
def registers(_: Any, value: Any, shape: Any) -> Any:
    """A local array of this value. LLVM unrolls loops over a shape, and keeps it in registers.

    It ends with the function that made it, so it must not be returned.
    """

    def emit(b: Any, first: Any, _: Any) -> Any:
        array = cgutils.alloca_once(b, first.type, size=shape.count)
        for i in range(shape.count):
            b.store(first, b.gep(array, [_I64(i)]))
        return array

    kind = _VECTOR if isinstance(value, types.Float) else types.unliteral(value)
    return _define(types.CPointer(kind), (value, shape), emit)


@intrinsic
def rolled(_: Any, counter: Any) -> Any:
    """The same number, hidden from LLVM so that it leaves a short loop on it as it is written."""
    kind = ir.FunctionType(_I64, [_I64])
    return _define(types.int64, (counter,), lambda b, x: b.asm(kind, "", "=r,0", [x], False))


# Arithmetic.


def _define_operator(function: Callable[..., Any], instruction: Emit) -> None:
    type_callable(function)(lambda _: lambda a, b: _VECTOR if _VECTOR in (a, b) else None)
    for pair in ((_VECTOR, _VECTOR), (_VECTOR, types.Float), (types.Float, _VECTOR)):
        lower_builtin(function, *pair)(_lowering(instruction))


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
_define_operator(operator.truediv, ir.IRBuilder.fdiv)


@intrinsic
def splat(_: Any, number: Any) -> Any:
    return _define(_VECTOR, (number,), lambda _, vector: vector)


@intrinsic
def places(_: Any) -> Any:
    """0, 1, 2 and so on."""
    return _define(_VECTOR, (), lambda _: _FLOATS([float(i) for i in range(WIDTH)]))


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c"""
    return _define(_VECTOR, (a, b, c), _llvm(f"llvm.fmuladd.v{WIDTH}f32"))


@intrinsic
def where_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, x: Any, y: Any, *choices: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", x, y), *choices)

    return _define(_VECTOR, (a, b, then, otherwise), emit)


@intrinsic
def sqrt(_: Any, x: Any) -> Any:
    return _define(_VECTOR, (x,), _llvm(f"llvm.sqrt.v{WIDTH}f32"))


@intrinsic
def floor(_: Any, x: Any) -> Any:
    return _define(_VECTOR, (x,), _llvm(f"llvm.floor.v{WIDTH}f32"))


@intrinsic
def from_bits(_: Any, x: Any) -> Any:
    """The floats whose bit patterns are these whole numbers."""
    return _define(_VECTOR, (x,), lambda b, v: b.bitcast(b.fptosi(v, _INTEGERS), _FLOATS))


@intrinsic
def exponent_bits(_: Any, x: Any) -> Any:
    """The biased binary exponents of positive floats."""

    def emit(b: Any, value: Any) -> Any:
        return b.sitofp(b.lshr(b.bitcast(value, _INTEGERS), _INTEGERS([23] * WIDTH)), _FLOATS)

    return _define(_VECTOR, (x,), emit)


@intrinsic
def sums(_: Any, vectors: Any, shape: Any) -> Any:
    """The vector whose element i is the sum of vectors[i]. Further elements are zero."""

    def emit(b: Any, array: Any, _: Any) -> Any:
        first = b.bitcast(array, _FLOATS.as_pointer())
        values = [b.load(_place(b, first, _I64(i)), align=4) for i in range(shape.count)]
        values += [_FLOATS(None)] * (WIDTH - len(values))
        # Each level interleaves two vectors and adds the halves, within groups of four at first.
        for level in range(WIDTH.bit_length() - 1):
            run, span = 1 << level, max(4, 2 << level)
            picks = [
                start + side + piece + i
                for start in range(0, WIDTH, span)
                for piece in range(0, span // 2, run)
                for side in (0, WIDTH)
                for i in range(run)
            ]
            partners = [pick + span // 2 for pick in picks]
            values = [
                b.fadd(_shuffle(b, x, y, picks), _shuffle(b, x, y, partners))
                for x, y in zip(values[::2], values[1::2], strict=True)
            ]
        return values[0]

    return _define(_VECTOR, (vectors, shape), emit)


@intrinsic
def total(_: Any, vector: Any) -> Any:
    def emit(b: Any, value: Any) -> Any:
        for level in reversed(range(WIDTH.bit_length() - 1)):
            value = b.fadd(value, _shuffle(b, value, value, [i ^ 1 << level for i in range(WIDTH)]))
        return b.extract_element(value, _I32(0))

    return _define(types.float32, (vector,), emit)


# Integers.


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    return _define(types.int64, (bits,), lambda b, value: b.ctpop(value))


@intrinsic
def equal_bits(_: Any, numbers: Any, index: Any, number: Any) -> Any:
    """Bit i is set where numbers[index + i] == number, for COMPARED values of an int32 array."""

    def emit(b: Any, data: Any, at: Any, value: Any) -> Any:
        kind = ir.VectorType(_I32, COMPARED)
        first = b.insert_element(kind(ir.Undefined), b.trunc(value, _I32), _I32(0))
        values = b.load(_place(b, data, at, kind), align=4)
        equal = b.icmp_signed("==", values, b.shuffle_vector(first, first, kind(None)))
        return b.zext(b.bitcast(equal, ir.IntType(COMPARED)), _I64)

    return _define(types.int64, (numbers, index, number), emit)


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return _define(types.int64, (bits,), lambda b, value: b.cttz(value, ir.IntType(1)(0)))


@intrinsic
def atomic_load(_: Any, counters: Any, index: Any) -> Any:
    """Read an int64 that threads share."""
    return _define(
        types.int64, (counters, index), lambda b, c, i: b.load_atomic(b.gep(c, [i]), "seq_cst", 8)
    )


@intrinsic
def atomic_replace(_: Any, counters: Any, index: Any, old: Any, new: Any) -> Any:
    """Set an int64 that threads share if it still holds `old`, and return whether it did."""

    def emit(b: Any, data: Any, at: Any, *values: Any) -> Any:
        return b.extract_value(b.cmpxchg(b.gep(data, [at]), *values, "seq_cst"), 1)

    return _define(types.boolean, (counters, index, old, new), emit)


@intrinsic
def atomic_add(_: Any, counters: Any, index: Any, amount: Any) -> Any:
    """Add to an int64 that threads share, and return its old value."""

    def emit(b: Any, data: Any, at: Any, value: Any) -> Any:
        return b.atomic_rmw("add", b.gep(data, [at]), value, "seq_cst")

    return _define(types.int64, (counters, index, amount), emit)
