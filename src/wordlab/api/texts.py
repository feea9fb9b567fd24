"""What a caller hands to `train`: paths, strings or sequences of tokens, and what is unclear."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from numbers import Number
from typing import Any

import numpy as np

from wordlab.corpus.empty_cells import is_empty_cell
from wordlab.corpus.formats.articles import whole_articles
from wordlab.corpus.formats.reading import as_chunks
from wordlab.corpus.tokens.token_lists import TOKENS_IN_A_CHUNK, token_lines
from wordlab.errors import WordlabError
from wordlab.files.naming import AnyPath

NAME = "texts"

_FILE_NAME = re.compile(
    r"https?://\S+|.{1,250}\.(txt|[ct]sv|jsonl?|parquet|xml|gz|bz2|xz|zst|zip|md|pdf|docx|html)",
    re.IGNORECASE,
)
_ITEMS_LOOKED_AT = 5
_ROWS_CONVERTED = 1000


@dataclass(frozen=True)
class Articles:
    """Text from the caller's program. Its blocks can be read once."""

    blocks: Iterator[bytes]
    are_tokens: bool
    in_memory: bool  # and not a stream, which may be of any length
    name: str = NAME  # in messages


def interpret(texts: Any) -> Articles | list[AnyPath]:
    """The articles, or else the paths that `texts` names. Only its first few items are read."""
    if isinstance(texts, str | os.PathLike):
        _refuse_prose(texts)
        return [texts]
    items = _iterate(texts)
    head: list[Any] = []
    for item in items:
        head.append(None if is_empty_cell(item) else item)
        if head[-1] is not None:
            break
    else:
        raise WordlabError(f"{NAME}: there is no text (a generator can be read only once)")
    first = head[-1]
    if isinstance(first, os.PathLike):
        return _paths([*head, *items])
    if isinstance(first, str):
        head += islice(items, _ITEMS_LOOKED_AT - 1)
        _refuse_file_names([item for item in head if not is_empty_cell(item)])
        lines = as_chunks(_strings(chain(head, items)))
    else:
        lines = token_lines(_sequences(chain(head, items)), NAME)
    return Articles(
        whole_articles(lines, NAME),
        are_tokens=not isinstance(first, str),
        in_memory=isinstance(texts, list | tuple)
        or hasattr(texts, "dtype")
        or hasattr(texts, "type"),
    )


def _iterate(texts: Any) -> Iterator[Any]:
    if hasattr(texts, "columns"):
        columns = list(getattr(texts, "column_names", texts.columns))
        raise WordlabError(
            f"{NAME}: is a table; pass the column that has the text, as in table['text']. "
            f"Its columns are {', '.join(repr(column) for column in columns[:20])}"
        )
    if isinstance(texts, Mapping):
        raise WordlabError(f"{NAME}: is a dict; pass its .values() if those are the articles")
    if isinstance(texts, set | frozenset):
        raise WordlabError(f"{NAME}: is a set, whose order changes from run to run; sort it")
    if isinstance(texts, np.ndarray) and texts.ndim == 2:  # many rows at a time is quicker
        pieces = np.array_split(texts, texts.size // TOKENS_IN_A_CHUNK + 1)
        return chain.from_iterable(piece.tolist() for piece in pieces)
    if hasattr(texts, "to_pylist"):  # an Arrow column, whose own items are no strings or lists
        starts = range(0, len(texts), _ROWS_CONVERTED)
        return chain.from_iterable(texts[at : at + _ROWS_CONVERTED].to_pylist() for at in starts)
    iterable = isinstance(texts, Iterable) or hasattr(texts, "__getitem__")
    if iterable and getattr(texts, "ndim", None) != 0 and not isinstance(texts, bytes | bytearray):
        return iter(texts)
    raise WordlabError(
        f"{NAME}: is of type {type(texts).__name__}; pass a path, or articles that are strings "
        "or lists of tokens"
    )


def _paths(items: list[Any]) -> list[AnyPath]:
    for number, item in enumerate(items):
        if not isinstance(item, str | os.PathLike):
            raise WordlabError(f"{NAME}[{number}]: {item!r:.60} is no path, though others are")
    return items


def _strings(items: Iterable[Any]) -> Iterator[str]:
    for number, item in enumerate(items):
        if isinstance(item, str):
            yield item
        elif is_empty_cell(item):
            yield ""
        else:
            raise WordlabError(
                f"{NAME}[{number}]: {item!r:.60} is of type {type(item).__name__}, and the "
                "articles before it are strings; make them all strings, or all lists of tokens"
            )


def _sequences(items: Iterable[Any]) -> Iterator[Iterable[Any]]:
    for number, item in enumerate(items):
        if isinstance(item, (list, tuple)):
            yield item
        elif getattr(item, "ndim", 0) and hasattr(item, "tolist"):
            yield item.tolist()
        elif is_empty_cell(item):
            yield ()
        elif fault := _why_no_sequence(item):
            raise WordlabError(f"{NAME}[{number}]: {item!r:.60} {fault}")
        else:
            yield item


def _why_no_sequence(item: Any) -> str | None:
    if isinstance(item, str):
        return "is a string, and the articles before it are lists of tokens; make them all alike"
    if isinstance(item, bytes | bytearray):
        return "is bytes; decode it, or open its file in text mode"
    if isinstance(item, Mapping):
        return "is a record; pass its text, as in (record['text'] for record in records)"
    if isinstance(item, set | frozenset):
        return "is a set, whose order changes from run to run; sort it"
    if isinstance(item, Number):
        return "is a number, not an article; pass sequences of IDs, as in [[1, 2, 3], [2, 4]]"
    if not isinstance(item, Iterable):
        return f"is of type {type(item).__name__}; an article is a string or a list of tokens"
    return None


def _refuse_prose(path: AnyPath) -> None:
    if not isinstance(path, str) or os.path.exists(path):  # noqa: PTH110 (it never raises)
        return
    too_long = len(path) > 255 and not re.fullmatch(r"https?://\S+", path)
    if too_long or "\n" in path or (" " in path and not re.search(r"[/\\*]|\.\w{1,7}$", path)):
        raise WordlabError(
            f"{NAME}: one string is taken as a path, and there is no file {path[:60]!r}; "
            "pass text as a list of articles, such as text.splitlines()"
        )


def _refuse_file_names(head: list[Any]) -> None:
    if all(
        isinstance(item, os.PathLike)
        or (isinstance(item, str) and (_FILE_NAME.fullmatch(item) or os.path.exists(item)))  # noqa: PTH110
        for item in head
    ):
        raise WordlabError(
            f"{NAME}: a string in a list is an article, and {head[0]!r:.80} looks like a file's "
            "name; to read files, pass [Path(name) for name in names], or one folder or glob"
        )
