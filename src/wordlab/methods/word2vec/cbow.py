"""CBOW: the mean of a window predicts its centre.

Each window's sum follows from the one before it: one row enters, and one leaves. The same holds
for the sum of the steps that reach a word.
"""

import numpy as np

from wordlab.kernels.jit import inline
from wordlab.kernels.simd import WIDTH, Pointer, load, registers, rolled, store
from wordlab.methods.word2vec.examples import Block, Examples, window_size
from wordlab.methods.word2vec.gradient_step import BATCH, Batch, Rule, row_at

# A lane's spare rows.
MEANS, STEPS, ZEROS, SPARE_ROWS = 0, BATCH, 2 * BATCH, 2 * BATCH + 1


@inline
def list_centres(examples: Examples, block: Block, spare: int, batch: Batch) -> int:
    """Give each mean its centre as the one target. Return the pairs."""
    for b in range(BATCH):
        batch.inputs[b], batch.targets[b] = spare + MEANS + b, examples.outputs[block.first + b]
        batch.bounds[b + 1] = b + 1
    return block.stop - block.first


@inline
def gather(examples: Examples, block: Block, spare: int, rule: Rule) -> None:
    """Work out each centre's mean."""
    strip, words, zeros = rule.strip, examples.inputs, spare + ZEROS
    column = 0
    while column < rule.stride:
        window, u = registers(0.0, strip), block.left
        while u < min(block.first + block.radius, block.right):
            word = row_at(rule, words[u], column)
            for k in range(strip):
                window[k] = window[k] + load(word, k * WIDTH)
            u = rolled(u + 1)
        t = block.first
        while t < block.stop:
            right, left = t + block.radius, t - block.radius - 1
            enters = words[right] if right < block.right else zeros
            leaves = words[max(left, 0)] if left >= block.left else zeros
            _slide(window, row_at(rule, enters, column), row_at(rule, leaves, column), strip)
            own = row_at(rule, words[t], column)
            mean = row_at(rule, spare + MEANS + t - block.first, column)
            share = np.float32(1) / np.float32(window_size(block, t))
            for k in range(strip):
                store(mean, k * WIDTH, (window[k] - load(own, k * WIDTH)) * share)
            t = rolled(t + 1)
        column += strip * WIDTH


@inline
def scatter(examples: Examples, block: Block, spare: int, rule: Rule) -> None:
    """Give each word the steps of the means that it is in. As in gensim, they are undivided."""
    strip = rule.strip
    column = 0
    while column < rule.stride:
        steps, u = registers(0.0, strip), block.first - block.radius
        while u < block.right:
            enters = _step_of(u + block.radius, block, spare, column, rule)
            _slide(steps, enters, _step_of(u - block.radius - 1, block, spare, column, rule), strip)
            if u >= block.left:
                own = _step_of(u, block, spare, column, rule)
                word = row_at(rule, examples.inputs[u], column)
                for k in range(strip):
                    step = steps[k] - load(own, k * WIDTH)
                    store(word, k * WIDTH, load(word, k * WIDTH) + step)
            u = rolled(u + 1)
        column += strip * WIDTH


@inline
def _step_of(t: int, block: Block, spare: int, column: int, rule: Rule) -> Pointer:
    is_centre = np.uint64(t - block.first) < np.uint64(block.stop - block.first)
    return row_at(rule, spare + (STEPS + t - block.first if is_centre else ZEROS), column)


@inline
def _slide(total: Pointer, enters: Pointer, leaves: Pointer, strip: int) -> None:
    for k in range(strip):
        total[k] = total[k] + (load(enters, k * WIDTH) - load(leaves, k * WIDTH))
