"""From a chunk of the text to the words that subsampling keeps."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.jit import inline
from wordlab.kernels.padded_rows import Indices
from wordlab.kernels.simd import Pointer
from wordlab.methods.word2vec.draws import draw
from wordlab.vocabulary.encoded import ARTICLE_END


class Text(NamedTuple):
    tokens: Indices
    keep_limits: NDArray[np.uint32]  # of the commonest words; the last holds for all the others
    window: int
    shrink_windows: bool


@inline
def _is_kept(text: Text, seed: int, place: int, word: int) -> bool:
    return draw(seed, place) <= text.keep_limits[np.uint32(min(word, len(text.keep_limits) - 1))]


@inline
def _margin(text: Text, seed: int, place: int, step: int) -> tuple[int, int]:
    """Walk past one window of kept words. Return the first place not needed, and their number."""
    kept = 0
    while kept < text.window and 0 <= place < len(text.tokens):
        if text.tokens[place] == ARTICLE_END:
            break
        kept += _is_kept(text, seed, place, text.tokens[place])
        place += step
    return place, kept


@inline
def read_chunk(
    text: Text, seed: int, begin: int, end: int, words: Pointer, article_stops: Indices
) -> tuple[int, int, int]:
    """Fill `words` with the kept words of tokens[begin:end], and those that their windows reach.

    Return (first, last, count): words[first:last] are the chunk's own, of `count` in all. A
    token's fate depends on its place alone, so cutting the text into chunks loses no pair.
    """
    before, first = _margin(text, seed, begin - 1, -1)
    after, trailing = _margin(text, seed, end, 1)
    count = articles = 0
    for place in range(before + 1, after):
        word = text.tokens[np.uint64(place)]
        if word == ARTICLE_END:
            article_stops[articles] = count
            articles += 1
        else:
            words[count] = word
            count += _is_kept(text, seed, place, word)
    article_stops[articles] = count
    return first, count - trailing, count
