"""Words with their vectors, and looking them up."""

import difflib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from wordlab.errors import WordlabError
from wordlab.files.naming import AnyPath
from wordlab.gensim_extra import require_gensim
from wordlab.machine import usable_cores
from wordlab.vectors import embedding
from wordlab.vectors.embedding import WordRule
from wordlab.vectors.nearest import Nearest, cosines_with, nearest_rows, row_lengths
from wordlab.vectors.ranking import best_places
from wordlab.vectors.spelling import Guesser
from wordlab.vocabulary.folding import fold

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

# No `type` statement, which `isinstance` refuses.
Word = str | int | np.integer  # an integer is an ID, and stands for the word of its digits
# One word, several words, or a vector of floats.
type Query = Word | Iterable[Word] | Iterable[float]

_GENSIM_NAMES = {
    "wv": "these vectors themselves",
    "most_similar": "neighbours or analogy",
    "similar_by_word": "neighbours",
    "similar_by_vector": "neighbours",
    "n_similarity": "similarity",
    "get_vector": "vectors[word]",
    "index_to_key": "words",
    "key_to_index": "rows",
    "vectors": "matrix",
    "get_mean_vector": "embed",
    "get_vecattr": "counts",
    "vector_size": "dimensions",
    "save_word2vec_format": "save",
}


class Neighbour(NamedTuple):
    word: str
    cosine: float


class UnknownWordError(WordlabError, KeyError):
    """Its message is made only when it is shown, since programs catch thousands of these."""

    def __init__(self, word: str, near_spellings: Callable[[], list[str]] = list) -> None:
        super().__init__(word)
        self._near_spellings = near_spellings

    def __str__(self) -> str:
        near = ", ".join(self._near_spellings())
        return f"{self.args[0]!r} is not in the vocabulary" + (near and f"; near spellings: {near}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args  # without the vectors


@dataclass(eq=False)
class WordVectors:
    """A row of `matrix` for each word. The matrix may be edited, and the words may not.

    A lookup takes the very spelling if it is there, and else the first that differs only in case.
    """

    words: list[str]
    matrix: NDArray[np.float32]
    counts: NDArray[np.int64] | None = None  # of each word, in the text that was trained on
    settings: Mapping[str, Any] | None = None  # that it was trained with

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "words":
            if "words" in vars(self):
                raise AttributeError("the words are fixed; make a new WordVectors(words, matrix)")
            value = list(map(str, value))
        elif name == "matrix" or (name == "counts" and value is not None):
            dtype, axes = (np.float32, 2) if name == "matrix" else (np.int64, 1)
            value = np.asarray(value, dtype)
            if value.ndim != axes or len(value) != len(self):
                raise WordlabError(f"{len(self):,} words do not fit {name} of shape {value.shape}")
            vars(self).pop("_guesser", None)  # it holds the earlier matrix
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        first = [repr(word[:30]) for word in self.words[:5]] + ["..."] * (len(self) > 5)
        return f"WordVectors({len(self):,} words, {self.dimensions} dimensions: {', '.join(first)})"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, Word) and self.find(str(word)) is not None

    def __getitem__(self, words: Word | Iterable[Word]) -> NDArray[np.float32]:
        """A word's vector, or a matrix with a row for each of several words."""
        if isinstance(words, Word):
            return self.matrix[self.row(words)].copy()  # or `-=` on it would change ours
        return self.matrix[[self.row(word) for word in _several(words)]]

    if not TYPE_CHECKING:  # or a type checker would allow any name

        def __getattr__(self, name: str) -> Any:
            ours = _GENSIM_NAMES.get(name)
            advice = f"; use {ours}, or wordlab.models for gensim's names" if ours else ""
            raise AttributeError(f"'WordVectors' object has no attribute {name!r}{advice}")

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each word, as it is spelled."""
        return _first_rows(self.words)

    @cached_property
    def folded(self) -> list[str]:
        # Most words need no folding, and are not copied.
        return [word if word.isascii() and word.islower() else fold(word) for word in self.words]

    @cached_property
    def first_rows(self) -> dict[str, int]:
        """The row that stands for each folded word."""
        return self.rows if self.folded == self.words else _first_rows(self.folded)

    @cached_property
    def leaders(self) -> NDArray[np.int64]:
        """For each row, the row that stands for its word."""
        leaders = np.arange(len(self))
        followers = np.delete(leaders, np.fromiter(self.first_rows.values(), np.int64))
        leaders[followers] = [self.first_rows[self.folded[row]] for row in followers.tolist()]
        return leaders

    @property
    def lengths(self) -> NDArray[np.float64]:
        """Measured on each call, since the matrix may have been edited."""
        return _exact_lengths(self.matrix)

    def units(self, rows: slice | list[int] | NDArray[np.integer]) -> NDArray[np.float32]:
        """These rows at length 1. A zero vector stays zero."""
        lengths = _exact_lengths(chosen := self.matrix[rows])
        return (chosen / np.where(lengths, lengths, 1)[:, None]).astype(np.float32)

    def find(self, word: str) -> int | None:
        row = self._find_exactly(word)
        return self.first_rows.get(fold(word)) if row is None else row

    def row(self, word: Word) -> int:
        row = self.find(_text(word))
        if row is None:
            raise UnknownWordError(str(word), partial(self.near_spellings, str(word)))
        return row

    def similarity(self, a: Query, b: Query) -> float:
        """The cosine of two words, lists of words or vectors."""
        return float(np.clip(self._direction(a)[0] @ self._direction(b)[0], -1, 1))

    def neighbours(self, word: Query, count: int = 5) -> list[Neighbour]:
        """The words nearest by cosine to a word, to the mean of several, or to a vector."""
        return self._nearest(*self._direction(word), count)

    def all_neighbours(
        self, count: int = 5, *, rows: Any = None, threads: int | None = None
    ) -> Nearest:
        """The rows and cosines of the nearest words of every word, or of those in `rows`."""
        try:
            asked = np.arange(len(self))[slice(None) if rows is None else rows].reshape(-1)
        except IndexError as error:
            raise WordlabError(f"rows: give rows' numbers, or a flag for each ({error})") from None
        return nearest_rows(self.matrix, asked, _checked_count(count), threads or usable_cores())

    def analogy(self, a: Word, b: Word, c: Word, count: int = 5) -> list[Neighbour]:
        """Complete "a is to b as c is to ?" with the words nearest to b - a + c."""
        unit_a, unit_b, unit_c = self.units([self.row(word) for word in (a, b, c)])
        return self._nearest(_unit(unit_b - unit_a + unit_c), [a, b, c], count)

    def embed(self, texts: str | Iterable[Any], **rule: Unpack[WordRule]) -> NDArray[np.float32]:
        """A row for each text: the mean of its known words' unit vectors, or zeros if it has none.

        Texts are split as in training. A vector file does not tell how, so `rule` can.
        """
        return embedding.embed(self, texts, rule)

    def guess(self, words: Word | Iterable[Word]) -> NDArray[np.float32]:
        """As `vectors[words]`, but an unknown word gets a vector from those spelled like it."""
        asked = [words] if isinstance(words, Word) else _several(words)
        matrix = self.guess_all(asked)
        for word, vector in zip(asked, matrix, strict=True):
            if not vector.any() and word not in self:
                raise WordlabError(f"{word!r} cannot be guessed: no known word is spelled like it")
        return matrix[0] if isinstance(words, Word) else matrix

    def guess_all(self, words: Word | Iterable[Word]) -> NDArray[np.float32]:
        """As `guess`, with a row of zeros for a word that cannot be guessed."""
        words = [words] if isinstance(words, Word) else _several(words)
        known = np.array([word in self for word in words], bool)
        matrix = np.empty((len(words), self.dimensions), np.float32)
        matrix[known] = self[compress(words, known)]
        if unknown := [fold(_text(word)) for word in compress(words, ~known)]:
            matrix[~known] = self._guesser.guess(unknown) * self._usual_length
        return matrix

    def save(self, path: AnyPath) -> None:
        """Write word2vec's format: binary for .bin, else text. Add .gz or the like to compress."""
        from wordlab.vectors.writing import write_word2vec

        write_word2vec(Path(path).expanduser(), self.words, self.matrix)

    def to_gensim(self) -> KeyedVectors:
        """A copy, as gensim's KeyedVectors."""
        require_gensim("to_gensim()")
        from gensim.models import KeyedVectors

        theirs = KeyedVectors(self.dimensions)
        theirs.index_to_key, theirs.key_to_index = list(self.words), dict(self.rows)
        theirs.vectors, theirs.next_index = self.matrix.copy(), len(self)
        if self.counts is not None:
            theirs.expandos["count"] = self.counts.copy()
        return theirs

    def near_spellings(self, word: str, count: int = 5) -> list[str]:
        word = fold(word)
        # difflib is slow, so it sees only words of about this length and with about its letters.
        letters = set(word)
        likely = [
            known
            for known in self.first_rows
            if abs(len(known) - len(word)) <= 2 and len(letters.symmetric_difference(known)) <= 3
        ]
        matches = difflib.get_close_matches(word, likely, count, cutoff=0.65)
        return [self.words[self.first_rows[match]] for match in matches]

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self.folded, self.matrix)

    @property
    def _usual_length(self) -> float:
        """A guess gets this length, so that it weighs like a known word in a sum."""
        lengths = row_lengths(self.matrix)
        return float(np.median(lengths[lengths > 0])) if lengths.any() else 0.0

    def _find_exactly(self, word: str) -> int | None:
        row = self.rows.get(word)
        return self.rows.get(unicodedata.normalize("NFC", word)) if row is None else row

    def _direction(self, query: Query) -> tuple[NDArray[np.float32], list[Word]]:
        """The unit vector that a query stands for, and the words that it names."""
        if getattr(query, "shape", None) == (1, self.dimensions):  # as of `vectors[[word]]`
            query = np.ravel(np.asarray(query))
        items: list[Any] = [query] if isinstance(query, Word) else _several(query)
        if not items:
            raise WordlabError("the list is empty: give a word, several words or a vector")
        if not any(isinstance(item, float | np.floating) for item in items):
            return _unit(self.units([self.row(word) for word in items]).sum(axis=0)), items
        numeric = all(isinstance(item, int | float | np.number) for item in items)
        if not numeric or len(items) != self.dimensions or not np.isfinite(items).all():
            raise WordlabError(f"a vector must be {self.dimensions} finite numbers, as these are")
        return _unit(np.array(items)), []

    def _nearest(self, unit: NDArray[np.float32], asked: list[Word], count: int) -> list[Neighbour]:
        cosines = cosines_with(self.matrix, unit, of_zeros=-np.inf)
        for word in asked:
            row = self._find_exactly(str(word))
            # A spelling that is not there could mean any of the others.
            cosines[self.leaders == self.row(word) if row is None else row] = -np.inf
        best = best_places(cosines, _checked_count(count))
        return [Neighbour(self.words[row], float(cosines[row])) for row in best]


def _checked_count(count: int) -> int:
    if count < 0:
        raise WordlabError(f"count: {count} is below 0")
    return count


def _exact_lengths(matrix: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64))


def _first_rows(words: list[str]) -> dict[str, int]:
    rows = dict(zip(words, range(len(words)), strict=True))
    if len(rows) < len(words):
        rows.update(zip(reversed(words), reversed(range(len(words))), strict=True))
    return rows


def _text(word: object) -> str:
    if not isinstance(word, Word):
        raise WordlabError(f"{word!r} is not a word: give a string or a whole number")
    return str(word)


def _several(items: Any) -> list[Any]:
    return list(items) if np.iterable(items) and not isinstance(items, bytes) else [_text(items)]


def _unit(vector: NDArray[np.floating]) -> NDArray[np.float32]:
    vector = vector.astype(np.float64)
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
