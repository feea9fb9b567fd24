"""The CPU that kernels are compiled for. Numba's variables can name another, such as AVX2's."""

import os

import llvmlite.binding as llvm

CPU_NAME: str = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
CPU_FEATURES: str = os.environ.get("NUMBA_CPU_FEATURES", llvm.get_host_cpu_features().flatten())
CHECKS_BOUNDS = os.environ.get("NUMBA_BOUNDSCHECK") == "1"

WIDTH = 16 if "+avx512f" in CPU_FEATURES else 8  # floats in a register
