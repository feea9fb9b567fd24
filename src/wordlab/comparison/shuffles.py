"""What chance does to a word: its documents are dealt to the groups again, many times."""

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.contexts import Places, Vectors, add_rows
from wordlab.kernels.jit import kernel
from wordlab.kernels.padded_rows import padded_rows, strip_length

SHUFFLES = 300
FALSE_DISCOVERY_RATE = 0.05
_TIE = 1e-3


def draws(most_documents: int) -> Vectors:
    """The random numbers of the shuffles. They are fixed, so a comparison can be repeated."""
    columns = np.random.default_rng(0).random((most_documents, SHUFFLES), np.float32)
    return np.ascontiguousarray(columns.T)


def separations(contexts: Vectors, weights: Vectors, sizes: Places, drawn: Vectors) -> Vectors:
    """How far apart the groups lie: first as they are, and then after each shuffle.

    The first sizes[0] rows are one group's, and so on. With z a row's weight times its distance
    from the mean, take the sum over groups of |sum z|² / W, over what noise alone would make that:
    the sum of (sum |z|²) (1 / W - 1 / all W). W is a group's weight. A separation is the cube root
    of that ratio, which is about normal however many directions the word varies in.
    """
    count, width = contexts.shape
    rows = padded_rows(count, width + 2)
    z = rows[:, :width]
    np.multiply(contexts - weights @ contexts / weights.sum(), weights[:, None], out=z)
    rows[:, width], rows[:, width + 1] = weights, np.vecdot(z, z)

    # The largest group gets what the others leave, which spares most of the work.
    ends, largest = sizes.cumsum(), sizes.argmax()
    order = np.arange(count)
    order[ends[largest] - sizes[largest] : count - sizes[largest]] += sizes[largest]
    order[count - sizes[largest] :] = np.arange(ends[largest] - sizes[largest], ends[largest])
    others = np.concatenate((sizes[:largest], sizes[largest + 1 :]))
    sums = padded_rows(len(sizes) * (SHUFFLES + 1), width + 2).reshape(len(sizes), SHUFFLES + 1, -1)
    _deal(rows, order, others.cumsum(), drawn, sums, strip_length(width + 2))
    sums[-1] = rows.sum(axis=0) - sums[:-1].sum(axis=0)

    inverse = 1 / np.maximum(sums[..., width], 1e-6)
    apart = (np.vecdot(sums[..., :width], sums[..., :width]) * inverse).sum(axis=0)
    noise = (sums[..., width + 1] * (inverse - 1 / weights.sum())).sum(axis=0)
    return np.cbrt((apart + 1e-9) / (noise.clip(0) + 1e-9))


def p_values(separated: Vectors) -> NDArray[np.float64]:
    """A p-value for each row of `separations`.

    A word's own shuffles cannot give one below 1 / 301, which among thousands of words proves
    nothing. So each row is standardised, and its first value is ranked among those of all rows.
    """
    scores = separated - separated.mean(axis=1, keepdims=True)
    scores /= scores.std(axis=1, keepdims=True) + _TIE
    as_high = scores.size - np.sort(scores, axis=None).searchsorted(scores[:, 0])
    # The far tail rests on few shuffles, so their count is raised by three standard errors.
    pooled = np.minimum((as_high + 3 * np.sqrt(as_high)) / scores.size, 1)
    own = (separated >= separated[:, :1] - _TIE).sum(axis=1)
    return np.maximum(pooled, np.where(own > 1, own / (SHUFFLES + 1), 0))


def discoveries(p: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Benjamini and Hochberg's rule."""
    ranked = np.sort(p)
    passing = ranked <= FALSE_DISCOVERY_RATE * np.arange(1, len(p) + 1) / len(p)
    return p <= ranked[passing].max(initial=0)


@kernel
def _deal(
    rows: Vectors, order: Places, ends: Places, drawn: Vectors, sums: Vectors, strip: int
) -> None:
    """sums[g, s] gains the rows at order[ends[g - 1] : ends[g]] after s Fisher-Yates shuffles."""
    for shuffle in range(sums.shape[1]):
        for place in range(ends[-1] if shuffle else 0):
            other = place + int(np.float64(drawn[shuffle - 1, place]) * (len(order) - place))
            order[place], order[other] = order[other], order[place]
        for group in range(len(ends)):
            first = ends[group - 1] if group else 0
            add_rows(sums[group, shuffle], rows, order[first : ends[group]], strip)
