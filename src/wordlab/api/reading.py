"""From one call's text to its encoded sample, in this process, with the files in memory."""

from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager

from wordlab.api.texts import Articles
from wordlab.config.grid import Settings
from wordlab.corpus.find.description import describe
from wordlab.corpus.find.sources import Corpus
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.files.store import Memory
from wordlab.terminal.progress import Progress, tell
from wordlab.vocabulary.account import account
from wordlab.vocabulary.building import build_sample
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.vocabulary.filters import is_segmented

# The ids of a file or a stream stay in memory up to this size: 16 million tokens.
SPILL_BYTES = 64 << 20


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
    name = source.label if isinstance(source, Corpus) else source.name
    spill_bytes = None if isinstance(source, Articles) and source.in_memory else SPILL_BYTES
    with closing(Memory(name, spill_bytes)) as store:
        with (
            closing(Memory(name, spill_bytes)) as part,
            closing(_blocks(source, name, processes)) as blocks,
        ):
            tokenise(
                blocks,
                [name],
                0,
                settings["ratio"],
                settings["sample_seed"],
                part,
                is_segmented(settings["tokens"]),
                threads,
            )
            build_sample([part], settings, store, threads, known)
        sample = EncodedSample(store)
        for line in account(sample.statistics, settings["tokens"]):
            tell(f"{name}: {line}")
        yield sample, store


def _blocks(source: Corpus | Articles, name: str, processes: int) -> Generator[bytes]:
    if isinstance(source, Corpus):
        for line in describe(source):
            tell(line)
        blocks = source.blocks(processes)
    else:
        blocks = source.blocks
    with Progress(f"{name}: reading", None, "bytes") as progress:
        for block in blocks:
            progress.advance(len(block))
            yield block
