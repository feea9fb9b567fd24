"""The words that each distinct string gives, and what the filters do to each word."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.vocabulary.filters import GAP, LOSSY_RULES, apply_token_rule, apply_with_gaps
from wordlab.vocabulary.string_lines import each_string, slices


class StringWords:
    """String i gives words[starts[i] : starts[i + 1]]: "Well-known," two, and "--" none."""

    def __init__(self, strings: bytes, rule: Callable[[str], str], interner: Interner) -> None:
        words, lengths = [np.empty(0, np.int32)], [np.empty(0, np.int64)]
        for lines in slices(strings):
            ids = interner.intern(rule(lines.decode()).encode())
            words.append(ids[ids != LINE_END])
            lengths.append(np.diff(np.flatnonzero(ids == LINE_END), prepend=-1) - 1)
        self.words = np.concatenate(words)
        self.lengths = np.concatenate(lengths)
        self.starts = np.concatenate(([0], self.lengths.cumsum()))

    def word_counts(self, string_counts: NDArray[np.int64], words: int) -> NDArray[np.int64]:
        counts = np.zeros(words, np.int64)
        np.add.at(counts, self.words, string_counts.repeat(self.lengths))
        return counts

    def sums(self, values: NDArray) -> NDArray[np.int64]:
        """For each string, the sum of values[word] over its words."""
        return np.diff(np.concatenate(([0], np.cumsum(values[self.words])))[self.starts])


class Lexicon:
    """Line i of `table` holds the word with id i. `lemmas` and `stopped` go by the same ids."""

    def __init__(
        self,
        strings: bytes,
        rule: str,
        stopwords: frozenset[str],
        lemma: Callable[[str], str] | None,
        for_phrases: bool = False,
    ) -> None:
        interner = Interner()
        self.split = StringWords(strings, partial(apply_token_rule, rule), interner)
        self.lemmas = np.arange(len(interner), dtype=np.int32)
        if lemma:
            lemma_ids = [
                interner.intern("".join(f"{lemma(w)}\n" for w in each_string(lines)).encode())[::2]
                for lines in slices(interner.strings()[1:])
            ]
            self.lemmas[1:] = np.concatenate(lemma_ids) if lemma_ids else []
        # The same words, with a stopped one wherever the rule dropped a part of a string.
        self.split_with_gaps, gaps = self.split, np.empty(0, np.int32)
        if for_phrases and rule in LOSSY_RULES:
            self.split_with_gaps = StringWords(strings, partial(apply_with_gaps, rule), interner)
            gaps = interner.intern(GAP.encode())
        self.stopped = np.zeros(0, bool)
        self._take_new_words(interner)
        if stopwords:
            self.stopped[:] = [word.lower() in stopwords for word in each_string(self.table)]
            self.stopped |= self.stopped[self.lemmas]
        self.stopped[gaps] = True
        self._interner = interner if for_phrases else None  # it is large

    def __len__(self) -> int:
        return len(self.lemmas)

    def add_phrases(self, lines: bytes) -> NDArray[np.int32]:
        """The id of the word on each line. One that the text already has keeps its id."""
        assert self._interner
        ids = self._interner.intern(lines)[::2]
        self._take_new_words(self._interner)
        self._interner = None
        return ids

    def _take_new_words(self, interner: Interner) -> None:
        self.table = interner.strings()
        new_ids = np.arange(len(self.lemmas), len(interner), dtype=np.int32)
        self.lemmas = np.append(self.lemmas, new_ids)
        self.stopped = np.append(self.stopped, np.zeros(len(interner) - len(self.stopped), bool))
