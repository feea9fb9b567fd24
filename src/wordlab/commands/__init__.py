"""The subcommands. Each imports what it needs only when it runs, so that all start quickly."""

import argparse
from collections.abc import Callable

# Makes a subcommand from its name, a line of help, and the function that carries it out.
type AddCommand = Callable[
    [str, str, Callable[[argparse.Namespace], None]], argparse.ArgumentParser
]

VECTORS_HELP = "a word2vec, GloVe or fastText vector file, plain or compressed"


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
