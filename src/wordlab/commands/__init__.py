"""The subcommands. Each imports what it needs only when it runs, so that all start quickly."""

import argparse
import os
import re
from collections.abc import Callable

from wordlab.errors import WordlabError

# Makes a subcommand from its name, a line of help, and the function that carries it out.
type AddCommand = Callable[
    [str, str, Callable[[argparse.Namespace], None]], argparse.ArgumentParser
]

VECTORS_HELP = "a word2vec, GloVe or fastText vector file, plain or compressed"


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def corpora_and_settings(words: list[str], example: str) -> tuple[list[str], dict[str, str]]:
    """Tell SETTING=VALUE from paths. `example` is a right use of the command, for the error."""
    corpora: list[str] = []
    settings: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or not re.fullmatch(r"\w+", key) or os.path.lexists(word.split("/")[0]):
            corpora.append(word)
        elif settings.setdefault(key, value) != value:
            raise WordlabError(f"{key} is set twice; this makes one model, and run makes a grid")
    if not corpora:
        raise WordlabError(f"name a corpus, as in: wordlab {example}")
    return corpora, settings
