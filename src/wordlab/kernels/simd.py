"""The instructions that kernels use beyond Python's: vectors, prefetches, bits and atomics.

A `Vector` is WIDTH floats. Arithmetic works on it elementwise, and repeats a number to fit.
Each function here writes LLVM's code with the builder `b`, which a kernel's call leaves out.
None of it is tied to a CPU.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir

from wordlab.kernels.cpu import WIDTH
from wordlab.kernels.jit import Callee, Function

REGISTERS = 2 * WIDTH  # AVX2 has 16, and AVX-512 has 32
COMPARED = 16
MOST_REGISTERS = 32

type Vector = Any  # for annotations: these values exist only inside kernels
type Pointer = Any  # what `address` and `registers` give

_I32, _I64 = ir.IntType(32), ir.IntType(64)
FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTEGERS = ir.VectorType(_I32, WIDTH)

OPERATORS = {
    operator.add: ir.IRBuilder.fadd,
    operator.sub: ir.IRBuilder.fsub,
    operator.mul: ir.IRBuilder.fmul,
    operator.truediv: ir.IRBuilder.fdiv,
}


def instruction(result: str) -> Callable[[Function], Function]:
    """`result` is "vector", "pointer", "registers", or the name of one of Numba's types."""
    return partial(Callee, result=result)


def repeated(b: Any, number: Any, times: int = WIDTH) -> Any:
    first = b.insert_element(ir.VectorType(number.type, times)(ir.Undefined), number, _I32(0))
    return b.shuffle_vector(first, first, ir.VectorType(_I32, times)(None))


def call(b: Any, name: str, result: Any, *values: Any) -> Any:
    """Call a function of LLVM or of the C library."""
    kind = ir.FunctionType(result, [value.type for value in values])
    return b.call(b.module.globals.get(name) or ir.Function(b.module, kind, name), values)


def _shuffle(b: Any, x: Any, y: Any, picks: list[int]) -> Any:
    return b.shuffle_vector(x, y, _INTEGERS(picks))


def _place(b: Any, row: Any, column: Any, kind: Any = FLOATS) -> Any:
    return b.bitcast(b.gep(row, [column]), kind.as_pointer())


# Memory. Nothing here checks bounds.


@instruction("pointer")
def address(b: Any, array: Any, index: Any) -> Any:
    """A pointer to an element of a contiguous array, or past another pointer."""
    return b.gep(array, [index])


@instruction("vector")
def load(b: Any, row: Any, column: Any) -> Any:
    return b.load(_place(b, row, column), align=4)


@instruction("none")
def store(b: Any, row: Any, column: Any, vector: Any) -> None:
    b.store(vector, _place(b, row, column), align=4)


def _prefetch(b: Any, row: Any, column: Any, to_write: bool) -> None:
    place = _place(b, row, column, ir.IntType(8))
    call(b, "llvm.prefetch.p0", ir.VoidType(), place, _I32(int(to_write)), _I32(3), _I32(1))


@instruction("none")
def prefetch(b: Any, row: Any, column: Any) -> None:
    _prefetch(b, row, column, to_write=False)


@instruction("none")
def prefetch_to_write(b: Any, row: Any, column: Any) -> None:
    """This also takes the line from other cores, which a store would have to wait for."""
    _prefetch(b, row, column, to_write=True)


@instruction("registers")
def registers(b: Any, value: Any, count: Any) -> Any:
    """A local array of `count` of this value, up to MOST_REGISTERS.

    If the count is a constant or `Fixed`, LLVM writes out the loops up to it, and keeps the array
    in registers. It ends with the function that made it, so it must not be returned.
    """
    before = b.block
    with b.goto_entry_block():
        b.position_at_start(b.block)
        array = b.alloca(value.type, MOST_REGISTERS)
    loop, after = b.append_basic_block(), b.append_basic_block()
    b.branch(loop)
    b.position_at_end(loop)
    index = b.phi(_I64)
    b.store(value, b.gep(array, [index]))
    following = b.add(index, _I64(1))
    index.add_incoming(_I64(0), before)
    index.add_incoming(following, loop)
    b.cbranch(b.icmp_signed("<", following, count), loop, after)
    b.position_at_end(after)
    return array


@instruction("int64")
def rolled(b: Any, counter: Any) -> Any:
    """The same number, hidden from LLVM so that it leaves a short loop on it as it is written."""
    return b.asm(ir.FunctionType(_I64, [_I64]), "", "=r,0", [counter], False)


# Arithmetic.


@instruction("vector")
def splat(_: Any, number: Any) -> Any:
    return number


@instruction("vector")
def places(_: Any) -> Any:
    """0, 1, 2 and so on."""
    return FLOATS([float(i) for i in range(WIDTH)])


@instruction("vector")
def fma(b: Any, x: Any, y: Any, z: Any) -> Any:
    """x * y + z"""
    return call(b, f"llvm.fmuladd.v{WIDTH}f32", FLOATS, x, y, z)


@instruction("vector")
def where_less(b: Any, x: Any, y: Any, then: Any, otherwise: Any) -> Any:
    return b.select(b.fcmp_ordered("<", x, y), then, otherwise)


@instruction("vector")
def sqrt(b: Any, x: Any) -> Any:
    return call(b, f"llvm.sqrt.v{WIDTH}f32", FLOATS, x)


@instruction("vector")
def floor(b: Any, x: Any) -> Any:
    return call(b, f"llvm.floor.v{WIDTH}f32", FLOATS, x)


@instruction("vector")
def from_bits(b: Any, x: Any) -> Any:
    """The floats whose bit patterns are these whole numbers."""
    return b.bitcast(b.fptosi(x, _INTEGERS), FLOATS)


@instruction("vector")
def exponent_bits(b: Any, x: Any) -> Any:
    """The biased binary exponents of positive floats."""
    return b.sitofp(b.lshr(b.bitcast(x, _INTEGERS), _INTEGERS([23] * WIDTH)), FLOATS)


@instruction("vector")
def sums(b: Any, vectors: Any) -> Any:
    """Of WIDTH vectors in a row: the vector whose element i is the sum of vectors[i]."""
    first = b.bitcast(vectors, FLOATS.as_pointer())
    values = [b.load(_place(b, first, _I64(i)), align=4) for i in range(WIDTH)]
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


@instruction("float32")
def total(b: Any, x: Any) -> Any:
    for level in reversed(range(WIDTH.bit_length() - 1)):
        x = b.fadd(x, _shuffle(b, x, x, [i ^ 1 << level for i in range(WIDTH)]))
    return b.extract_element(x, _I32(0))


# Integers.


@instruction("int64")
def count_bits(b: Any, bits: Any) -> Any:
    return b.ctpop(bits)


@instruction("int64")
def equal_bits(b: Any, numbers: Any, index: Any, number: Any) -> Any:
    """Bit i is set where numbers[index + i] == number, for COMPARED values of an int32 array."""
    values = b.load(_place(b, numbers, index, ir.VectorType(_I32, COMPARED)), align=4)
    equal = b.icmp_signed("==", values, repeated(b, b.trunc(number, _I32), COMPARED))
    return b.zext(b.bitcast(equal, ir.IntType(COMPARED)), _I64)


@instruction("int64")
def lowest_bit(b: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return b.cttz(bits, ir.IntType(1)(0))


@instruction("int64")
def atomic_load(b: Any, counters: Any, index: Any) -> Any:
    """Read an int64 that threads share."""
    return b.load_atomic(b.gep(counters, [index]), "seq_cst", 8)


@instruction("boolean")
def atomic_replace(b: Any, counters: Any, index: Any, old: Any, new: Any) -> Any:
    """Set an int64 that threads share if it still holds `old`, and return whether it did."""
    return b.extract_value(b.cmpxchg(b.gep(counters, [index]), old, new, "seq_cst"), 1)


@instruction("int64")
def atomic_add(b: Any, counters: Any, index: Any, amount: Any) -> Any:
    """Add to an int64 that threads share, and return its old value."""
    return b.atomic_rmw("add", b.gep(counters, [index]), amount, "seq_cst")


def c_function(name: str) -> Function:
    """A function of the C library that takes integers and pointers. Its result is dropped."""
    return instruction("none")(lambda b, *values: call(b, name, _I32, *values))
