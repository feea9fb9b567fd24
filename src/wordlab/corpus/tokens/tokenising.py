"""The one pass over a part's text. It serves every smaller ratio and every filter."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens import segmenting
from wordlab.corpus.tokens.appending import append_all
from wordlab.corpus.tokens.sampling import Kept, Sampler
from wordlab.corpus.tokens.stages import BATCHES_FILE, PART_FILE
from wordlab.corpus.tokens.strings import Split, split_lines
from wordlab.corpus.tokens.tokenised import SIGNATURE, Batch
from wordlab.corpus.tokens.workers import Workers
from wordlab.files.store import Place, store_at

# Larger batches repeat fewer strings in their tables, and take more memory on each thread.
# At this size, the ids of most text still fit in two bytes.
BATCH_BYTES = 3 << 20


def tokenise(
    blocks: Iterable[bytes],
    files: Sequence[str],
    earlier_articles: int,
    ratio: float,
    seed: int,
    output: Place,
    segment: bool = False,
    threads: int | Workers = 1,
) -> None:
    """`blocks` hold a part's whole articles, one a line. `files` name the part in messages.

    With `segment`, scripts that are written without spaces are cut into words.
    """
    store = store_at(output)
    sampled = Sampler(ratio, seed, earlier_articles).sample(blocks)
    with Workers.of(threads) as workers, store.writing(BATCHES_FILE) as file:
        file.write(SIGNATURE)
        append_all(file, workers.each(partial(_batch, segment), gathered(sampled, Kept.size)))
        store.remove(PART_FILE)  # it must never vouch for a mix of two runs
    store.write_json(PART_FILE, {"files": list(files), "ratio": ratio})


def split_blocks(blocks: Iterable[bytes], segment: bool) -> Split:
    return split_lines(b"".join(map(segmenting.segment, blocks) if segment else blocks))


def gathered[Item](items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Consecutive items, enough at a time to make a batch."""
    some, total = [], 0
    for item in items:
        some.append(item)
        if (total := total + size(item)) >= BATCH_BYTES:
            yield some
            some, total = [], 0
    if some:
        yield some


def _batch(segment: bool, sampled: list[Kept]) -> NDArray[np.uint8]:
    ids, lengths, strings = split_blocks([kept.lines for kept in sampled], segment)
    bounds, codes = strings.bounds_and_bytes()
    return Batch(
        np.concatenate([kept.draws for kept in sampled]),
        lengths,
        ids.astype(np.min_scalar_type(len(strings))),
        bounds.astype(np.min_scalar_type(len(codes))),
        codes,
    ).packed()
