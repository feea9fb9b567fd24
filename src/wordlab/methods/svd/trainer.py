"""A randomised truncated SVD (Halko, Martinsson and Tropp, 2011), with LAPACK's QR and SVD.

A few products with M and its transpose turn a random basis towards M's main axes. M times that
basis is then narrow enough for an exact SVD.
"""

import math

import numpy as np
from scipy.linalg import qr, svd

from wordlab.cooccurrence.records import CLASSES, Records
from wordlab.errors import WordlabError
from wordlab.kernels.alignment import aligned_zeros
from wordlab.kernels.blas import one_blas_thread
from wordlab.kernels.padded_rows import Floats
from wordlab.kernels.threads import Team
from wordlab.methods.contexts import with_fixed_signs
from wordlab.methods.declaration import Settings
from wordlab.methods.protocol import Inputs, Step
from wordlab.methods.svd.ppmi import Ppmi

ROUND_TRIPS = 5
SPARE_COLUMNS = 24  # without them, the last axes would settle slowly

_STEP_OPERATIONS = 1e10  # for each thread: about a second
_NEGLIGIBLE = 1e-5  # beside the largest singular value


class SvdTrainer:
    unit = "records"
    hopeless_loss = math.inf
    epochs = 2 * ROUND_TRIPS + 1  # each is one product

    def __init__(self, settings: Settings, records: Records, memory_mb: int, team: Team) -> None:
        self._settings, self._team, self._words = settings, team, records.index["words"]
        self._matrix = Ppmi(records, settings["context_exponent"], memory_mb * 2**20 // 8, team)
        columns = 16 * math.ceil((settings["vector_size"] + SPARE_COLUMNS) / 16)
        shape = CLASSES, self._matrix.places, min(columns, self._words)
        self._basis, self._product = (
            aligned_zeros(CLASSES * shape[1], shape[2]).reshape(shape) for _ in range(2)
        )
        np.random.default_rng(settings["seed"]).standard_normal(dtype=np.float32, out=self._basis)
        # Compiles now, so that no epoch is charged for it.
        self._matrix.multiply(0, self._basis, self._product, transposed=False)

        self.state: list[Floats] = []
        self.work_per_epoch = records.index["records"]
        steps = self.work_per_epoch * columns / (_STEP_OPERATIONS * team.threads)
        self.steps_per_epoch = min(math.ceil(steps), math.ceil(CLASSES / team.threads))

    def step(self, epoch: int, step: int) -> Step:
        back = epoch % 2 == 1
        dense, product = (self._product, self._basis) if back else (self._basis, self._product)
        first, stop = (CLASSES * done // self.steps_per_epoch for done in (step, step + 1))
        classes = range(first, stop)
        list(self._team.map(lambda own: self._matrix.multiply(own, dense, product, back), classes))
        if back and stop == CLASSES:
            basis = _as_rows(self._basis)
            with one_blas_thread():
                basis[:] = qr(np.asfortranarray(basis), overwrite_a=True, mode="economic")[0]
        return Step(self.work_per_epoch * stop // CLASSES - self.work_per_epoch * first // CLASSES)

    def vectors(self) -> Floats:
        """U * S^singular_exponent. Dimensions past the matrix's rank are zero."""
        del self._basis
        size, exponent = self._settings["vector_size"], self._settings["singular_exponent"]
        product = _as_rows(self._product.swapaxes(0, 1))[: self._words]  # in the words' order
        del self._product
        vectors = np.zeros((self._words, size), np.float32)
        with one_blas_thread():
            _, triangle = qr(np.array(product, order="F"), overwrite_a=True, mode="raw")
            _, values, axes = svd(triangle)
            rank = min(size, int(np.count_nonzero(values > _NEGLIGIBLE * values[0])))
            if not rank:
                raise WordlabError(
                    "method: svd found no two words that stand together more often than chance; "
                    "use more text"
                )
            # U is product @ axes.T / S, in which a word with no context stays exactly zero.
            np.matmul(product, axes[:rank].T * values[:rank] ** (exponent - 1), vectors[:, :rank])
        return with_fixed_signs(vectors)


def make_trainer(settings: Settings, inputs: Inputs, team: Team) -> SvdTrainer:
    assert inputs.records is not None
    return SvdTrainer(settings, inputs.records, inputs.memory_mb, team)


def _as_rows(dense: Floats) -> Floats:
    return dense.reshape(-1, dense.shape[2])
