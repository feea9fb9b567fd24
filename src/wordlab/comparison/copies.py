"""Finding the texts that repeat another, as reposts and second drafts do, by Broder's MinHash."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.jit import kernel
from wordlab.vocabulary.splitting import split_texts

RUN_WORDS = 5
# Two texts that share half of their runs of words agree on a third of their least hashes.
HASHES, _AGREEING = 24, 8


def are_copies(texts: Sequence[Any]) -> NDArray[np.bool_]:
    """Of texts that are alike, a random one is the original, so that no group is favoured."""
    text, random = split_texts(texts, {}), np.random.default_rng(0)
    codes = random.integers(0, 2**63, len(text.words), np.uint64)
    factors = random.integers(0, 2**63, HASHES, np.uint64) * 2 + 1
    least = np.full((len(texts), HASHES), 2**64 - 1, np.uint64)
    lower_hashes(text.ids, text.starts, codes, factors, least)

    order = random.permutation(len(texts))
    for column in least.T:  # each hash gives way to the first text that has it
        _, firsts, hashes = np.unique(column[order], return_index=True, return_inverse=True)
        column[order] = order[firsts][hashes]
    least.sort()
    first, last = least[:, : 1 - _AGREEING], least[:, _AGREEING - 1 :]
    agreeing = (first == last) & (first != np.arange(len(texts))[:, None])
    return agreeing.any(axis=1) & (np.diff(text.starts) > 0)


@kernel
def lower_hashes(
    ids: NDArray[np.int32],
    starts: NDArray[np.int64],
    codes: NDArray[np.uint64],
    factors: NDArray[np.uint64],
    least: NDArray[np.uint64],
) -> None:
    """least[t, h] falls to the least of factors[h] times a run's hash. A short text is one run."""
    for text in range(len(least)):
        length = min(starts[text + 1] - starts[text], RUN_WORDS)
        for first in range(starts[text], starts[text + 1] - length + 1):
            run = np.uint64(0)
            for place in range(first, first + length):
                run = run * factors[0] + codes[ids[place]]
            for column in range(HASHES):
                least[text, column] = min(least[text, column], run * factors[column])
