"""What the page can say of a word that its reader types. templates/page.js shows it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.encoded import EncodedSample

COMMONEST = 5_000
_NEAREST = 5


class Company(NamedTuple):
    where: str  # a model, or a group of documents
    times: int
    nearest: list[str]


class Entry(NamedTuple):
    verdict: str
    companies: list[Company]


class WordLookup:
    def __init__(self, sample: EncodedSample, named: list[str]) -> None:
        self._wanted = list(dict.fromkeys([*sample.words[:COMMONEST], *named]))
        self.entries: dict[str, Entry] = {}

    def add_model(self, label: str, vectors: WordVectors, counts: NDArray[np.int64]) -> None:
        rows = np.unique(np.array([vectors.row(w) for w in self._wanted if w in vectors], int))
        found, _ = vectors.all_neighbours(_NEAREST, rows=rows, threads=1)
        for row, near_rows in zip(rows.tolist(), found.tolist(), strict=True):
            nearest = [vectors.words[near] for near in near_rows if near >= 0]
            entry = self.entries.setdefault(vectors.words[row], Entry("", []))
            entry.companies.append(Company(label, int(counts[row]), nearest))

    def add_comparison(self, entries: Mapping[str, Entry], name: str) -> None:
        """`name` tells its verdicts from those of other comparisons, if there are any."""
        for word, entry in entries.items():
            earlier, companies = self.entries.get(word, Entry("", []))
            verdict = f"{name}, {entry.verdict}" if name else entry.verdict
            self.entries[word] = Entry(
                "; ".join(filter(None, [earlier, verdict])), companies + entry.companies
            )
