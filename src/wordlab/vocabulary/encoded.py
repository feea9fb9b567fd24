"""A sample encoded with its vocabulary: all that a trainer reads."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.escapes import unescaped_lines
from wordlab.files.store import Contents, Folder, Place, Store, dropping_pages, store_at
from wordlab.vocabulary.stages import COUNTS_FILE, STATISTICS_FILE, TOKENS_FILE, WORDS_FILE

ARTICLE_END = -1


@dataclass(frozen=True)
class EncodedSample:
    place: Place

    @cached_property
    def store(self) -> Store:
        return store_at(self.place)

    @property
    def name(self) -> str:
        return self.store.name

    @property
    def folder(self) -> Path:
        assert isinstance(self.store, Folder), "a sample in memory has no folder"
        return self.store.path

    @cached_property
    def tokens(self) -> NDArray[np.int32]:
        """Word ids, read-only. Unknown words are gone; ARTICLE_END follows each article."""
        return np.frombuffer(self._token_bytes, np.int32)

    @cached_property
    def words(self) -> list[str]:
        """The vocabulary, most frequent word first. A word's id is its place here."""
        return unescaped_lines(self.store.read(WORDS_FILE).decode())

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        with self.store.reading(COUNTS_FILE) as file:
            return np.load(file)

    @cached_property
    def statistics(self) -> dict[str, Any]:
        return self.store.read_json(STATISTICS_FILE)

    def passing_through(self) -> AbstractContextManager[None]:
        """For a pass over the tokens, which should not leave them all in memory."""
        return dropping_pages(self._token_bytes)

    @cached_property
    def _token_bytes(self) -> Contents:
        return self.store.contents(TOKENS_FILE)
