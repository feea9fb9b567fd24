"""A sample's text with its collocations joined, as words of its lexicon."""

from collections.abc import Callable, Iterator
from typing import IO

import numpy as np

from wordlab.corpus.tokens.strings import Ids, Strings
from wordlab.vocabulary.encoding import UNKNOWN, Encoder, renumbering
from wordlab.vocabulary.lexicon import Lexicon
from wordlab.vocabulary.phrases import DELIMITER, find_phrases
from wordlab.vocabulary.strings import SampledStrings


class JoinedText:
    """`counts` has each word's occurrences after joining, and `joins` those that joining made."""

    def __init__(
        self, sample: SampledStrings, lexicon: Lexicon, scratch: Callable[[], IO[bytes]]
    ) -> None:
        words, self._sample = len(lexicon), sample
        filtered = np.where(lexicon.stopped, UNKNOWN, lexicon.lemmas)
        self._encoder = Encoder(lexicon.split_with_gaps, filtered)
        self._phrases = find_phrases(self._encoder.encode(sample, np.asarray), words, scratch)
        halves = zip(*(lexicon.table[ids] for ids in self._phrases.pairs.T), strict=True)
        phrase_ids = lexicon.add_phrases(Strings.of(map(DELIMITER.join, halves)))
        self._word_ids = np.concatenate([np.arange(words, dtype=np.int32), phrase_ids])

        found = np.zeros(len(self._word_ids), np.int64)
        for ids in self._joined(lambda ids: ids[ids >= 0]):
            np.add.at(found, ids, 1)
        self.joins = np.zeros(len(lexicon), np.int64)
        np.add.at(self.joins, phrase_ids, found[words:])
        self.counts = self.joins.copy()
        self.counts[:words] += found[:words]

    def encode[Result](self, ids: Ids, then: Callable[[Ids], Result]) -> Iterator[Result]:
        """As `Encoder.encode`, with ids[word] for each word of the joined text."""
        renumber = renumbering(ids[self._word_ids])
        return self._joined(lambda words: then(renumber(words)))

    def _joined[Result](self, then: Callable[[Ids], Result]) -> Iterator[Result]:
        return self._encoder.encode(self._sample, lambda ids: then(self._phrases.join(ids)))
