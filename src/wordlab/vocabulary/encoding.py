"""Rewriting a sample's strings as the ids of their words."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from wordlab.corpus.tokens.interning import LINE_END
from wordlab.corpus.tokens.strings import Ids
from wordlab.vocabulary.encoded import ARTICLE_END
from wordlab.vocabulary.lexicon import StringWords
from wordlab.vocabulary.strings import SampledStrings

UNKNOWN = -2
_SEVERAL = -3  # the code _SEVERAL - i stands for all the words of string i


class Encoder:
    """Gives ids[word] for each word of a string, and UNKNOWN for a string with none."""

    def __init__(self, split: StringWords, ids: Ids) -> None:
        self._split, self._ids_in_strings = split, ids[split.words]
        # Most strings are one word or none, and then one look-up does.
        self.codes = np.full(len(split.lengths), UNKNOWN, np.int32)
        single, several = np.flatnonzero(split.lengths == 1), np.flatnonzero(split.lengths > 1)
        self.codes[single] = self._ids_in_strings[split.starts[single]]
        self.codes[several] = _SEVERAL - several
        self.codes[LINE_END] = ARTICLE_END

    def encode[Result](
        self, sample: SampledStrings, then: Callable[[Ids], Result]
    ) -> Iterator[Result]:
        """Yield what `then` makes of each batch of whole articles. It runs on several threads."""
        return sample.each(self.codes, lambda _, codes: then(self.expand(codes)))

    def expand(self, codes: Ids) -> Ids:
        """From the code of each string of a text to the ids of its words."""
        places = np.flatnonzero(codes <= _SEVERAL)
        if not len(places):
            return codes
        strings, ids = _SEVERAL - codes[places], self._ids_in_strings
        # A string's last word takes its place, and the others go in before it.
        starts, others = self._split.starts[strings], self._split.lengths[strings] - 1
        codes[places] = ids[starts + others]
        within = np.arange(others.sum()) - (others.cumsum() - others).repeat(others)
        return np.insert(codes, places.repeat(others), ids[starts.repeat(others) + within])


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


def renumbering(ids: Ids) -> Callable[[Ids], Ids]:
    """From a text's words to ids[word]. The two negative codes index the end, and so stay."""
    return np.append(ids, np.array([UNKNOWN, ARTICLE_END], np.int32)).take
