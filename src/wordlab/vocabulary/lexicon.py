"""The words that each distinct string gives, and what the filters do to each word."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.corpus.tokens.strings import Ids, Split, Strings, split_lines
from wordlab.corpus.tokens.workers import Workers
from wordlab.vocabulary.filters import (
    GAP,
    LOSSY_RULES,
    apply_token_rule,
    lemmas_need_case,
    lemmatizer,
    plain_word,
)
from wordlab.vocabulary.folding import fold
from wordlab.vocabulary.stop_words import read_stopwords


class StringWords:
    """String i gives words[starts[i] : starts[i + 1]]: "Well-known," two, and "--" none."""

    def __init__(self, strings: Strings, rule: str, interner: Interner, **options: bool) -> None:
        """`options` are those of `apply_token_rule`."""
        words_of = partial(apply_token_rule, rule, **options)

        def split(some: Strings) -> Split:
            return split_lines(_rewritten(some, words_of, rule).lines())

        splits = list(interner.workers.each(split, strings.slices()))
        numbered = zip(splits, interner.intern([one.strings for one in splits]), strict=True)
        words = np.concatenate([ids.take(one.ids) for one, ids in numbered])
        self.words = words[words != LINE_END]
        self.lengths = np.concatenate([one.lengths for one in splits]) - 1
        self.starts = np.concatenate(([0], self.lengths.cumsum()))

    def word_counts(self, string_counts: NDArray[np.int64], words: int) -> NDArray[np.int64]:
        counts = np.zeros(words, np.int64)
        np.add.at(counts, self.words, string_counts.repeat(self.lengths))
        return counts

    def sums(self, values: NDArray) -> NDArray[np.int64]:
        """For each string, the sum of values[word] over its words."""
        return np.diff(np.concatenate(([0], np.cumsum(values[self.words])))[self.starts])


class Lexicon:
    """`table` holds the words. `lemmas` and `stopped` go by their places in it."""

    def __init__(self, strings: Strings, settings: Mapping[str, Any], workers: Workers) -> None:
        """Of the settings, only `tokens` must be there."""
        rule, interner = settings["tokens"], Interner(workers)
        stopwords = read_stopwords(settings.get("stopwords", "keep"), rule)
        language = settings.get("lemmatize", False)
        keep_case = lemmas_need_case(language, rule)
        self.split = StringWords(strings, rule, interner, keep_case=keep_case)
        self.lemmas = np.arange(len(interner), dtype=np.int32)
        if language:
            lemma = lemmatizer(language, rule)
            lemmas = [Strings.of(map(lemma, some)) for some in interner.strings()[1:].slices()]
            self.lemmas[1:] = np.concatenate(interner.intern(lemmas))
        # The same words, with a stopped one wherever the rule dropped a part of a string.
        self.split_with_gaps, gaps = self.split, np.empty(0, np.int32)
        if settings.get("phrases") and rule in LOSSY_RULES:
            self.split_with_gaps = StringWords(
                strings, rule, interner, keep_case=keep_case, gaps=True
            )
            [gaps] = interner.intern([Strings.of([GAP])])
        self.stopped = np.zeros(0, bool)
        self._take_new_words(interner)
        if stopwords:
            folded = workers.each(lambda some: _rewritten(some, fold, rule), self.table.slices())
            self.stopped[:] = Strings.joined(folded).among(Strings.of(stopwords))
            self.stopped |= self.stopped[self.lemmas]
        self.stopped[gaps] = True
        self._interner = interner if settings.get("phrases") else None  # it is large

    def __len__(self) -> int:
        return len(self.lemmas)

    def add_phrases(self, phrases: Strings) -> Ids:
        """The id of each. One that the text already has keeps its id."""
        assert self._interner
        [ids] = self._interner.intern([phrases])
        self._take_new_words(self._interner)
        self._interner = None
        return ids

    def _take_new_words(self, interner: Interner) -> None:
        self.table = interner.strings()
        new_ids = np.arange(len(self.lemmas), len(interner), dtype=np.int32)
        self.lemmas = np.append(self.lemmas, new_ids)
        self.stopped = np.append(self.stopped, np.zeros(len(interner) - len(self.stopped), bool))


def _rewritten(strings: Strings, change: Callable[[str], str], rule: str) -> Strings:
    """Python holds the GIL, so it sees no plain word. It is quickest on ASCII that comes apart."""
    others, are_ascii = ~strings.match(plain_word(rule)), strings.are_ascii()
    return strings.rewritten(change, others & are_ascii).rewritten(change, others & ~are_ascii)
