import math
import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from wordlab.kernels import fingerprint, kept
from wordlab.kernels.arguments import Fixed
from wordlab.kernels.jit import inline, kernel

JOB = """
import sys
from wordlab.kernels.arguments import Fixed
from wordlab.kernels.jit import kernel

@kernel
def times(number, factor):
    return number * factor

print(times(7, Fixed(sys.argv[1])), "numba" in sys.modules)
"""


OWN_NUMBA = """
assert "scipy.linalg" not in sys.modules
import numba, numpy
print(numba.njit(lambda x: numpy.median(x @ x))(numpy.ones((3, 3))))
"""


def test_compiling_imports_little_and_leaves_numba_whole_for_the_users_own_code(tmp_path):
    (tmp_path / "job.py").write_text(JOB + OWN_NUMBA)
    command = [sys.executable, tmp_path / "job.py", "2"]
    environment = os.environ | {"WORDLAB_CACHE": str(tmp_path / "cache")}
    printed = subprocess.check_output(command, env=environment, text=True).split()
    assert printed[-2:] == ["True", "3.0"]


def test_numba_runs_once_for_jobs_that_start_together_whatever_their_fixed_numbers(tmp_path):
    (tmp_path / "job.py").write_text(JOB)
    environment = os.environ | {"WORDLAB_CACHE": str(tmp_path / "cache")}
    started = [
        subprocess.Popen(
            [sys.executable, tmp_path / "job.py", factor], env=environment, stdout=subprocess.PIPE
        )
        for factor in "23"
    ]
    products, imported = zip(*(job.communicate()[0].split() for job in started), strict=True)
    assert products == (b"14", b"21")
    assert sorted(imported) == [b"False", b"True"]


class Mixed(NamedTuple):
    flag: bool
    first: int
    grid: np.ndarray
    small: np.float32
    second: int


@inline
def scaled(value, by=2):
    return value * by


@kernel
def use_everything(mixed, column, large, wide):
    mixed.grid[1, 2] = scaled(mixed.first) + scaled(mixed.second, by=100)
    return not mixed.flag, min(column[1], 99), mixed.small, large + np.uint64(1), wide / 4


@pytest.mark.parametrize(("first", "second"), [(3, 4), (4, 3)])
def test_arguments_and_results_keep_their_values(first, second):
    grid = np.arange(-6, 6, dtype=np.int16).reshape(3, 4)
    mixed = Mixed(True, Fixed(first), grid, np.float32(0.1), Fixed(second))
    results = use_everything(mixed, grid[:, 1], np.uint64(2**64 - 2), -1e300)
    assert results == (False, -1, float(np.float32(0.1)), 2**64 - 1, -2.5e299)
    assert grid[1, 2] == 2 * first + 100 * second


def test_what_a_kernel_cannot_do_is_an_error_and_no_crash():
    @kernel
    def positive(number):
        if number < 0:
            raise ValueError
        return number

    assert positive(1) == 1
    with pytest.raises(RuntimeError):
        positive(-1)
    with pytest.raises(TypeError, match="bytes"):
        positive(b"1")
    with pytest.raises(TypeError, match="only Numba's runtime"):
        kernel(lambda number: math.gamma(number))(1.5)


@pytest.fixture
def start(tmp_path, monkeypatch, capsys):
    """Ask for a source's code as a new process would. Return it, and what was said."""
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path / "cache"))

    def start(source, compiled):
        for remembered in (kept._announce, kept._folder):
            remembered.cache_clear()
        (tmp_path / "job.py").write_text(source)
        code = kept.kept(tmp_path / "job.py", "code", lambda: compiled, slow=True)
        return code, capsys.readouterr().err

    return start


def test_only_an_edit_compiles_a_kernel_again_and_each_compile_is_announced(start):
    code, said = start("1", b"first")
    assert code == b"first"
    assert "compiling kernels" in said
    assert start("1", b"second") == (b"first", "")
    assert start("2", b"third") == (b"third", said)


@pytest.mark.parametrize("length", [0, 5, -1])
def test_a_file_that_was_cut_short_is_replaced(start, tmp_path, length):
    start("1", b"first")
    (damaged,) = tmp_path.rglob("code")
    damaged.write_bytes(damaged.read_bytes()[:length])
    assert [start("1", b"second")[0], start("1", b"third")[0]] == [b"second", b"second"]


def test_a_cache_that_cannot_be_written_is_named_with_the_way_out(start, tmp_path):
    (tmp_path / "cache").touch()
    code, said = start("1", b"first")
    assert code == b"first"
    assert f"{tmp_path}/cache cannot be written; set WORDLAB_CACHE" in said


@pytest.mark.parametrize(
    "statement",
    [
        "from wordlab.inner import deep",
        "import wordlab.inner.deep",
        "from . import deep",
        "from .deep import x",
        "from ..inner.deep import x",
        "from wordlab.inner import x",
    ],
)
def test_a_fingerprint_follows_imports_and_nothing_else(tmp_path, monkeypatch, statement):
    monkeypatch.setattr(fingerprint, "PACKAGE", tmp_path)
    (tmp_path / "stage.py").write_text("def run():\n    from wordlab.inner.helper import x\n")
    (inner := tmp_path / "inner").mkdir()
    (inner / "helper.py").write_text(statement)
    (inner / "__init__.py").write_text(
        "from .deep import x" if "inner import x" in statement else ""
    )
    for name in ("deep.py", "unused.py"):
        (inner / name).write_text("x = 1\n")
    before = fingerprint.fingerprint(tmp_path / "stage.py")
    (inner / "unused.py").write_text("x = 2\n")
    assert fingerprint.fingerprint(tmp_path / "stage.py") == before
    (inner / "deep.py").write_text("x = 2\n")
    assert fingerprint.fingerprint(tmp_path / "stage.py") != before
