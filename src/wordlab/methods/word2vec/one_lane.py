"""One lane's turn: read a chunk and draw its negatives; later, train on them.

Word w is the rows 2w, as an input, and 2w + 1, as an output. Any position weights follow.
"""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.alignment import LINE
from wordlab.kernels.jit import inline
from wordlab.kernels.padded_rows import Floats, Indices, padded_rows
from wordlab.kernels.simd import COMPARED, Pointer, Vector, address, prefetch, splat, total
from wordlab.methods.word2vec import cbow
from wordlab.methods.word2vec.chunks import Text, read_chunk
from wordlab.methods.word2vec.draws import draw_words
from wordlab.methods.word2vec.examples import Block, Examples, next_block, no_block
from wordlab.methods.word2vec.fetching import Queue, fetch_first
from wordlab.methods.word2vec.gradient_step import (
    BATCH,
    MOST_PAIRS,
    SCRATCH_FLOATS,
    Batch,
    Rule,
    negatives_for,
    train_batch,
)
from wordlab.methods.word2vec.lanes import (
    LANES,
    Homes,
    Lanes,
    end_of_slots,
    give_slots,
    home_of,
    need,
)
from wordlab.methods.word2vec.positions import (
    WEIGHT_PERIOD,
    Positions,
    gather_weighted,
    move_weights,
    normalise,
    scatter_weighted,
    set_radius,
)
from wordlab.methods.word2vec.recipe import Recipe
from wordlab.methods.word2vec.skipgram import list_band

# A lane's lists have an entry for each word: its two rows, and the rows needed up to it.
_INPUTS, _OUTPUTS, _ARTICLE_STOPS, _ROWS_NEEDED = range(4)
# Its sizes: what read_chunk returned, the rows needed before any word, those needed in all,
# and the two counts of its queue.
_FIRST, _LAST, _WORDS, _FIRST_ROWS, _ROWS, _FETCHED = range(6)
_BATCH_INPUTS, _BATCH_BOUNDS, _BATCH_TARGETS = 0, BATCH, 2 * BATCH + 1
_BATCH_NUMBERS = _BATCH_TARGETS + MOST_PAIRS + COMPARED


class Workspace(NamedTuple):
    """Buffers, with the lane as first index. Each has room to be read past its end."""

    sizes: Indices
    words: Indices
    pools: Indices
    batches: Indices
    scratch: Floats


class Totals(NamedTuple):
    loss: Vector
    predictions: int
    drawn: int  # where the next negatives stand in the pool


def make_workspace(recipe: Recipe, words_per_lane: int, window: int) -> Workspace:
    def numbers(*shape: int) -> Indices:
        return np.zeros((LANES, *shape[:-1], shape[-1] + 4 * LINE), np.int32)

    return Workspace(
        sizes=numbers(7),
        words=numbers(4, words_per_lane + window),
        pools=numbers(recipe.pool_size),
        batches=numbers(_BATCH_NUMBERS + 2 * (window + BATCH) + 1),
        scratch=padded_rows(LANES, SCRATCH_FLOATS),
    )


@inline
def prepare_lane(
    text: Text, recipe: Recipe, seed: int, chunk: int, lane: int, lanes: Lanes, workspace: Workspace
) -> None:
    """Read the lane's chunk, draw its negatives, and mark the rows that they need."""
    lists, pool, sizes = workspace.words[lane], workspace.pools[lane], workspace.sizes[lane]
    marks, moves = address(lanes.marks[lane], 0), address(lanes.moves[lane], 0)
    words = address(lists[_INPUTS], 0)
    begin = min(chunk * recipe.chunk_tokens, len(text.tokens))
    end = min(begin + recipe.chunk_tokens, len(text.tokens))
    found = read_chunk(text, seed, begin, end, words, lists[_ARTICLE_STOPS])
    sizes[_FIRST], sizes[_LAST], sizes[_WORDS] = found

    for page in range(len(lanes.shared)):
        marks[page] = 0
    count = 0
    for row in range(lanes.model_rows - recipe.positions, lanes.model_rows):
        count = need(marks, moves, count, row)
    draw_words(seed + 1, chunk * recipe.pool_size, recipe.noise, pool, recipe.pool_size)
    for i in range(recipe.pool_size):
        pool[i] = 2 * pool[i] + 1
        count = need(marks, moves, count, pool[i])
    sizes[_FIRST_ROWS] = count
    for t in range(sizes[_WORDS]):
        count = need(marks, moves, count, 2 * words[t])
        count = need(marks, moves, count, 2 * words[t] + 1)
        lists[_ROWS_NEEDED, t] = count
    sizes[_ROWS], sizes[_FETCHED] = count, 0


@inline
def train_lane(
    text: Text,
    recipe: Recipe,
    seed: int,
    rate: float,
    lane: int,
    lanes: Lanes,
    workspace: Workspace,
) -> tuple[float, int]:
    """Return the loss and the number of predictions."""
    sizes = address(workspace.sizes[lane], 0)
    homes = give_slots(lanes, lane, sizes[_ROWS])
    examples, pool = _take_up(text, recipe, seed, lane, homes, workspace)
    stride, numbers = lanes.stride, address(workspace.batches[lane], 0)
    matrix, moves = address(lanes.matrix, 0), address(lanes.moves[lane], 0)
    rule = Rule(
        matrix,
        stride,
        recipe.negative,
        rate,
        recipe.sharers,
        address(workspace.scratch[lane], 0),
        recipe.panel,
        recipe.group,
        recipe.strip,
        Queue(matrix, stride, recipe.strip, moves, address(sizes, _FETCHED)),
    )
    batch = Batch(
        address(numbers, _BATCH_INPUTS),
        address(numbers, _BATCH_TARGETS),
        address(numbers, _BATCH_BOUNDS),
        0 if recipe.is_skipgram else cbow.STEPS * stride,
    )
    spare = end_of_slots(lanes, lane) - cbow.SPARE_ROWS
    positions = Positions(
        spare,
        home_of(homes, lanes.model_rows - 1) - text.window,
        address(numbers, _BATCH_NUMBERS + text.window + BATCH),
    )

    rows_needed = address(workspace.words[lane, _ROWS_NEEDED], 0)
    fetch_first(rule.queue, sizes[_FIRST_ROWS], sizes[_ROWS])
    if recipe.is_positional:
        normalise(positions, text.window, rule)

    totals, block, blocks = Totals(splat(0.0), 0, 0), no_block(examples), 0
    while block.stop < examples.last:
        before, block = block, next_block(examples, block)
        if recipe.is_positional and block.radius != before.radius:
            set_radius(positions, block.radius)
        fetch_first(rule.queue, rows_needed[block.right - 1], sizes[_ROWS])
        prefetch(examples.inputs, block.right + 4 * LINE)
        prefetch(examples.outputs, block.right + 4 * LINE)
        prefetch(rows_needed, block.right + 4 * LINE)
        if block.right - block.left > 1:
            totals = _train_block(examples, block, recipe, batch, pool, positions, rule, totals)
            if recipe.is_positional and blocks % WEIGHT_PERIOD == 0:
                move_weights(examples, block, positions, rule)
            blocks += 1
    fetch_first(rule.queue, sizes[_ROWS], sizes[_ROWS])  # the merge reads every copy
    return total(totals.loss), totals.predictions


@inline
def _take_up(
    text: Text, recipe: Recipe, seed: int, lane: int, homes: Homes, workspace: Workspace
) -> tuple[Examples, Pointer]:
    """Turn the lane's words and negatives into the rows in which it trains them."""
    lists, pool, sizes = workspace.words[lane], workspace.pools[lane], workspace.sizes[lane]
    inputs, outputs = lists[_INPUTS], lists[_OUTPUTS]
    for t in range(sizes[_WORDS]):
        inputs[t], outputs[t] = home_of(homes, 2 * inputs[t]), home_of(homes, 2 * inputs[t] + 1)
    for i in range(recipe.pool_size):
        pool[i] = home_of(homes, pool[i])
    examples = Examples(
        np.int64(sizes[_FIRST]),  # type: ignore[arg-type]
        np.int64(sizes[_LAST]),  # type: ignore[arg-type]
        address(inputs, 0),
        address(outputs, 0),
        address(lists[_ARTICLE_STOPS], 0),
        text.window,
        text.shrink_windows,
        seed,
    )
    return examples, address(pool, 0)


@inline
def _train_block(
    examples: Examples,
    block: Block,
    recipe: Recipe,
    batch: Batch,
    pool: Pointer,
    positions: Positions,
    rule: Rule,
    totals: Totals,
) -> Totals:
    """CBOW makes one batch of a block. Skip-gram makes one of each band, from the centres out."""
    loss, predictions, drawn = totals
    near, size = 0, block.stop - block.first
    while near < block.radius:
        far, sets = block.radius, 1
        if recipe.is_skipgram:
            far = min(near + recipe.band, block.radius)
            sets += 2 * (far - near) > recipe.band  # so that a set stands for one band's targets
            predictions += list_band(examples, block, near, far, batch)
        else:
            predictions += cbow.list_centres(examples, block, positions.spare, batch)
            if recipe.is_positional:
                gather_weighted(examples, block, positions, rule)
            else:
                cbow.gather(examples, block, positions.spare, rule)
        wanted = sets * negatives_for(size, rule)
        drawn = drawn + wanted if drawn + wanted <= recipe.pool_size else wanted
        loss = train_batch(batch, size, address(pool, drawn - wanted), sets, rule, loss)
        near = far
    if recipe.is_positional:
        scatter_weighted(examples, block, positions, rule)
    elif not recipe.is_skipgram:
        cbow.scatter(examples, block, positions.spare, rule)
    return Totals(loss, predictions, drawn)
