"""A tokenised part: its sampled articles, as ids into its own table of strings."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.files.store import Place, store_at

IDS_FILE = "ids.i32"
STRINGS_FILE = "strings.txt"
ARTICLES_FILE = "articles.bin"
PART_FILE = "part.json"

# The value that an article drew decides which smaller samples hold it. Its length counts LINE_END.
ARTICLE = np.dtype([("draw", "<f8"), ("length", "<i8")])

IDS_IN_A_BATCH = 1 << 18


class TokenisedPart:
    def __init__(self, place: Place) -> None:
        self.store = store_at(place)

    def description(self) -> dict[str, Any]:
        return self.store.read_json(PART_FILE)

    def strings(self) -> bytes:
        return self.store.read(STRINGS_FILE)

    def batches(self) -> Iterator[tuple[NDArray[np.void], NDArray[np.int32]]]:
        """Yield whole articles, as their ARTICLE records and their ids, in bounded memory."""
        with (
            self.store.reading(ARTICLES_FILE) as article_file,
            self.store.reading(IDS_FILE) as id_file,
        ):
            while records := article_file.read(IDS_IN_A_BATCH * ARTICLE.itemsize):
                articles = np.frombuffer(records, ARTICLE)
                batch_numbers = np.cumsum(articles["length"]) // IDS_IN_A_BATCH
                for batch in np.split(articles, np.flatnonzero(np.diff(batch_numbers)) + 1):
                    yield batch, np.frombuffer(id_file.read(4 * batch["length"].sum()), np.int32)
