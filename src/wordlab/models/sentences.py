"""A corpus of gensim's, through wordlab's reader. A key is any hashable value: 17 is not "17"."""

from codecs import BOM_UTF8
from collections.abc import Hashable, Iterable, Iterator, Sized
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from wordlab.api.reading import SPILL_BYTES
from wordlab.corpus.formats.articles import whole_articles
from wordlab.corpus.tokens.escapes import escaped, unescaped_lines
from wordlab.corpus.tokens.interning import LINE_END
from wordlab.corpus.tokens.token_lists import token_lines
from wordlab.corpus.tokens.tokenising import BATCH_BYTES, tokenise
from wordlab.corpus.tokens.workers import Workers
from wordlab.files.naming import AnyPath
from wordlab.files.store import Memory
from wordlab.files.streams import open_bytes, read_errors
from wordlab.vocabulary.encoded import ARTICLE_END, EncodedSample
from wordlab.vocabulary.encoding import without_unknown
from wordlab.vocabulary.stages import COUNTS_FILE, TOKENS_FILE
from wordlab.vocabulary.strings import SampledStrings

MAX_WORDS_IN_BATCH = 10_000

Sentences = Iterable[Iterable[Any]]

_NAME = "sentences"


class LineSentence:
    """The words between the spaces of each line of a file, which may be compressed."""

    def __init__(
        self,
        source: AnyPath | IO[Any],
        max_sentence_length: int = MAX_WORDS_IN_BATCH,
        limit: int | None = None,
    ) -> None:
        self.source, self.max_sentence_length, self.limit = source, max_sentence_length, limit

    def __iter__(self) -> Iterator[list[str]]:
        with ExitStack() as stack:
            file: IO[Any]
            if isinstance(self.source, str | PathLike):
                file = stack.enter_context(open_bytes(existing(self.source)))
            else:
                file = self.source
                file.seek(0)
            for line in islice(file, self.limit):
                text = line if isinstance(line, str) else line.decode()
                words = text.removeprefix("\ufeff").split()
                for start in range(0, len(words), self.max_sentence_length):
                    yield words[start : start + self.max_sentence_length]


def existing(name: AnyPath) -> Path:
    """Programs catch FileNotFoundError, to train a model that they have not saved yet."""
    path = Path(name).expanduser()
    path.stat()
    return path


@dataclass
class KeyCounts:
    """The distinct keys of a corpus."""

    keys: list[Any]
    counts: NDArray[np.int64]
    sentences: int

    def by_first_use(self, places: NDArray[np.int64]) -> NDArray[np.int64]:
        """These places among `keys`, in the order in which the corpus brings them."""
        return places


@dataclass
class ReadSentences(KeyCounts):
    _strings: SampledStrings  # the key at place i is its string i + 1
    _store: Memory

    def longest_sentence(self) -> int:
        ends = self._strings.each(self._ids == LINE_END, lambda _, is_end: np.flatnonzero(is_end))
        return max((int(np.diff(some, prepend=-1).max(initial=1)) - 1 for some in ends), default=0)

    def by_first_use(self, places: NDArray[np.int64]) -> NDArray[np.int64]:
        firsts, done = np.full(len(self._ids), np.iinfo(np.int64).max), 0
        for ids in self._strings.each(self._ids, lambda _, ids: ids):
            np.minimum.at(firsts, ids, np.arange(done, done := done + len(ids)))
        return places[firsts[places + 1].argsort()]

    def encode(self, ids: NDArray[np.integer], counts: NDArray[np.float64]) -> EncodedSample:
        """The text for a trainer, given each key's id or UNKNOWN, and each id's count."""
        codes = np.append(ARTICLE_END, ids).astype(np.int32)
        with self._store.writing(TOKENS_FILE) as file:
            batches = self._strings.each(codes, lambda _, some: list(without_unknown([some])))
            file.writelines(tokens.data for tokens in chain.from_iterable(batches))
        with self._store.writing(COUNTS_FILE) as file:
            np.save(file, counts)
        return EncodedSample(self._store)

    @cached_property
    def _ids(self) -> NDArray[np.int32]:
        return np.arange(len(self.keys) + 1, dtype=np.int32)


@contextmanager
def read_text(
    sentences: Sentences | None, file: AnyPath | None, threads: int
) -> Iterator[ReadSentences]:
    """One pass over either. A file has a sentence on each line, and is split at ASCII spaces."""
    handover = _Handover()
    if sentences is not None and file is None:
        lines = handover.lines(sentences)
    elif file is not None and sentences is None:
        lines = _lines(file)
    else:
        raise TypeError("give either sentences or corpus_file, and not both")
    with ExitStack() as stack:
        spill_bytes = None if isinstance(sentences, Sized) else SPILL_BYTES
        store = stack.enter_context(closing(Memory(_NAME, spill_bytes)))
        workers = stack.enter_context(Workers(threads))
        tokenise(lines, [_NAME], 0, 1.0, 0, store, threads=workers)
        if isinstance(sentences, Iterator) and not handover.sentences:
            raise TypeError("the sentences are used up: a generator can be read once; pass a list")
        strings = SampledStrings([store], 1.0, stack.enter_context(store.scratch()), workers)
        with read_errors(Path(file or _NAME)):
            words = unescaped_lines(strings.table.lines().decode())[1:]
        count = handover.sentences or strings.articles
        yield ReadSentences(handover.keys_of(words), strings.counts[1:], count, strings, store)


def _lines(file: AnyPath) -> Iterator[bytes]:
    with open_bytes(existing(file)) as stream:
        read = chain(iter(partial(stream.read, BATCH_BYTES), b""), [b"\n"])
        chunks = (chunk.replace(b"\0", escaped("\0").encode()) for chunk in read)
        yield from whole_articles(chain([next(chunks).removeprefix(BOM_UTF8)], chunks), file)


class _Handover:
    """The reader takes strings, so any other key passes through it under a made-up name."""

    def __init__(self) -> None:
        self.sentences = 0
        self._names: dict[Hashable, str] = {}

    def lines(self, sentences: Sentences) -> Iterator[bytes]:
        return token_lines(map(self._checked, sentences), _NAME, self._name)

    def keys_of(self, names: list[str]) -> list[Any]:
        keys = {name: key for key, name in self._names.items()}
        return [keys.get(name, name) for name in names] if keys else names

    def _name(self, key: Hashable) -> str:
        """Unicode keeps the first character for a program's own use."""
        return self._names.setdefault(key, f"\ufdd0{len(self._names)}")

    def _checked(self, sentence: Iterable[Any]) -> Iterable[Any]:
        if isinstance(sentence, str):
            raise TypeError(
                f"a sentence must be a list of words, not the string {sentence[:40]!r}; "
                "split it, or pass list(string) to train on its characters"
            )
        self.sentences += 1
        return sentence.tolist() if isinstance(sentence, np.ndarray) else sentence
