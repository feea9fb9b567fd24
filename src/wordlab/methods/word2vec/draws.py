"""Random draws that depend only on a seed and a place, never on who draws them or when."""

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.jit import inline, kernel
from wordlab.kernels.padded_rows import Indices
from wordlab.kernels.simd import prefetch, rolled

_ALL_DRAWS = 2**32

# A column for each word: the draws below which the word itself is taken, and the word otherwise.
type AliasTable = NDArray[np.uint32]


@inline
def draw(seed: int, place: int) -> int:
    """32 random bits: the high half of SplitMix64's output at this place."""
    bits = np.uint64(seed) + np.uint64(place) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(32))  # type: ignore[return-value]


@inline
def draw_below(seed: int, place: int, limit: int) -> int:
    return draw(seed, place) * limit >> 32


@inline
def draw_words(seed: int, first: int, table: AliasTable, words: Indices, count: int) -> None:
    """Independent draws: words that were often drawn together would come to look alike."""
    for i in range(count):
        words[i] = draw_below(seed, 2 * (first + i), len(table))
        prefetch(table, 2 * words[i])
    for i in range(count):
        word = np.int64(words[i])
        limit, alias = np.int64(table[np.uint64(word), 0]), np.int64(table[np.uint64(word), 1])
        # A mask, hidden so that it stays one: a branch here is a coin toss.
        is_own = rolled(draw(seed, 2 * (first + i) + 1) - limit >> 63)
        words[i] = alias + (is_own & (word - alias))


def keep_chances(counts: NDArray[np.int64], sample: float) -> NDArray[np.float64]:
    """The chance that an occurrence survives subsampling. As in gensim, 1 or more is a count."""
    if sample == 0:
        return np.ones(len(counts))
    threshold = sample * counts.sum() if sample < 1 else int(sample * (3 + np.sqrt(5)) / 2)
    return np.minimum(1, (np.sqrt(counts / threshold) + 1) * threshold / counts)


def draw_limits(chances: NDArray[np.float64]) -> NDArray[np.uint32]:
    """The largest draw that counts as a success, for each chance."""
    return (chances * (_ALL_DRAWS - 1)).astype(np.uint32)


def alias_table(weights: NDArray[np.float64]) -> AliasTable:
    """Walker's table for drawing words in proportion to their weights."""
    shares = weights * (len(weights) / weights.sum())
    aliases = np.arange(len(weights))
    _pair_up(shares, aliases, np.argsort(-shares, kind="stable"))
    return np.stack([draw_limits(np.clip(shares, 0, 1)), aliases.astype(np.uint32)], axis=1)


@kernel
def _pair_up(
    shares: NDArray[np.float64], aliases: NDArray[np.int64], largest_first: NDArray[np.int64]
) -> None:
    """Top each share below 1 up from a larger one, which may then need topping up itself."""
    donor, last = 0, len(shares) - 1
    while donor < last:
        if shares[largest_first[donor]] < 1:
            needy = largest_first[donor]
            donor += 1
        else:
            needy = largest_first[last]
            last -= 1
        aliases[needy] = largest_first[donor]
        shares[largest_first[donor]] -= 1 - shares[needy]
