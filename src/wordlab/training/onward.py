"""Training on from given vectors, so that the result lies in their space.

Context rows start at zero, so any vector file can be a start.
"""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from wordlab.errors import WordlabError
from wordlab.methods.declaration import Settings
from wordlab.methods.protocol import StartingRows
from wordlab.vectors.nearest import row_lengths
from wordlab.vectors.words import WordVectors
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.vocabulary.filters import AS_GIVEN

# Training on the new text alone forgets the old. A point on the way is better than either end.
SHARE_OF_CHANGE = 0.4
# Training lengthens vectors, and a long one turns less, as a well-trained one should. Outside this
# range, as for unit vectors, the median length tells nothing, and they are trained as the longest.
TELLING_LENGTHS = 1.5, 6.0
# A step grows with the square of a length. CBOW makes common words so long that training diverges.
LONGEST_IN_THE_TEXT = 8.0  # the mean length of its tokens' vectors

_CASED_RULES = AS_GIVEN, "whitespace"


def check_start(start: WordVectors, settings: Settings) -> None:
    if settings["vector_size"] != start.dimensions:
        raise WordlabError(
            f"start: its vectors have {start.dimensions} dimensions, and vector_size is "
            f"{settings['vector_size']}; leave vector_size out"
        )
    if settings["method"] not in ("skipgram", "cbow") or settings["engine"] != "native":
        raise WordlabError(
            "start: only the native skipgram and cbow can go on from given vectors, whatever "
            "method made them; leave `method` and `engine` out"
        )
    for key in ("add_context", "max_n", "weight_decay"):
        if settings[key]:
            raise WordlabError(f"start: `{key}` would take the vectors out of their space; drop it")


def known_rows(start: WordVectors, settings: Settings) -> Mapping[str, int]:
    """The start's row for each word. A text in lower case finds `Paris` if there is no `paris`."""
    return start.rows if settings["tokens"] in _CASED_RULES else start.first_rows | start.rows


class Onward:
    """Takes the start's rows to the trainer of a sample, and its result back among them."""

    def __init__(self, start: WordVectors, sample: EncodedSample, settings: Settings) -> None:
        known = known_rows(start, settings)
        rows = np.array([known.get(word, -1) for word in sample.words])
        self._start, self._sample, self._is_old = start, sample, rows >= 0
        self._rows = rows[self._is_old]
        if not start.matrix[self._rows].any():
            raise WordlabError(
                f"start: it has no vector for any word of the text, such as {sample.words[0]!r}; "
                "check `tokens`, or train without it"
            )
        lengths = row_lengths(start.matrix)
        length, (shortest, longest) = float(np.median(lengths[lengths > 0])), TELLING_LENGTHS
        in_the_text = float(np.average(lengths[self._rows], weights=sample.counts[self._is_old]))
        scale = 1.0 if shortest <= length <= longest else longest / length
        self._scale = min(scale, LONGEST_IN_THE_TEXT / in_the_text)

    def starting_rows(self) -> StartingRows:
        vectors = self._start.matrix[self._rows] * self._scale
        return StartingRows(np.flatnonzero(self._is_old), vectors)

    def result(self, trained: WordVectors) -> WordVectors:
        """Old words keep their rows, and new ones follow."""
        start, is_old = self._start, self._is_old
        change = trained.matrix[is_old] / self._scale - start.matrix[self._rows]
        # New words were trained among old ones that had gone the whole way.
        drift = (1 - SHARE_OF_CHANGE) * change.mean(axis=0, dtype=float).astype(np.float32)
        matrix = np.vstack([start.matrix, trained.matrix[~is_old] / self._scale - drift])
        matrix[self._rows] += SHARE_OF_CHANGE * change
        counts = None
        if start.counts is not None:
            counts = np.append(start.counts, self._sample.counts[~is_old])
            counts[self._rows] += self._sample.counts[is_old]
        words = [*start.words, *compress(trained.words, ~is_old)]
        return WordVectors(words, matrix, counts, trained.settings)
