"""Articles that a program has split into tokens, as lines that split into the same tokens."""

from array import array
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import Any

import numpy as np

from wordlab.corpus.tokens.escapes import escaped
from wordlab.errors import WordlabError

TOKENS_IN_A_CHUNK = 1 << 15
_SPELLINGS_KEPT = 1 << 18


class _Spellings(dict[Any, str]):
    def __init__(self, name_of: Callable[[Any], str] | None) -> None:
        self._name_of = name_of

    def __missing__(self, token: Any) -> str:
        named = token if isinstance(token, str) or not self._name_of else self._name_of(token)
        self[token] = spelling = _spelling(named)
        return spelling


def token_lines(
    articles: Iterable[Iterable[Any]], name: str, name_of: Callable[[Any], str] | None = None
) -> Iterator[bytes]:
    """Yield whole lines, one an article. Only unusual tokens are visited one by one in Python.

    `name_of` spells the tokens that are no strings. Without it, they must be integers.
    """
    spellings, done = _Spellings(name_of), 0
    for tokens, ends in _chunks(articles):
        yield (
            _plain(tokens, len(ends))
            or (not name_of and _decimal(tokens, ends))
            or _spelled(tokens, ends, spellings, name, done)
        )
        done += len(ends)


def _chunks(articles: Iterable[Iterable[Any]]) -> Iterator[tuple[list[Any], list[int]]]:
    """Articles in one list, and the place of the line end after each."""
    tokens: list[Any] = []
    ends: list[int] = []
    for article in articles:
        tokens.extend(article)  # at once, since a generator may reuse its list
        ends.append(len(tokens))
        tokens.append("\n")
        if len(tokens) >= TOKENS_IN_A_CHUNK:
            yield tokens, ends
            tokens, ends = [], []
    if tokens:
        yield tokens, ends


def _plain(tokens: list[Any], articles: int) -> bytes | None:
    """The text, if every token is a string that needs no escape."""
    try:
        text = " ".join(tokens).encode()
    except TypeError, UnicodeEncodeError:
        return None
    codes = np.frombuffer(text, np.uint8)
    if np.count_nonzero(codes <= ord(" ")) != len(tokens) - 1 + articles:
        return None
    spaces = codes == ord(" ")
    return None if spaces[0] or (spaces[1:] & spaces[:-1]).any() else text


def _decimal(tokens: list[Any], ends: list[int]) -> bytes | None:
    """The text, if every token is an integer from 0 to 2**64 - 1."""
    for end in ends:
        tokens[end] = 0
    try:
        numbers = np.frombuffer(array("Q", tokens), np.uint64)
    except TypeError, OverflowError:
        return None
    width = len(str(numbers.max()))
    rows = np.full((len(numbers), width + 1), ord(" "), np.uint8)
    for column in reversed(range(width)):
        higher = numbers // 10
        digits = (numbers - 10 * higher).astype(np.uint8) + ord("0")
        rows[:, column] = digits if column == width - 1 else digits * (numbers > 0)
        numbers = higher
    rows[ends, width - 1] = ord("\n")
    return rows.tobytes().translate(None, b"\0")


def _spelled(
    tokens: list[Any], ends: list[int], spellings: _Spellings, name: str, earlier_articles: int
) -> bytes:
    if len(spellings) > _SPELLINGS_KEPT:
        spellings.clear()
    try:
        words = list(map(spellings.__getitem__, tokens))
    except TypeError, ValueError:
        for place, token in enumerate(tokens):
            try:
                _spelling(token)
            except ValueError as error:
                article = earlier_articles + bisect(ends, place)
                raise WordlabError(f"{name}[{article}]: the token {token!r:.60} {error}") from None
        raise
    for end in ends:
        words[end] = "\n"
    return " ".join(words).encode()


def _spelling(token: Any) -> str:
    if isinstance(token, Integral):
        return str(int(token))
    if not isinstance(token, str):
        raise ValueError(f"is of type {type(token).__name__}; a token is a string or an integer")
    try:
        token.encode()
    except UnicodeEncodeError:
        raise ValueError("is not valid Unicode") from None
    return escaped(token)
