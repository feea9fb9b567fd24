"""gensim's KeyedVectors: its lookups, by exact key. `storage` has the rest of it."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordlab.files.naming import AnyPath
from wordlab.models import exams
from wordlab.models.absent import AbsentError
from wordlab.models.storage import ONE_KEY, AnyFloats, Key, Storage
from wordlab.vectors.nearest import cosines_with, unit_rows
from wordlab.vectors.ranking import best_places

Ranking = Any  # a list of (key, score), best first; or every row's score, where `topn` is None

_COSMUL_EPSILON = 1e-6


class KeyedVectors(Storage, kind="KeyedVectors"):
    def get_mean_vector(
        self,
        keys: Sequence[Key | AnyFloats],
        weights: ArrayLike | None = None,
        pre_normalize: bool = True,
        post_normalize: bool = False,
        ignore_missing: bool = True,
    ) -> AnyFloats:
        if not len(keys):
            raise ValueError("cannot compute mean with no input")
        shares = np.ones(len(keys)) if weights is None else np.array(weights, float)
        if len(shares) != len(keys):
            raise ValueError("keys and weights array must have same number of elements")
        known = [isinstance(key, np.ndarray) or key in self for key in keys]
        if not (ignore_missing or all(known)):
            raise KeyError(f"Key '{keys[known.index(False)]}' not present in vocabulary")
        vectors = self._vectors_of([*compress(keys, known)], pre_normalize)
        mean = (shares[known] @ vectors / (abs(shares[known]).sum() or 1)).astype(vectors.dtype)
        return unit_rows(mean[None])[0] if post_normalize else mean

    def most_similar(
        self,
        positive: Any = None,
        negative: Any = None,
        topn: int | None = 10,
        clip_start: int = 0,
        clip_end: int | None = None,
        restrict_vocab: int | None = None,
        indexer: Any = None,
    ) -> Ranking:
        """Each side has keys, vectors, or pairs of one and its weight."""
        if topn is not None and topn < 1:
            return []
        terms = [
            (item, sign) if isinstance(item, (*ONE_KEY, np.ndarray)) else item
            for side, sign in [(positive, 1.0), (negative, -1.0)]
            for item in _listed(side)
        ]
        keys, weights = [key for key, _ in terms], [weight for _, weight in terms]
        mean = self.get_mean_vector(keys, weights, post_normalize=True, ignore_missing=False)
        if indexer is not None and topn is not None:
            return indexer.most_similar(mean, topn)
        first, stop = (0, restrict_vocab) if restrict_vocab else (clip_start, clip_end or None)
        cosines = cosines_with(self.vectors[first:stop], mean, 0 if topn is None else -np.inf)
        return self._ranked(cosines, keys, topn, first)

    def similar_by_key(
        self, key: Key, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Ranking:
        return self.most_similar([key], topn=topn, restrict_vocab=restrict_vocab)

    def similar_by_word(
        self, word: Key, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Ranking:
        return self.similar_by_key(word, topn, restrict_vocab)

    def similar_by_vector(
        self, vector: AnyFloats | Key, topn: int | None = 10, restrict_vocab: int | None = None
    ) -> Ranking:
        return self.similar_by_key(vector, topn, restrict_vocab)

    def most_similar_cosmul(
        self,
        positive: Any = None,
        negative: Any = None,
        topn: int | None = 10,
        restrict_vocab: int | None = None,
    ) -> Ranking:
        """3CosMul (Levy and Goldberg, 2014), on cosines shifted to 0..1."""
        above, below = _listed(positive), _listed(negative)
        vectors = self._vectors_of(above + below, as_units=True)
        if not above:
            raise ValueError("cannot compute similarity with no input")
        shifted = (1 + vectors @ unit_rows(self.vectors[: restrict_vocab or None]).T) / 2
        gains, losses = (side.prod(axis=0) for side in np.split(shifted, [len(above)]))
        return self._ranked(gains / (losses + _COSMUL_EPSILON), above + below, topn)

    def most_similar_to_given(self, key1: Key, keys_list: Sequence[Key]) -> Key:
        return keys_list[int(cosines_with(self[keys_list], self[key1]).argmax())]

    def similarity(self, w1: Key, w2: Key) -> np.floating:
        return _cosine(self[w1], self[w2])

    def n_similarity(self, ws1: Sequence[Key], ws2: Sequence[Key]) -> np.floating:
        if not (len(ws1) and len(ws2)):
            raise ZeroDivisionError("At least one of the passed list is empty.")
        return _cosine(*(self.get_mean_vector(keys, pre_normalize=False) for keys in (ws1, ws2)))

    def relative_cosine_similarity(self, wa: Key, wb: Key, topn: int = 10) -> float:
        nearest = self.similar_by_word(wa, topn)
        return float(self.similarity(wa, wb)) / sum(cosine for _, cosine in nearest)

    @staticmethod
    def cosine_similarities(vector_1: ArrayLike, vectors_all: ArrayLike) -> AnyFloats:
        return cosines_with(np.asarray(vectors_all), np.asarray(vector_1))

    def distance(self, w1: Key, w2: Key) -> np.floating:
        return 1 - self.similarity(w1, w2)

    def distances(
        self, word_or_vector: Key | AnyFloats, other_words: Iterable[Key] = ()
    ) -> AnyFloats:
        vector = self[word_or_vector] if isinstance(word_or_vector, ONE_KEY) else word_or_vector
        others = _listed(other_words)
        return 1 - self.cosine_similarities(vector, self[others] if others else self.vectors)

    def closer_than(self, key1: Key, key2: Key) -> list[Key]:
        distances = self.distances(key1)
        closer = np.flatnonzero(distances < distances[self.get_index(key2)])
        return [self.index_to_key[row] for row in closer[closer != self.get_index(key1)]]

    def words_closer_than(self, word1: Key, word2: Key) -> list[Key]:
        return self.closer_than(word1, word2)

    def rank(self, key1: Key, key2: Key) -> int:
        return len(self.closer_than(key1, key2)) + 1

    def rank_by_centrality(
        self, words: Iterable[Key], use_norm: bool = True
    ) -> list[tuple[np.floating, Key]]:
        if not (known := [word for word in words if word in self]):
            raise ValueError("cannot select a word from an empty list")
        vectors = self._vectors_of(known, use_norm)
        centre = unit_rows(vectors.mean(axis=0, keepdims=True))[0]
        return sorted(zip(vectors @ centre, known, strict=True), reverse=True)

    def doesnt_match(self, words: Iterable[Key]) -> Key:
        return self.rank_by_centrality(words)[-1][1]

    def wmdistance(self, document1: Any, document2: Any, norm: bool = True) -> float:
        raise AbsentError("word mover's distance", "compare two texts with n_similarity")

    def evaluate_word_analogies(
        self,
        analogies: AnyPath,
        restrict_vocab: int = 300000,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
        similarity_function: str = "most_similar",
    ) -> tuple[float, list[dict[str, Any]]]:
        """The share that is right, and each section's `correct` and `incorrect` questions."""
        sitter = exams.Sitter(self, restrict_vocab, case_insensitive, dummy4unknown)
        return sitter.analogies(analogies, similarity_function)

    def evaluate_word_pairs(
        self,
        pairs: AnyPath,
        delimiter: str = "\t",
        encoding: str = "utf8",
        restrict_vocab: int = 300000,
        case_insensitive: bool = True,
        dummy4unknown: bool = False,
    ) -> tuple[Any, Any, float]:
        """SciPy's Pearson and Spearman results, and the percentage of pairs with an unknown key."""
        return exams.Sitter(self, restrict_vocab, case_insensitive, dummy4unknown).pairs(pairs)

    def _vectors_of(self, keys: Sequence[Key | AnyFloats], as_units: bool) -> AnyFloats:
        """An array stands for itself, at its own length."""
        arrays = {place: key for place, key in enumerate(keys) if isinstance(key, np.ndarray)}
        vectors = self[[0 if place in arrays else key for place, key in enumerate(keys)]]
        vectors = unit_rows(vectors) if as_units else vectors
        for place, array in arrays.items():
            vectors[place] = array
        return vectors

    def _ranked(
        self, scores: AnyFloats, asked: list[Any], topn: int | None, first: int = 0
    ) -> Ranking:
        """`scores` begin at the row `first`. The keys that were asked about are not listed."""
        if topn is None:
            return scores
        rows = (self.get_index(key) - first for key in asked if not isinstance(key, np.ndarray))
        scores[[row for row in rows if 0 <= row < len(scores)]] = -np.inf
        best = best_places(scores, max(topn, 0)).tolist()
        return [(self.index_to_key[first + place], float(scores[place])) for place in best]


Word2VecKeyedVectors = KeyedVectors  # its name before gensim 4, which programs still import


def _listed(side: Any) -> list[Any]:
    if isinstance(side, ONE_KEY) or (
        isinstance(side, np.ndarray) and side.dtype.kind == "f" and side.ndim == 1
    ):
        return [side]
    return [] if side is None else list(side)


def _cosine(one: AnyFloats, other: AnyFloats) -> np.floating:
    return np.dot(one, other) / (np.sqrt(one @ one) * np.sqrt(other @ other) or 1)
