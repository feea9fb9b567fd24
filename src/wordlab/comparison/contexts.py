"""The company that each word keeps in each document, as one vector.

These are à la carte embeddings (Khodak and others, 2018). One model serves all the groups, so
nothing needs aligning, and nothing here depends on which group a document is in.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordlab.kernels.jit import inline, kernel
from wordlab.kernels.padded_rows import padded_rows, strip_length
from wordlab.kernels.simd import WIDTH, address, load, registers, store
from wordlab.vectors.words import WordVectors

type Vectors = NDArray[np.float32]
type Places = NDArray[np.integer]

WINDOW = 5
# A neighbour weighs a / (a + its frequency), so that "the" says little.
_A = 0.001


class Contexts:
    """Article i is ids[starts[i] : starts[i + 1]], and is part of the document documents[i].

    A "use" is all the occurrences of one word in one document. Uses are numbered word by word.
    """

    def __init__(
        self, vectors: WordVectors, ids: Places, starts: Places, documents: Places
    ) -> None:
        self._ids, self._starts = ids.astype(np.int32, copy=False), starts.astype(np.int32)
        # Turning the text's rows into columns sorts its occurrences by word, in linear time.
        by_word = csr_array(
            (np.arange(len(ids), dtype=np.int32), self._ids, self._starts),
            (len(documents), len(vectors)),
        ).tocsc()
        self._positions, self._articles = by_word.data, by_word.indices.astype(np.int32, copy=False)
        self._word_starts = by_word.indptr
        self.counts, self.dimensions = np.diff(by_word.indptr), vectors.dimensions
        weights = (_A / (_A + self.counts / max(len(ids), 1))).astype(np.float32)
        self._weighted = padded_rows(len(vectors), self.dimensions + 1)
        self._strip = strip_length(self.dimensions + 1)
        units = _evened(vectors, self.counts * weights)
        self._weighted[:, : self.dimensions] = units * weights[:, None]
        self._weighted[:, -1] = weights

        holders = documents.astype(np.int32)[self._articles]
        begins = np.ones(len(ids) + 1, bool)
        begins[1:-1] = holders[1:] != holders[:-1]
        begins[by_word.indptr] = True
        self._use_starts = np.flatnonzero(begins).astype(np.int32)
        self._holders = holders[begins[:-1]]
        self._first_uses = self._use_starts.searchsorted(by_word.indptr)
        self.document_counts = np.diff(self._first_uses)

        self.lengths = np.diff(self._starts[documents.searchsorted(np.arange(documents[-1] + 2))])

    def holders(self, word: int) -> tuple[Places, Places]:
        """The documents that hold a word, in order, and its count in each."""
        first, end = self._first_uses[word : word + 2]
        starts = self._use_starts[first : end + 1]
        return self._holders[first:end], starts[1:] - starts[:-1]

    def uses(self, word: int, among_holders: Places) -> tuple[Vectors, Vectors]:
        """The word's mean context in some of its holders, and how much each should count.

        That is the root of the text behind it, since one document's occurrences are alike.
        """
        uses = self._first_uses[word] + among_holders
        means, weights = self._means(self._use_starts[uses], self._use_starts[uses + 1])
        return means, np.sqrt(weights)

    def occurrences(self, word: int) -> Places:
        """The article of each of a word's occurrences, in the order of the text."""
        return self._articles[self._word_starts[word] : self._word_starts[word + 1]]

    def around(self, word: int, among_occurrences: Places) -> tuple[Vectors, Vectors]:
        """The mean context of single occurrences, and the weight of each."""
        first = (self._word_starts[word] + among_occurrences).astype(np.int32)
        return self._means(first, first + 1)

    def background(self, among_documents: NDArray[np.bool_]) -> Vectors:
        """The mean context of all the words of these documents."""
        ids = self._ids[among_documents.repeat(self.lengths)]
        sums = np.bincount(ids, minlength=len(self.counts)).astype(np.float32) @ self._weighted
        return sums[: self.dimensions] / (sums[-1] + 1e-6)

    def _means(self, firsts: Places, ends: Places) -> tuple[Vectors, Vectors]:
        sums = padded_rows(len(firsts), self.dimensions + 1)
        text = (self._positions, self._articles, self._ids, self._starts)
        _sum_windows(firsts, ends, *text, self._weighted, sums, self._strip)
        weights = sums[:, -1] + np.float32(1e-6)  # a word may stand alone
        return sums[:, : self.dimensions] / weights[:, None], weights


@inline
def add_rows(total: Vectors, rows: Vectors, picks: Places, strip: int) -> None:
    """total += the sum of rows[picks], with a strip of it held in registers meanwhile."""
    width, column = rows.shape[1], 0
    while column < width:
        sums = registers(0.0, strip)
        for k in range(strip):
            sums[k] = load(total, column + k * WIDTH)
        for pick in picks:
            row = address(rows, pick * width + column)
            for k in range(strip):
                sums[k] = sums[k] + load(row, k * WIDTH)
        for k in range(strip):
            store(total, column + k * WIDTH, sums[k])
        column += strip * WIDTH


def _evened(vectors: WordVectors, weights: NDArray[np.floating]) -> Vectors:
    """Centred unit vectors, half whitened, so that a few strong directions do not decide all."""
    units, shares = vectors.units(slice(None)), (weights / weights.sum()).astype(np.float32)
    units -= shares @ units
    variances, axes = np.linalg.eigh((units.T * shares) @ units)
    units = units @ (axes * np.maximum(variances, 1e-3 * variances[-1] + 1e-12) ** -0.25)
    units /= np.maximum(np.linalg.norm(units, axis=1, keepdims=True), 1e-12)
    return (units - shares @ units).astype(np.float32)


@kernel
def _sum_windows(
    firsts: Places,
    ends: Places,
    positions: Places,
    articles: Places,
    ids: Places,
    starts: Places,
    weighted: Vectors,
    sums: Vectors,
    strip: int,
) -> None:
    """Row i gains the neighbours of the occurrences firsts[i] to ends[i], within their articles."""
    for row in range(len(firsts)):
        for occurrence in range(firsts[row], ends[row]):
            centre, article = positions[occurrence], articles[occurrence]
            left = max(centre - WINDOW, starts[article])
            right = min(centre + WINDOW + 1, starts[article + 1])
            add_rows(sums[row], weighted, ids[left:centre], strip)
            add_rows(sums[row], weighted, ids[centre + 1 : right], strip)
