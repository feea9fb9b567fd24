import pytest

from tests.training.samples import settings_for, train, write_sample, zipf_articles
from wordlab.kernels import jit
from wordlab.methods import method_for, rehearsal


@pytest.mark.parametrize("method", ["skipgram", "positional", "glove"])
def test_training_needs_no_kernel_that_the_rehearsal_left_out(tmp_path, monkeypatch, method):
    monkeypatch.setattr(rehearsal, "_rehearsed", set())
    kernels, call = [], jit._Kernel.__call__

    def noting(kernel, *arguments):
        packed = jit.Packed(arguments)
        kernels.append((kernel, packed.kinds, tuple(packed.fixed)))
        return call(kernel, *arguments)

    monkeypatch.setattr(jit._Kernel, "__call__", noting)
    given = {**method_for({"method": method}).defaults, "method": method, "max_n": 0}
    with rehearsal.compiling_meanwhile(given):
        pass
    rehearsed = set(kernels)
    kernels.clear()

    sample = write_sample(tmp_path, zipf_articles(40, 40, 50))
    train(sample, tmp_path / "model", settings_for(method, epochs=1, max_n=0))

    assert set(kernels) == rehearsed
