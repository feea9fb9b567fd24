"""The second stage of compiling: from LLVM's code to the machine's, and calling that.

A kernel's module has a function `run(words)`, which writes its results over the words. It has a
string `results`, their format for `struct`, and it reads the array `fixed`, which is added here.
"""

import ctypes
import struct
from typing import Any

import llvmlite.binding as llvm

from wordlab.kernels.cpu import CPU_FEATURES, CPU_NAME

_MOST_RESULTS = 16


def generate(bitcode: bytes, fixed: tuple[int, ...]) -> bytes:
    module, machine = llvm.parse_bitcode(bitcode), target_machine()
    if fixed:
        numbers = ", ".join(f"i64 {number}" for number in fixed)
        constants = llvm.parse_assembly(f"@fixed = constant [{len(fixed)} x i64] [{numbers}]")
        constants.data_layout = module.data_layout
        module.link_in(constants)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module)


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.initialize_native_asmparser()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(CPU_NAME, CPU_FEATURES, opt=3, jit=True)


class Loaded:
    def __init__(self, code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._run = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(
            self._engine.get_function_address("run")
        )
        self._results = ctypes.string_at(self._engine.get_global_value_address("results"))

    def run(self, words: list[int]) -> Any:
        row = (ctypes.c_int64 * (len(words) + _MOST_RESULTS))(*words)
        if self._run(row):
            raise RuntimeError("a kernel raised an exception")
        results = struct.unpack_from(self._results, row)
        return results if len(results) > 1 else next(iter(results), None)
