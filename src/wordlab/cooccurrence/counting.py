"""Counting a sample's co-occurrences within a memory budget, and shuffling them into tiles.

Each row of X is counted whole by one thread, so what spills to disk is final and needs no merge.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO

import numpy as np

from wordlab.cooccurrence import neighbours
from wordlab.cooccurrence.records import CLASSES, INDEX_FILE, MAX_WORDS, RECORD, RECORDS_FILE, TILES
from wordlab.cooccurrence.runs import Runs
from wordlab.errors import WordlabError
from wordlab.files.store import Place, store_at
from wordlab.terminal.progress import Progress
from wordlab.vocabulary.encoded import EncodedSample

_INTERPRETER_BYTES = 200 * 2**20  # Python and Numba, compiling included
_LARGEST_BATCH = 2**22
_TASKS_PER_THREAD = 4


def count_cooccurrences(
    sample: EncodedSample, window: int, output: Place, budget: int, threads: int
) -> None:
    """Write the records and their index. They depend on neither `budget` (bytes) nor `threads`."""
    words = len(sample.counts)
    if words > MAX_WORDS:
        raise WordlabError(
            f"{sample.name}: co-occurrences are counted for at most {MAX_WORDS:,} words, and this "
            f"vocabulary has {words:,}; lower `max_final_vocab`"
        )
    # A third each for the lists of occurrences, the batches in hand, and the runs kept in memory.
    third = max(budget - _INTERPRETER_BYTES - sample.tokens.nbytes, budget // 4) // 3
    batch_bytes = 2 * RECORD.itemsize + 2  # a record before and after dealing, and its tile
    smallest_batch = 2 * (words + 1)
    threads = min(threads, max(1, third // (2 * smallest_batch * batch_bytes)))
    batch_size = smallest_batch + min(third // (2 * threads * batch_bytes), _LARGEST_BATCH)
    most_places = min(third // (8 * threads), len(sample.tokens) // (_TASKS_PER_THREAD * threads))

    store, pool = store_at(output), ThreadPoolExecutor(threads)
    with store.writing(RECORDS_FILE) as file, store.scratch() as spill:
        try:
            runs = Runs(third, spill)
            count = partial(_count_words, sample, window, batch_size, runs)
            with Progress(f"{store.label}: counting", int(sample.counts.sum()), "tokens") as shown:
                for tokens in pool.map(count, _word_ranges(sample.counts, most_places)):
                    shown.advance(tokens)
            if not runs.tile_sizes.any():
                raise WordlabError(f"{sample.name}: no article holds two words of the vocabulary")
            tile_starts = np.concatenate([[0], np.cumsum(runs.tile_sizes)])
            write = partial(_write_tile, runs, tile_starts, file, threading.Lock())
            with Progress(f"{store.label}: shuffling", TILES, "tiles") as shown:
                for _ in pool.map(write, range(TILES)):
                    shown.advance(1)
        finally:
            # After Ctrl-C nobody waits for a task: it ends at its next batch, as `spill` is closed.
            pool.shutdown(wait=False, cancel_futures=True)
    cells = int(2 * tile_starts[-1] - tile_starts[CLASSES])
    index = {"words": words, "window": window, "records": cells}
    store.write_json(INDEX_FILE, index | {"tile_starts": tile_starts.tolist()})


def _word_ranges(counts: neighbours.Longs, most_places: int) -> Iterator[range]:
    """Rarest words first, as they take longest. Only a lone word may pass `most_places`."""
    starts = np.concatenate([[0], np.cumsum(counts)])
    stop = len(counts)
    while stop:
        first = min(int(np.searchsorted(starts, starts[stop] - most_places)), stop - 1)
        yield range(first, stop)
        stop = first


def _count_words(
    sample: EncodedSample, window: int, batch_size: int, runs: Runs, words: range
) -> int:
    starts = np.concatenate([[0], np.cumsum(sample.counts[words.start : words.stop])])
    places = np.empty(starts[-1] if len(words) > 1 else 0, np.int64)
    if len(places):
        neighbours.find_occurrences(sample.tokens, words.start, starts[:-1].copy(), places)
    occurrences = neighbours.Occurrences(words.start, starts, places)
    tally = neighbours.Tally(
        neighbours.distance_weights(window),
        np.zeros(words.stop + 1, np.int64),
        np.empty(words.stop + 2, np.int32),
    )
    batch = neighbours.RecordBuffer(np.empty(batch_size, RECORD), np.empty(batch_size, np.uint16))
    word = words.start
    while word < words.stop:
        word, size = neighbours.count_rows(sample.tokens, occurrences, word, tally, batch)
        dealt, tile_starts = np.empty(size, RECORD), np.zeros(TILES + 1, np.int64)
        neighbours.deal(batch, size, tile_starts, dealt)
        runs.add(dealt, tile_starts)
    return int(starts[-1])


def _write_tile(
    runs: Runs, tile_starts: neighbours.Longs, file: IO[bytes], lock: threading.Lock, tile: int
) -> None:
    if not runs.tile_sizes[tile]:
        return
    records = runs.tile(tile)
    records.sort()  # forgets the order of arrival, which the budget and the threads decide
    np.random.default_rng(tile).shuffle(records)
    with lock:
        file.seek(tile_starts[tile] * RECORD.itemsize)
        file.write(records.data)
