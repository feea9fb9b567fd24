"""From one call's text to its encoded sample, in this process, with the files in memory."""

import threading
from collections.abc import Collection, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from contextvars import copy_context
from itertools import batched, chain

from wordlab.api.texts import Articles
from wordlab.config.grid import Settings
from wordlab.corpus.find.description import describe
from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.formats import DUMP
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.corpus.tokens.workers import Workers
from wordlab.files.store import Memory
from wordlab.terminal.progress import Progress, tell
from wordlab.vocabulary.account import account
from wordlab.vocabulary.building import build_sample
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.vocabulary.filters import is_segmented

# The ids of a file or a stream stay in memory up to this size: 16 million tokens.
SPILL_BYTES = 64 << 20
# Smaller files keep Python busy, so threads that read them at once would only take turns.
LARGE_FILE_BYTES = 1 << 20


@contextmanager
def read_sample(
    source: Corpus | Articles,
    settings: Settings,
    threads: int,
    processes: int = 1,
    known: Collection[str] = (),
) -> Iterator[tuple[EncodedSample, Memory]]:
    """The sample, and the store that holds it until the block ends.

    The `known` words that the text has are kept, however rare they are.
    """
    spill_bytes: int | None
    if isinstance(source, Corpus):
        for line in describe(source):
            tell(line)
        name, texts = source.label, _parts(source, settings, threads, processes)
        # What is sure to leave memory does not pass through it.
        spill_bytes = 1 if (source.size or 0) * settings["ratio"] > SPILL_BYTES else SPILL_BYTES
    else:
        name, texts = source.name, [source.blocks]
        spill_bytes = None if source.in_memory else SPILL_BYTES
    with closing(Memory(name, spill_bytes)) as store:
        with ExitStack() as stack:
            share = spill_bytes and -(-spill_bytes // len(texts))
            parts = [stack.enter_context(closing(Memory(name, share))) for _ in texts]
            _tokenise_all(texts, parts, settings, threads)
            build_sample(parts, settings, store, threads, known)
        sample = EncodedSample(store)
        for line in account(sample.statistics, settings["tokens"]):
            tell(f"{name}: {line}")
        yield sample, store


def _parts(
    corpus: Corpus, settings: Settings, threads: int, processes: int
) -> list[Iterator[bytes]]:
    """The blocks of consecutive files, for each thread that can read at once."""
    files = list(corpus.streams(processes))
    # A part's draws would depend on the articles before it, and a dump has its own processes.
    dumps = any(file.format in (DUMP, None) for file in corpus.files)
    in_order = settings["ratio"] < 1 or settings["max_tokens"] or dumps
    if in_order or (corpus.size or 0) < LARGE_FILE_BYTES * len(files):
        threads = 1
    return [*map(chain.from_iterable, batched(files, -(-len(files) // threads), strict=False))]


def _tokenise_all(
    texts: list[Iterator[bytes]], parts: list[Memory], settings: Settings, threads: int
) -> None:
    name, sampling = parts[0].name, (settings["ratio"], settings["sample_seed"])
    segment, telling, ended = is_segmented(settings["tokens"]), threading.Lock(), threading.Event()

    def watched(blocks: Iterable[bytes]) -> Generator[bytes]:
        for block in blocks:
            if ended.is_set():
                return
            with telling:
                progress.advance(len(block))
            yield block

    def read(at: int) -> None:
        tokenise(watched(texts[at]), [name], 0, *sampling, parts[at], segment, workers)

    with (
        Progress(f"{name}: reading", None, "bytes") as progress,
        Workers(threads) as workers,
        ThreadPoolExecutor(len(parts)) as readers,
    ):
        try:
            jobs = [readers.submit(copy_context().run, read, at) for at in range(1, len(parts))]
            read(0)  # on the caller's thread, which its generator may need
            for job in jobs:
                job.result()
        finally:
            ended.set()
