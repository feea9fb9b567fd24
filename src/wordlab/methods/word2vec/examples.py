"""A lane's words and negatives as rows of the matrix, and the blocks in which they are trained."""

from typing import NamedTuple

from wordlab.kernels.jit import inline
from wordlab.kernels.simd import Pointer, equal_bits, lowest_bit
from wordlab.methods.word2vec.draws import draw_below
from wordlab.methods.word2vec.gradient_step import BATCH


class Examples(NamedTuple):
    """Word t has the rows inputs[t] and outputs[t]. Those from `first` to `last` are centres."""

    first: int
    last: int
    inputs: Pointer
    outputs: Pointer
    article_stops: Pointer
    window: int
    shrink_windows: bool
    seed: int


class Block(NamedTuple):
    """Up to BATCH neighbouring centres of one article, which step together and have one radius."""

    first: int
    stop: int
    radius: int
    left: int  # their windows cover the words from here
    right: int  # up to here
    article: int


@inline
def no_block(examples: Examples) -> Block:
    """What stands before the first block."""
    return Block(examples.first, examples.first, 0, 0, 0, 0)


@inline
def next_block(examples: Examples, before: Block) -> Block:
    """It ends before a repeat: in "em em em em", one row would take one step many times over."""
    first, article = before.stop, before.article
    while examples.article_stops[article] <= first:
        article += 1
    article_start = examples.article_stops[article - 1] if article else 0
    article_stop = examples.article_stops[article]

    ends = 1 << min(BATCH, min(article_stop, examples.last) - first)
    for earlier in range(BATCH - 1):
        word = examples.inputs[first + earlier]
        ends |= equal_bits(examples.inputs, first, word) & -2 << earlier
    stop = first + lowest_bit(ends)

    radius = examples.window
    if examples.shrink_windows:
        radius -= draw_below(examples.seed, first, examples.window)
    left, right = max(first - radius, article_start), min(stop + radius, article_stop)
    return Block(first, stop, radius, left, right, article)


@inline
def window_size(block: Block, t: int) -> int:
    """The words that centre t sees."""
    return min(t + block.radius, block.right - 1) - max(t - block.radius, block.left)
