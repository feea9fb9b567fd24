"""The part of KeyedVectors that holds keys, vectors and attributes, and reads and writes them."""

from codecs import lookup
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from wordlab.files.atomic import atomic
from wordlab.files.naming import AnyPath
from wordlab.models.absent import AbsentError
from wordlab.models.saving import Saved
from wordlab.models.sentences import LineSentence, existing
from wordlab.vectors.loading import read_vectors
from wordlab.vectors.nearest import row_lengths, unit_rows
from wordlab.vectors.writing import write_word2vec

Key = Any  # hashable. An integer that is no key stands for that row.
AnyFloats = NDArray[np.floating]
ONE_KEY = str, int, np.integer


class Storage(Saved):
    _UNSAVED = "key_to_index", "norms"

    def __init__(
        self,
        vector_size: int,
        count: int = 0,
        dtype: DTypeLike = np.float32,
        mapfile_path: str | None = None,
    ) -> None:
        """`count` rows stand ready for `add_vector`."""
        self.vector_size, self.next_index = vector_size, 0
        self.index_to_key: list[Key] = [None] * count
        self.key_to_index: dict[Key, int] = {}
        self.vectors: AnyFloats = np.zeros((count, vector_size), dtype)
        self.expandos: dict[str, NDArray[Any]] = {}
        self.vectors_lockf = np.ones(1, np.float32)
        self.norms: AnyFloats | None = None  # only for the caller: every lookup measures afresh

    def __str__(self) -> str:
        return f"{type(self).__name__}<vector_size={self.vector_size}, {len(self)} keys>"

    def __len__(self) -> int:
        return len(self.index_to_key)

    def __contains__(self, key: Key) -> bool:
        return self.get_index(key, -1) >= 0

    has_index_for = __contains__

    def __getitem__(self, key_or_keys: Key | Iterable[Key]) -> AnyFloats:
        if isinstance(key_or_keys, ONE_KEY):
            return self.get_vector(key_or_keys)
        return self.vectors[[self.get_index(key) for key in key_or_keys]]

    def __setitem__(self, keys: Key | list[Key], weights: ArrayLike) -> None:
        self.add_vectors(keys if isinstance(keys, list) else [keys], weights, replace=True)

    def get_index(self, key: Key, default: int | None = None) -> int:
        if (row := self.key_to_index.get(key)) is not None:
            return row
        if isinstance(key, int | np.integer) and 0 <= key < len(self):
            return int(key)
        if default is None:
            raise KeyError(f"Key '{key}' not present")
        return default

    def get_vector(self, key: Key, norm: bool = False) -> AnyFloats:
        """A read-only view. To change a vector, assign to `self[key]` or to `self.vectors`."""
        vector = self.vectors[self.get_index(key)]
        vector = unit_rows(vector[None])[0] if norm else vector
        vector.flags.writeable = False
        return vector

    word_vec = get_vector

    def get_normed_vectors(self) -> AnyFloats:
        return unit_rows(self.vectors)

    def fill_norms(self, force: bool = False) -> None:
        self.norms = row_lengths(self.vectors)

    def unit_normalize_all(self) -> None:
        self.vectors[:] = self.get_normed_vectors()
        self.fill_norms()

    def init_sims(self, replace: bool = False) -> None:
        self.unit_normalize_all() if replace else self.fill_norms()

    def add_vector(self, key: Key, vector: ArrayLike) -> int:
        """Take a row that stands ready, if there is one. Return the key's row."""
        row = self.next_index
        if key not in self.key_to_index and row < len(self) and self.index_to_key[row] is None:
            self.vectors[row], self.index_to_key[row], self.key_to_index[key] = vector, key, row
            self.next_index += 1
        else:
            self.add_vectors([key], vector)
        return self.key_to_index[key]

    def add_vectors(
        self,
        keys: Key | Iterable[Key],
        weights: ArrayLike,
        extras: Mapping[str, ArrayLike] | None = None,
        replace: bool = False,
    ) -> None:
        """`extras` has, for each attribute, a value for each key."""
        keys = [keys] if isinstance(keys, ONE_KEY) else list(keys)
        vectors = np.atleast_2d(np.asarray(weights, self.vectors.dtype))
        if keys and vectors.shape != (len(keys), self.vector_size):
            raise ValueError(
                f"{len(keys)} keys of size {self.vector_size} do not fit shape {vectors.shape}"
            )
        places = {key: at for at, key in enumerate(keys) if replace or key not in self.key_to_index}
        self._append_keys([key for key in places if key not in self.key_to_index])
        if places:
            rows, taken = [self.key_to_index[key] for key in places], list(places.values())
            self.vectors[rows], self.norms = vectors[taken], None
            for attr, values in (extras or {}).items():
                self.allocate_vecattrs([attr], [np.asarray(values).dtype])
                self.expandos[attr][rows] = np.asarray(values)[taken]

    def get_vecattr(self, key: Key, attr: str) -> Any:
        row = self.get_index(key)
        return self.expandos[attr][row]

    def set_vecattr(self, key: Key, attr: str, val: Any) -> None:
        self.allocate_vecattrs([attr], [type(val)])
        self.expandos[attr][self.get_index(key)] = val

    def allocate_vecattrs(
        self, attrs: Iterable[str] | None = None, types: Iterable[DTypeLike] | None = None
    ) -> None:
        """Give each attribute an array with a place for each key, of a type that holds `types`."""
        for attr, kind in zip(attrs or (), types or (), strict=True):
            dtype = np.dtype(kind if np.dtype(kind).kind in "biufc" else object)
            held = self.expandos.get(attr, np.zeros(0, dtype))
            self.expandos[attr] = held.astype(np.result_type(held, dtype), copy=False)
        for attr, held in self.expandos.items():
            self.expandos[attr] = lengthened(held, len(self))

    def sort_by_descending_frequency(self) -> None:
        order = self._order_by("count")
        self.vectors, self.norms = self.vectors[order], None
        self.expandos = {attr: values[order] for attr, values in self.expandos.items()}
        self._set_keys([self.index_to_key[row] for row in order.tolist()])

    def vectors_for_all(
        self, keys: Iterable[Key], allow_inference: bool = True, copy_vecattrs: bool = False
    ) -> Self:
        """New KeyedVectors, of those keys that are known."""
        known = [key for key in dict.fromkeys(keys) if key in self]
        rows = [self.get_index(key) for key in known]
        extras = {"count": np.arange(len(rows), 0, -1)}  # as of a file: they only keep the order
        extras |= {attr: values[rows] for attr, values in self.expandos.items() if copy_vecattrs}
        chosen = type(self)(self.vector_size, dtype=self.vectors.dtype)
        chosen.add_vectors(known, self.vectors[rows], extras)
        return chosen

    def save_word2vec_format(
        self,
        fname: AnyPath,
        fvocab: AnyPath | None = None,
        binary: bool = False,
        total_vec: int | None = None,
        write_header: bool = True,
        prefix: str = "",
        append: bool = False,
        sort_attr: str = "count",
    ) -> None:
        if append or total_vec not in (None, len(self)):
            raise AbsentError("`append` or `total_vec`", "join the vectors with add_vectors first")
        if fvocab is not None and sort_attr not in self.expandos:
            raise ValueError(f"fvocab needs the attribute {sort_attr!r}, and these keys have none")
        order = self._order_by(sort_attr)
        words = [f"{prefix}{self.index_to_key[row]}" for row in order.tolist()]
        in_order = (np.diff(order) > 0).all()
        matrix = self.vectors if in_order else self.vectors[order]
        write_word2vec(Path(fname).expanduser(), words, matrix, bool(binary), write_header)
        if fvocab is not None:
            lines = map("{} {}\n".format, words, self.expandos[sort_attr][order])
            with atomic(Path(fvocab).expanduser()) as partial:
                partial.write_text("".join(lines), "utf-8")

    @classmethod
    def load_word2vec_format(
        cls,
        fname: AnyPath,
        fvocab: AnyPath | None = None,
        binary: bool = False,
        encoding: str = "utf8",
        unicode_errors: str = "strict",
        limit: int | None = None,
        datatype: DTypeLike = np.float32,
        no_header: bool = False,
    ) -> Self:
        """The content tells the format. Without `fvocab`, the counts only keep the order."""
        if lookup(encoding).name not in ("utf-8", "utf-8-sig", "ascii"):
            raise AbsentError(f"reader for vectors in {encoding}", "convert the file to UTF-8")
        read = read_vectors(existing(fname), limit or None, keep_unk=True)
        keyed = cls(read.dimensions)
        keyed.vectors = read.matrix.astype(datatype, copy=False)
        dropped = "\N{REPLACEMENT CHARACTER}" if unicode_errors == "ignore" else ""
        keyed._set_keys([word.replace(dropped, "") for word in read] if dropped else read.words)
        keyed.expandos["count"] = np.arange(len(keyed), 0, -1)
        if fvocab is not None:
            counts = {" ".join(word): int(count) for *word, count in LineSentence(fvocab)}
            keyed.expandos["count"][:] = [counts.get(word, 0) for word in keyed.index_to_key]
        return keyed

    def intersect_word2vec_format(
        self,
        fname: AnyPath,
        lockf: float = 0.0,
        binary: bool = False,
        encoding: str = "utf8",
        unicode_errors: str = "strict",
    ) -> None:
        """Give the known keys their vectors from a file. At `lockf` 0, training leaves them so."""
        read = self.load_word2vec_format(fname, None, binary, encoding, unicode_errors)
        shared = [key for key in read.index_to_key if key in self.key_to_index]
        self.add_vectors(shared, read[shared], replace=True)
        self.vectors_lockf = self._locks()
        self.vectors_lockf[[self.key_to_index[key] for key in shared]] = lockf

    def _locks(self) -> NDArray[np.float32]:
        """`vectors_lockf` for every row: one number stands for all, and a new key is free."""
        locks = np.asarray(self.vectors_lockf, np.float32)
        if len(locks) == 1:
            return locks.repeat(len(self))
        return np.append(locks, np.ones(len(self) - len(locks), np.float32))

    def _append_keys(self, keys: list[Key]) -> None:
        self.key_to_index.update(zip(keys, range(len(self), len(self) + len(keys)), strict=True))
        self.index_to_key += keys
        self.vectors = lengthened(self.vectors, len(self))
        self.allocate_vecattrs()

    def _set_keys(self, keys: list[Key]) -> None:
        self.index_to_key = keys
        self.key_to_index = {key: row for row, key in enumerate(keys) if key is not None}

    def _order_by(self, attr: str) -> NDArray[np.int64]:
        if attr not in self.expandos:
            return np.arange(len(self))
        return np.argsort(-self.expandos[attr].astype(float), kind="stable")

    def _restore(self, attributes: dict[str, Any]) -> None:
        Storage.__init__(self, 0)
        vars(self).update(attributes)
        self._set_keys(self.index_to_key)


def lengthened(array: NDArray[Any], rows: int) -> NDArray[Any]:
    """The array, or a copy with zeros added up to this many rows."""
    if len(array) >= rows:
        return array
    longer = np.zeros((rows, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
