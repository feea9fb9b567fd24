"""`save` and `load`: a zip of one JSON file and NumPy arrays, so that opening it runs no code."""

import json
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import IO, Any, ClassVar, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo
from zlib import error as ZlibError

import numpy as np

from wordlab.errors import WordlabError
from wordlab.files.atomic import atomic
from wordlab.files.naming import AnyPath
from wordlab.files.streams import COMPRESSIONS, open_bytes
from wordlab.models.absent import AbsentError
from wordlab.models.sentences import existing

FORMAT_VERSION = 1
DESCRIPTION_FILE = "wordlab-model.json"

_PICKLE = b"\x80"
_PLAIN = {str, int, float, bool, type(None)}


class Saved:
    """Saves every attribute but those of `_UNSAVED`, which a new object supplies on loading."""

    _KINDS: ClassVar[dict[str, type[Saved]]] = {}
    _UNSAVED: ClassVar[tuple[str, ...]] = ()
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:  # a user's subclass names none, and is saved as its base
            cls._kind, Saved._KINDS[kind] = kind, cls

    def save(self, fname_or_handle: AnyPath | IO[bytes], *_: Any, **options: Any) -> None:
        """Of gensim's options only `ignore` applies: the others arrange its pickles."""
        arrays: list[np.ndarray] = []
        model = _encoded(self, arrays, "the model", tuple(options.get("ignore", ())))
        with ExitStack() as stack:
            target, compression = fname_or_handle, ZIP_STORED
            if isinstance(target, str | PathLike):
                path = Path(target).expanduser()
                compression = ZIP_DEFLATED if path.suffix in COMPRESSIONS else ZIP_STORED
                target = stack.enter_context(atomic(path.resolve()))
            archive = stack.enter_context(ZipFile(target, "w", compression))
            description = {"format_version": FORMAT_VERSION, "model": model}
            archive.writestr(ZipInfo(DESCRIPTION_FILE), json.dumps(description), compression)
            for number, array in enumerate(arrays):
                with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)

    @classmethod
    def load(cls, fname: AnyPath, mmap: str | None = None, *, rethrow: bool = False) -> Self:
        """The arrays are read into memory, whatever `mmap` says."""
        path = existing(fname)
        try:
            with ZipFile(path) as archive:
                description = json.loads(archive.read(DESCRIPTION_FILE))
                if description["format_version"] > FORMAT_VERSION:
                    raise WordlabError(f"{path}: a newer wordlab saved it; upgrade to open it")
                model = _decoded(description["model"], archive)
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError, ZlibError) as error:
            raise _unreadable(path, error) from error
        if model._kind != cls._kind and cls._kind == "Word2Vec":
            raise WordlabError(f"{path}: holds vectors and no model; use KeyedVectors.load")
        if model._kind == cls._kind:
            model.__class__ = cls
        return model

    def _restore(self, attributes: dict[str, Any]) -> None:
        raise NotImplementedError


def _unreadable(path: Path, error: Exception) -> WordlabError:
    with open_bytes(path) as file:
        if file.read(1) == _PICKLE:
            return AbsentError(
                f"reader for gensim's pickles, such as {path}",
                "where gensim is installed, load it and call wv.save_word2vec_format; "
                "then use KeyedVectors.load_word2vec_format, or wordlab.train(texts, start=FILE)",
            )
    return WordlabError(
        f"{path}: is damaged, or is no file that `save` wrote ({error}); "
        "for a vector file, use KeyedVectors.load_word2vec_format"
    )


def _encoded(value: Any, arrays: list[np.ndarray], name: str, ignored: tuple[str, ...]) -> Any:
    """Plain values and lists stand for themselves, and anything else is {its kind: its content}."""

    def each(items: Any) -> list[Any]:
        return [x if type(x) in _PLAIN else _encoded(x, arrays, name, ignored) for x in items]

    match value:
        case np.generic():
            return _encoded(value.item(), arrays, name, ignored)
        case str() | int() | float() | None:
            return value
        case list():
            return each(value)
        case tuple():
            return {"tuple": each(value)}
        case dict():
            return {"dict": [each(value), each(value.values())]}
        case np.ndarray() if value.dtype == object:
            return {"objects": each(value)}
        case np.ndarray():
            arrays.append(value)
            return {"array": len(arrays) - 1}
        case Saved():
            kept = (key for key in vars(value) if key not in value._UNSAVED + ignored)
            return {value._kind: {k: _encoded(vars(value)[k], arrays, k, ignored) for k in kept}}
    raise WordlabError(
        f"not saved, since `{name}` holds a {type(value).__name__}, which would need a pickle; "
        f"keep to strings, numbers, lists, tuples, dicts and arrays, or pass ignore=[{name!r}]"
    )


def _decoded(value: Any, archive: ZipFile) -> Any:
    if isinstance(value, list):
        return [item if type(item) in _PLAIN else _decoded(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    [(kind, content)] = value.items()
    match kind:
        case "tuple":
            return tuple(_decoded(content, archive))
        case "dict":
            return dict(zip(*_decoded(content, archive), strict=True))
        case "objects":
            return np.fromiter(_decoded(content, archive), object)
        case "array":
            with archive.open(f"{content}.npy") as member:
                return np.lib.format.read_array(member, allow_pickle=False)
    model = object.__new__(Saved._KINDS[kind])
    model._restore({key: _decoded(part, archive) for key, part in content.items()})
    return model
