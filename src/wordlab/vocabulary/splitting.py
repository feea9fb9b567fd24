"""The words of any texts, as training finds them under a model's settings."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import batched, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.escapes import unescaped_lines
from wordlab.corpus.tokens.interning import Interner
from wordlab.corpus.tokens.strings import Ids
from wordlab.corpus.tokens.token_lists import token_lines
from wordlab.corpus.tokens.tokenising import gathered, split_blocks
from wordlab.corpus.tokens.workers import Workers
from wordlab.vocabulary.encoded import ARTICLE_END
from wordlab.vocabulary.encoding import UNKNOWN, Encoder, renumbering
from wordlab.vocabulary.filters import AS_GIVEN, is_segmented
from wordlab.vocabulary.lexicon import Lexicon
from wordlab.vocabulary.phrases import DELIMITER, Phrases

_TEXTS_IN_A_BLOCK = 200


class SplitTexts:
    """Text i is ids[starts[i] : starts[i + 1]], and each id is a place in `words`."""

    def __init__(self, words: list[str], batches: list[Ids], has_phrases: bool = False) -> None:
        """In `batches`, ARTICLE_END follows each text, and UNKNOWN stands for what was dropped."""
        self.words, self._batches, self._has_phrases = words, batches, has_phrases

    @cached_property
    def ids(self) -> Ids:
        return np.concatenate([batch[batch >= 0] for batch in self._batches])

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        ends = (np.flatnonzero(batch[batch != UNKNOWN] == ARTICLE_END) for batch in self._batches)
        return np.concatenate([[0], *(np.diff(some, prepend=-1) - 1 for some in ends)]).cumsum()

    def lists(self) -> list[list[str]]:
        tokens = np.array(self.words, object)[self.ids].tolist()
        return [tokens[start:end] for start, end in pairwise(self.starts.tolist())]

    def known(self, rows: Mapping[str, int]) -> SplitTexts:
        """The same texts as ids from `rows`, with its phrases joined and other words gone."""
        words, batches = self.words, self._batches
        if self._has_phrases:
            phrases = Phrases(self._pairs_among(rows), len(words))
            words = words + [
                DELIMITER.join((words[a], words[b])) for a, b in phrases.pairs.tolist()
            ]
            batches = list(map(phrases.join, batches))
        renumber = renumbering(np.array([rows.get(word, UNKNOWN) for word in words], np.int32))
        return SplitTexts([], list(map(renumber, batches)))

    def _pairs_among(self, vocabulary: Iterable[str]) -> NDArray[np.int64]:
        ids = {word: number for number, word in enumerate(self.words)}
        halves = (
            (word[:at], word[at + 1 :])
            for word in vocabulary
            if DELIMITER in word
            for at in range(len(word))
            if word[at] == DELIMITER
        )
        keys = [ids[a] << 32 | ids[b] for a, b in halves if a in ids and b in ids]
        return np.array(sorted(keys), np.int64)


def split_texts(texts: Iterable[Any], settings: Mapping[str, Any], threads: int = 1) -> SplitTexts:
    """`texts` are strings, or else lists of tokens, which are taken as they are. None is empty.

    `tokens`, `stopwords`, `lemmatize` and `phrases` are read from `settings` if they are there.
    """
    texts, settings = list(texts), {"tokens": "words", **settings}
    if all(text is None or isinstance(text, str) for text in texts):
        blocks = _lines(texts)
    else:
        blocks = token_lines((() if text is None else text for text in texts), "texts")
        settings["tokens"] = AS_GIVEN
    with Workers(threads) as workers:
        split = partial(split_blocks, segment=is_segmented(settings["tokens"]))
        splits = list(workers.each(split, gathered(blocks, len))) or [split([])]
        interner = Interner(workers)
        numbered = interner.intern([one.strings for one in splits])
        lexicon = Lexicon(interner, settings)

    # Only the words that are left after lemmas and stop words are numbered.
    left = np.zeros(len(lexicon), bool)
    left[lexicon.lemmas[lexicon.split.words[~lexicon.stopped[lexicon.split.words]]]] = True
    ids = np.where(lexicon.stopped, UNKNOWN, left.cumsum(dtype=np.int32)[lexicon.lemmas] - 1)
    encoder = Encoder(lexicon.split_with_gaps, ids)
    batches = [encoder.expand(encoder.codes[some].take(splits.pop(0).ids)) for some in numbered]
    words = unescaped_lines(lexicon.table[left].lines().decode())
    return SplitTexts(words, batches, bool(settings.get("phrases")))


def _lines(texts: Iterable[str | None]) -> Iterator[bytes]:
    for some in batched(texts, _TEXTS_IN_A_BLOCK, strict=False):
        lines = [text.replace("\n", " ") if text else "" for text in some]
        yield "\n".join([*lines, ""]).encode(errors="replace")
