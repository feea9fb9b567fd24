import subprocess
import sys

import numpy as np

from wordlab.kernels import vector_math
from wordlab.kernels.jit import kernel
from wordlab.kernels.simd import WIDTH, address, load, store, sums, total


@kernel
def apply_all(values, results):
    for at in range(0, len(values), WIDTH):
        x = load(values, at)
        cost, slope = vector_math.logistic(x)
        store(results[0], at, cost)
        store(results[1], at, slope)
        store(results[2], at, vector_math.exp(x))
        store(results[3], at, vector_math.log(x))


@kernel
def add_up(rows, result):
    store(result, 0, sums(address(rows, 0)))
    return total(load(rows, 0))


def results_for(values):
    results = np.empty((4, len(values)), np.float32)
    apply_all(values.astype(np.float32), results)
    return results


def test_logistic_equals_numpy():
    x = np.concatenate([np.linspace(-30, 30, 1024), np.linspace(-1e6, 1e6, 16)])
    cost, slope, _, _ = results_for(x)
    np.testing.assert_allclose(cost, np.logaddexp(0, -x), rtol=3e-5, atol=1e-11)
    np.testing.assert_allclose(slope, np.exp(-np.logaddexp(0, x)), rtol=3e-5, atol=1e-11)


def test_a_score_that_is_not_a_number_shows_in_the_loss():
    assert np.isnan(results_for(np.full(WIDTH, np.nan))[0]).all()


def test_exp_and_log_equal_numpy():
    x = np.linspace(-25, 0, 1024)
    np.testing.assert_allclose(results_for(x)[2], np.exp(x), rtol=1e-5)
    x = np.geomspace(1e-3, 1e11, 1024)
    np.testing.assert_allclose(results_for(x)[3], np.log(x), atol=2e-5)


def test_sums_add_up_each_vector():
    rows = np.random.default_rng(0).integers(-99, 99, (WIDTH, WIDTH)).astype(np.float32)
    result = np.ones(WIDTH, np.float32)
    assert add_up(rows, result) == rows[0].sum()
    assert result.tolist() == rows.sum(axis=1).tolist()


def test_sums_hold_for_the_other_width_of_register():
    """LLVM splits or joins vectors to fit the CPU, so any machine can run both widths."""
    program = (
        f"import wordlab.kernels.cpu; wordlab.kernels.cpu.WIDTH = {24 - WIDTH}\n"
        "from tests.kernels import test_vector_math as tests\n"
        f"assert tests.WIDTH != {WIDTH}\n"
        "tests.test_sums_add_up_each_vector()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
