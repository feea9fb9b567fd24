"""The sizes of a word2vec run. They follow from the settings and the corpus, never the threads."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.kernels.arguments import Fixed
from wordlab.kernels.padded_rows import Floats, Longs, even_length, strip_length
from wordlab.methods.declaration import Settings
from wordlab.methods.word2vec.draws import AliasTable, alias_table
from wordlab.methods.word2vec.gradient_step import BATCH, LARGEST_GROUP, LARGEST_PANEL
from wordlab.methods.word2vec.lanes import LANES, PAGE

# Long chunks need fewer merges, but lanes learn of each other's work less often.
_ROUNDS_PER_EPOCH = 400
_CHUNK_WORDS = (16, 3072)
_LEAST_KEPT_SHARE = 0.2  # bounds a chunk's tokens, and with them a lane's buffers
# Sets of negatives that a lane draws. Each costs rows to fetch, and more score no better.
_WORDS_PER_SET = 32
_FEWEST_SETS = 16
_TARGETS_PER_SET = 5  # at 10, skip-gram is a seventh faster and scores a tenth less
_USUAL_ALPHA = 0.025
_FULL_USES = 8  # of a row in one round, up to which the lanes' changes may add up in full
_MERGE_TASKS = 48
_BOLDNESS = 1.4  # of the merge: at 1 a small corpus learns slowly; from 2 on rows swing to and fro
# Skip-gram's shared negatives add noise, which on little text makes its vectors too long. There a
# round takes neighbouring chunks, so that the merge damps an article's agreeing changes as taking
# them in turn would. Short chunks are also less stale, so agreement may count for more.
_SHORT_CHUNK_WORDS = 160
_SHORT_BOLDNESS = 1.9
_WORDS_PER_THREAD = 24  # in a chunk; with fewer, a further thread costs more than it gives


class Recipe(NamedTuple):
    is_skipgram: int
    is_positional: int
    positions: int  # rows of position weights
    most_threads: int
    chunk_tokens: int
    neighbours: int  # chunks that follow each other in the text, and also in training
    negative: int
    pool_size: int
    noise: AliasTable
    sharers: int  # centres of a block that have the same negatives
    band: int  # in skip-gram, the places on each side of a centre that step together
    merge_bounds: Longs  # ranges of the bitmap's pages, a task each
    boldness: float
    most_shares: Floats  # for each row, of the sum of the lanes' changes
    panel: int
    group: int
    strip: int


def make_recipe(settings: Settings, counts: Longs, kept: NDArray[np.float64]) -> Recipe:
    """`kept` is each word's expected count after subsampling."""
    negative, alpha, size = settings["negative"], settings["alpha"], settings["vector_size"]
    is_skipgram, is_cbow = settings["method"] == "skipgram", settings["method"] == "cbow"
    positions = 2 * settings["window"] + 1 if settings["method"] == "positional" else 0
    chunk_words = int(np.clip(kept.sum() / (LANES * _ROUNDS_PER_EPOCH), *_CHUNK_WORDS))
    pool_size = max(chunk_words // _WORDS_PER_SET, _FEWEST_SETS) * negative
    noise = np.power(counts, float(settings["ns_exponent"]))
    as_word, as_negative = kept * (chunk_words / kept.sum()), noise * (pool_size / noise.sum())
    draws = np.column_stack([as_word, as_word + as_negative])

    sharers = BATCH if is_skipgram else _steps_at_once(BATCH, alpha)
    most_shares = np.append(_most_shares(LANES * as_word, is_cbow), np.ones(positions))
    is_short = is_skipgram and chunk_words <= _SHORT_CHUNK_WORDS
    return Recipe(
        is_skipgram=Fixed(is_skipgram),
        is_positional=Fixed(positions > 0),
        positions=positions,
        most_threads=max(1, min(chunk_words // _WORDS_PER_THREAD, LANES)),
        chunk_tokens=int(chunk_words / max(kept.sum() / counts.sum(), _LEAST_KEPT_SHARE)),
        neighbours=LANES if is_short else 1,
        negative=Fixed(negative),
        pool_size=pool_size,
        noise=alias_table(noise),
        sharers=Fixed(sharers if sharers == BATCH else min(sharers, LARGEST_PANEL)),
        band=_steps_at_once(_TARGETS_PER_SET, alpha),
        merge_bounds=_merge_bounds(np.append(draws, np.full(positions, np.inf))),
        boldness=_SHORT_BOLDNESS if is_short else _BOLDNESS,
        most_shares=most_shares.astype(np.float32),
        panel=Fixed(min(sharers, LARGEST_PANEL)),
        group=even_length(negative, LARGEST_GROUP),
        strip=strip_length(size),
    )


def _steps_at_once(most: int, alpha: float) -> int:
    """Steps that are taken together add up on one row, so a higher rate allows fewer of them.

    A higher rate also makes longer vectors, on which a step tells more: hence a power above 1.
    """
    return max(1, int(most * min(1, _USUAL_ALPHA / alpha) ** 1.25))


def _most_shares(uses: NDArray[np.float64], is_cbow: bool) -> NDArray[np.float64]:
    """Limits on the merge of each word's two rows, given its uses in a round, commonest first.

    A row that a lane uses often settles within the chunk, and its change is then mostly noise,
    which a sum over the lanes would multiply. So the more uses, the nearer the merge is to a
    mean. Output rows are held back only as far as the rarest quarter of the text is: in natural
    text, those of common words must keep up with all the rare words that move against them.
    Plain CBOW learns slowly, and does better if its inputs are treated likewise.
    """
    of_rare_quarter = uses[np.searchsorted(np.cumsum(uses), 0.75 * uses.sum())]
    capped = np.minimum(uses, of_rare_quarter)
    counted = np.column_stack([capped if is_cbow else uses, capped])
    return np.clip(_FULL_USES / counted, 1 / LANES, 1)


def _merge_bounds(draws: NDArray[np.float64]) -> Longs:
    """Ranges of pages with about equal numbers of copies, given each row's draws in a lane."""
    # The chance that this lane needs the row, times the chance that another does too.
    copies = np.cumsum(np.expm1(-draws) * np.expm1(-(LANES - 1) * draws))
    cuts = np.searchsorted(copies, np.linspace(0, copies[-1], _MERGE_TASKS, endpoint=False))
    return np.unique(np.append(cuts // PAGE, math.ceil(len(draws) / PAGE)))
