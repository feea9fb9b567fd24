"""Skip-gram: each word predicts the words in its window."""

from wordlab.kernels.jit import inline
from wordlab.kernels.simd import Pointer, rolled
from wordlab.methods.word2vec.examples import Block, Examples
from wordlab.methods.word2vec.gradient_step import Batch


@inline
def list_band(examples: Examples, block: Block, near: int, far: int, batch: Batch) -> int:
    """Give each centre the words at more than `near` places, and up to `far`. Return the pairs."""
    targets: Pointer = batch.targets
    pairs, t = 0, block.first
    while t < block.stop:
        distance = near + 1
        while distance <= far:
            # Written in any case and kept if it is in the article, which needs no branch.
            targets[pairs] = examples.outputs[max(t - distance, block.left)]
            pairs += t - distance >= block.left
            targets[pairs] = examples.outputs[min(t + distance, block.right - 1)]
            pairs += t + distance < block.right
            distance = rolled(distance + 1)
        batch.inputs[t - block.first] = examples.inputs[t]
        batch.bounds[t - block.first + 1] = pairs
        t = rolled(t + 1)
    return pairs
