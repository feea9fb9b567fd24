"""Rewriting a sample's strings as the ids of their words."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import LINE_END
from wordlab.vocabulary.encoded import ARTICLE_END
from wordlab.vocabulary.lexicon import StringWords
from wordlab.vocabulary.strings import SampledStrings

type Ids = NDArray[np.int32]

UNKNOWN = -2
_SEVERAL = -3  # the code _SEVERAL - i stands for all the words of string i


def encode(sample: SampledStrings, split: StringWords, ids: Ids) -> Iterator[Ids]:
    """Yield the sample in order: ids[word] for each word, and UNKNOWN for a string with none."""
    ids_in_strings = ids[split.words]
    # Most strings are one word or none, and then one look-up does.
    codes = np.full(len(split.lengths), UNKNOWN, np.int32)
    single, several = np.flatnonzero(split.lengths == 1), np.flatnonzero(split.lengths > 1)
    codes[single] = ids_in_strings[split.starts[single]]
    codes[several] = _SEVERAL - several
    codes[LINE_END] = ARTICLE_END
    for _, tokens in sample.stream(codes):
        yield _expand(tokens, split, ids_in_strings) if len(several) else tokens


def without_unknown(batches: Iterable[Ids]) -> Iterator[Ids]:
    """An article with no known word leaves no trace, so blank lines change no model."""
    in_article = False
    for batch in batches:
        tokens = batch[batch != UNKNOWN]
        if len(tokens):
            ends = np.flatnonzero(tokens == ARTICLE_END)
            empty = ends[np.diff(ends, prepend=-1 - in_article) == 1]
            in_article = tokens[-1] != ARTICLE_END
            yield np.delete(tokens, empty) if len(empty) else tokens


def _expand(codes: Ids, split: StringWords, ids_in_strings: Ids) -> Ids:
    places = np.flatnonzero(codes <= _SEVERAL)
    strings = _SEVERAL - codes[places]
    # A string's last word takes its place, and the others go in before it.
    starts, others = split.starts[strings], split.lengths[strings] - 1
    codes[places] = ids_in_strings[starts + others]
    within = np.arange(others.sum()) - (others.cumsum() - others).repeat(others)
    return np.insert(codes, places.repeat(others), ids_in_strings[starts.repeat(others) + within])
