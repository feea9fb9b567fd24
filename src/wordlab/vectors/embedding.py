"""A vector for each text: the mean of its words' unit vectors."""

from collections.abc import Iterable, Mapping
from itertools import batched
from typing import TYPE_CHECKING, Any, Literal, TypedDict, get_args

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.empty_cells import is_empty_cell
from wordlab.errors import WordlabError
from wordlab.vectors.nearest import unit_rows

if TYPE_CHECKING:
    from wordlab.vectors.words import WordVectors

TokenRule = Literal["words", "english", "letters", "whitespace"]

_TEXTS_AT_ONCE = 1 << 15


class WordRule(TypedDict, total=False):
    """The settings that turn a text into words."""

    tokens: TokenRule
    lemmatize: bool | str
    phrases: bool


def word_settings(vectors: WordVectors) -> dict[str, Any]:
    """How the words of these vectors were made, as far as they know, in terms that fit any text."""
    keys = *WordRule.__annotations__, "stopwords"
    settings = {key: value for key, value in (vectors.settings or {}).items() if key in keys}
    if settings.get("tokens", "words") not in get_args(TokenRule):  # they were lists of tokens
        settings["tokens"] = "whitespace"
    return settings


def embed(vectors: WordVectors, texts: Any, rule: WordRule) -> NDArray[np.float32]:
    for key in rule.keys() - WordRule.__annotations__:
        raise WordlabError(f"embed: has no keyword {key!r}, only tokens, lemmatize and phrases")
    if rule.get("tokens", "words") not in get_args(TokenRule):
        raise WordlabError(f"embed: tokens: must be one of {', '.join(get_args(TokenRule))}")
    if hasattr(texts, "columns") or isinstance(texts, Mapping) or not isinstance(texts, Iterable):
        raise WordlabError(
            f"embed: got a {type(texts).__name__}; pass strings or lists of tokens, "
            "such as one column of a table"
        )
    settings = word_settings(vectors) | rule
    if isinstance(settings.get("stopwords"), str) and settings["stopwords"] != "remove":
        del settings["stopwords"]  # their file may be gone, and they have no vectors anyway
    texts = [texts] if isinstance(texts, str) else getattr(texts, "to_pylist", lambda: texts)()
    batches = batched(map(_text_or_none, texts), _TEXTS_AT_ONCE, strict=False)
    return np.vstack([vectors.matrix[:0], *(_means(vectors, some, settings) for some in batches)])


def _text_or_none(text: Any) -> Any:
    if is_empty_cell(text):
        return None
    if isinstance(text, str | list | tuple):
        return text
    if isinstance(text, bytes | Mapping) or not isinstance(text, Iterable):
        raise WordlabError(f"embed: {text!r:.60} is no text; pass strings or lists of tokens")
    return text.tolist() if isinstance(text, np.ndarray) else text


def _means(
    vectors: WordVectors, texts: tuple[Any, ...], settings: Mapping[str, Any]
) -> NDArray[np.float32]:
    from scipy.sparse import csr_array

    from wordlab.vocabulary.splitting import split_texts

    if len({isinstance(text, str) for text in texts if text is not None}) > 1:
        raise WordlabError("embed: make the texts all strings, or all lists of tokens")
    split = split_texts(texts, settings)
    rows = {word: row for word in split.words if (row := vectors.find(word)) is not None}
    known = split.known(
        vectors.first_rows | vectors.rows | rows if settings.get("phrases") else rows
    )
    used = np.zeros(len(vectors), bool)
    used[known.ids] = True
    units, lengths = unit_rows(vectors.matrix[used]), np.diff(known.starts)
    shares = (1 / np.maximum(lengths, 1)).astype(np.float32).repeat(lengths)
    columns = (used.cumsum(dtype=np.int32) - 1)[known.ids]
    return csr_array((shares, columns, known.starts), (len(texts), len(units))) @ units
