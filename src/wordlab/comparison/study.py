"""One collection under one model: its verdicts, and each word's counts, neighbours and passages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import batched
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.collection import Collection
from wordlab.comparison.contexts import Contexts, Places
from wordlab.comparison.excerpts import Excerpts
from wordlab.comparison.record import Group, GroupComparison, Passage, WordResult
from wordlab.comparison.usage import FEWEST_DOCUMENTS
from wordlab.comparison.verdicts import Groups, Verdicts
from wordlab.kernels.blas import one_blas_thread
from wordlab.vectors.nearest import unit_rows
from wordlab.vectors.ranking import best_places
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.splitting import split_texts

NEIGHBOURS = 5
MOST_CANDIDATES = 10_000  # neighbours come from the commonest words
_DOCUMENTS_OF_A_CANDIDATE = 200
_WORDS_AT_ONCE = 250
_OCCURRENCES_WEIGHED = 20_000
_FEW_DOCUMENTS = 10


class Study:
    def __init__(
        self,
        collection: Collection,
        vectors: WordVectors,
        settings: Mapping[str, Any],
        named: Sequence[str],
        threads: int,
    ) -> None:
        self.collection = collection
        self._in_model = len(vectors)
        spellings = dict(zip(named, split_texts(named, settings).lists(), strict=True))
        parts = {"_".join(words) or word: len(words) for word, words in spellings.items()}
        self.named = list(parts)
        self._no_words = {word for word in parts if parts[word] != 1} - vectors.rows.keys()
        # A named word that the model lacks gets a row of zeros, so that it is still counted.
        more = [word for word in self.named if word not in vectors.rows]
        zeros = np.zeros((len(more), vectors.dimensions), np.float32)
        self.vectors = WordVectors(vectors.words + more, np.vstack([vectors.matrix, zeros]))
        texts = [article.text for article in collection.articles]
        text = split_texts(texts, settings, threads).known(self.vectors.rows)
        with one_blas_thread():
            self.contexts = Contexts(self.vectors, text.ids, text.starts, collection.documents)
            self._groups = Groups(self.contexts, collection.groups, collection.compared)
        self._excerpts = lru_cache(200)(lambda n: Excerpts(collection.articles[n], settings))

    def verdicts(self) -> Verdicts:
        return self._groups.verdicts()

    def comparison(self, by: str | None, verdicts: Verdicts, listed: Places) -> GroupComparison:
        """With the words at these places of `verdicts`, and all the named ones."""
        named = [self.vectors.rows[word] for word in self.named]
        places = np.union1d(listed, np.flatnonzero(np.isin(verdicts.words, named))).astype(int)
        rows = verdicts.words[places].tolist()
        rows += [row for row in named if row not in rows]
        with one_blas_thread():
            words = [*map(self._described, rows, self._neighbours(rows))]
        for number, place in enumerate(places):
            change, p, changed = (column[place].item() for column in verdicts[1:])
            words[number] = replace(words[number], change=change, p=p, changed=changed)
        words[len(places) :] = map(self._without_verdict, words[len(places) :])

        collection, notes = self.collection, list(self.collection.notes)
        if np.sort(collection.sizes)[-2] < _FEW_DOCUMENTS:
            notes.append("With so few documents, even a large change may go unmarked.")
        return GroupComparison(
            collection.name,
            by,
            collection.unit,
            collection.ordered,
            len(verdicts.words),
            int(verdicts.changed.sum()),
            self.groups(),
            notes,
            self.named,
            words,
        )

    def groups(self) -> list[Group]:
        names, sizes = self.collection.names, self.collection.sizes
        tokens = np.bincount(self.collection.groups, self.contexts.lengths, len(names))
        return [
            Group(name, int(sizes[n]), int(tokens[n]), self.collection.why_left_out(n))
            for n, name in enumerate(names)
        ]

    def counts(self, word: str) -> dict[str, int]:
        counts = self._tally(self.vectors.rows[word])[0].tolist()
        return dict(zip(self.collection.names, counts, strict=False))

    def why_absent(self, word: str) -> str:
        if word in self._no_words:
            return (
                "is not one word of the model: it is a stop word, or the token rule drops or "
                "splits it (phrases=true joins common phrases)"
            )
        near = ", ".join(other for other in self.vectors.near_spellings(word) if other != word)
        return "is not in the text of any group" + (near and f"; near spellings: {near}")

    def passages(self, word: str, count: int) -> dict[str, list[Passage]]:
        """For each group, the uses most like its own and least like the others' come first."""
        row, collection = self.vectors.rows[word], self.collection
        articles = self.contexts.occurrences(row)
        groups = collection.groups[collection.documents[articles]]
        weighed = {
            group: _spread(np.flatnonzero(groups == group), _OCCURRENCES_WEIGHED)
            for group in np.unique(groups[groups < len(collection.names)]).tolist()
        }
        # A context counts by its weight, so that a lone neighbour does not make a passage typical.
        sums = {}
        for group, places in weighed.items():
            means, weights = self.contexts.around(row, places)
            sums[group] = means * np.sqrt(weights)[:, None]
        typical = unit_rows(np.array([own.mean(axis=0) for own in sums.values()], ndmin=2))
        found = {}
        for (group, places), own in zip(weighed.items(), typical, strict=False):
            scores = np.einsum("ij,j->i", sums[group], own - typical.mean(axis=0) / 2)
            best = places[np.argsort(-scores, kind="stable")]
            found[collection.names[group]] = self._quoted(word, articles, best, count)
        return found

    def _quoted(self, word: str, articles: Places, best: Places, count: int) -> list[Passage]:
        """Each document speaks once before any speaks twice."""
        firsts = np.unique(self.collection.documents[articles[best]], return_index=True)[1]
        passages: dict[str, Passage] = {}
        for place in (*best[np.sort(firsts)], *np.delete(best, firsts))[: 20 * count]:
            article = articles[place]
            earlier = int(place - articles.searchsorted(article))
            if passage := self._excerpts(int(article)).passage(word, earlier):
                passages.setdefault("".join(filter(str.isalnum, passage.text.lower())), passage)
            if len(passages) == count:
                break
        return list(passages.values())

    def _tally(self, row: int) -> tuple[Places, Places]:
        """The word's occurrences in each group, and the documents that they are in."""
        holders, counts = self.contexts.holders(row)
        groups, size = self.collection.groups[holders], len(self.collection.compared)
        return np.bincount(groups, counts, size).astype(int), np.bincount(groups, minlength=size)

    def _described(self, row: int, neighbours: dict[str, list[str]]) -> WordResult:
        word, names = self.vectors.words[row], self.collection.names
        compared = np.flatnonzero(self.collection.compared).tolist()
        counts, documents = ({names[n]: int(own[n]) for n in compared} for own in self._tally(row))
        course = {}
        if self.collection.ordered and word in self.named and (own := self._groups.own_usage(row)):
            course = dict(zip([names[group] for group in own.groups], own.course(), strict=True))
        return WordResult(
            word, counts=counts, documents=documents, neighbours=neighbours, course=course
        )

    def _without_verdict(self, result: WordResult) -> WordResult:
        if not any(self.counts(result.word).values()):
            return replace(result, reason=f"it {self.why_absent(result.word)}")
        holders = ", ".join(f"{n:,} of {name}" for name, n in result.documents.items())
        return replace(
            result,
            reason=f"it is too rare. It must be in {FEWEST_DOCUMENTS} documents of two groups, "
            f"and is in {holders}",
        )

    def _neighbours(self, rows: list[int]) -> list[dict[str, list[str]]]:
        """In each group, its words that keep the company most like this word's there."""
        candidates, in_group = self._candidates
        found: list[dict[str, list[str]]] = [{} for _ in rows]
        for some in batched(range(len(rows)), _WORDS_AT_ONCE, strict=False):
            usages = {n: self._groups.usage(rows[n]) for n in some}
            for group in np.flatnonzero(self.collection.compared).tolist():
                if not (asked := [n for n, own in usages.items() if group in own.groups]):
                    continue
                means = [usages[n].means[usages[n].groups.searchsorted(group)] for n in asked]
                words = np.flatnonzero(in_group[:, group])
                cosines = np.array(means) @ candidates[words].T
                for n, own in zip(asked, cosines, strict=True):
                    best = words[best_places(own, NEIGHBOURS + 1)].tolist()
                    near = [self.vectors.words[row] for row in best if row != rows[n]]
                    found[n][self.collection.names[group]] = near[:NEIGHBOURS]
        return found

    @cached_property
    def _candidates(self) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        """Each common word's mean context in all the text, and the groups that use it."""
        rows = range(min(self._in_model, MOST_CANDIDATES))
        means = []
        for row in rows:
            holders = np.arange(self.contexts.document_counts[row])
            contexts, weights = self.contexts.uses(row, _spread(holders, _DOCUMENTS_OF_A_CANDIDATE))
            means.append(weights @ contexts)
        used = np.array([self._tally(row)[0] for row in rows]) >= FEWEST_DOCUMENTS
        return unit_rows(np.array(means)), used


def _spread(places: Places, most: int) -> Places:
    return places[:: len(places) // most + 1]
