"""A vector for each text: the mean of its words' unit vectors."""

from typing import Literal, TypedDict


class WordRule(TypedDict, total=False):
    """The settings that turn a text into words."""

    tokens: Literal["words", "english", "letters", "whitespace"]
    lemmatize: bool | str
    phrases: bool
