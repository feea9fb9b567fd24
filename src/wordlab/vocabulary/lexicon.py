"""The words that each distinct string gives, and what the filters do to each word."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.corpus.tokens.interning import LINE_END, Interner
from wordlab.corpus.tokens.strings import Ids, Mask, Split, Strings, split_lines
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

    def __init__(
        self,
        strings: Strings,
        rule: str,
        interner: Interner,
        keep_case: bool = False,
        gaps: bool = False,
    ) -> None:
        """`strings` are the interner's first. The options are those of `apply_token_rule`."""

        def words_of(lines: str) -> str:
            return apply_token_rule(rule, lines, keep_case, gaps)

        def split(some: Strings) -> tuple[Mask, Split]:
            # Python holds the GIL, so it is spared the strings that are their own word.
            others = ~some.match(plain_word(rule))
            return others, split_lines(_rewritten(some[others], words_of).lines())

        masks, splits = zip(*interner.workers.each(split, strings.slices()), strict=True)
        others = np.concatenate(masks)
        numbered = zip(splits, interner.intern([one.strings for one in splits]), strict=True)
        found = np.concatenate([ids.take(one.ids) for one, ids in numbered])
        self.lengths = np.ones(len(strings), np.int64)
        self.lengths[others] = np.concatenate([one.lengths for one in splits]) - 1
        self.starts = np.concatenate(([0], self.lengths.cumsum()))
        self.words = np.arange(len(strings), dtype=np.int32).repeat(self.lengths)
        self.words[others[self.words]] = found[found != LINE_END]

    def word_counts(self, string_counts: NDArray[np.int64], words: int) -> NDArray[np.int64]:
        counts = np.zeros(words, np.int64)
        np.add.at(counts, self.words, string_counts.repeat(self.lengths))
        return counts

    def sums(self, values: NDArray) -> NDArray[np.int64]:
        """For each string, the sum of values[word] over its words."""
        return np.diff(np.concatenate(([0], np.cumsum(values[self.words])))[self.starts])


class Lexicon:
    """`table` has a text's strings, and then its other words. `lemmas` and `stopped` go by it."""

    def __init__(self, interner: Interner, settings: Mapping[str, Any]) -> None:
        """Of the settings, only `tokens` must be there."""
        rule, language = settings["tokens"], settings.get("lemmatize", False)
        stopwords = read_stopwords(settings.get("stopwords", "keep"), rule)
        strings, case = interner.strings(), lemmas_need_case(language, rule)
        self.split = StringWords(strings, rule, interner, keep_case=case)
        self.lemmas = np.arange(len(interner), dtype=np.int32)
        self.stopped = np.zeros(len(interner), bool)
        are_words = np.zeros(len(interner), bool)
        are_words[self.split.words] = True
        if language:
            lemma, words = lemmatizer(language, rule), interner.strings()[are_words]
            lemmas = [Strings.of(map(lemma, some)) for some in words.slices()]
            self.lemmas[are_words] = np.concatenate(interner.intern(lemmas))
        if stopwords:
            listed = Strings.of(stopwords)
            for ids in (are_words, self.lemmas[are_words]) if language else (are_words,):
                self.stopped[are_words] |= _rewritten(interner.strings()[ids], fold).among(listed)
        # The same words, with a stopped one wherever the rule dropped a part of a string.
        self.split_with_gaps, gaps = self.split, np.empty(0, np.int32)
        if settings.get("phrases") and rule in LOSSY_RULES:
            self.split_with_gaps = StringWords(strings, rule, interner, keep_case=case, gaps=True)
            [gaps] = interner.intern([Strings.of([GAP])])
        self._interner = interner
        self._take_new_words()
        self.stopped[gaps] = True

    def __len__(self) -> int:
        return len(self.lemmas)

    def add_phrases(self, phrases: Strings) -> Ids:
        """The id of each. One that the text already has keeps its id."""
        [ids] = self._interner.intern([phrases])
        self._take_new_words()
        return ids

    def _take_new_words(self) -> None:
        self.table = self._interner.strings()
        new_ids = np.arange(len(self.lemmas), len(self.table), dtype=np.int32)
        self.lemmas = np.append(self.lemmas, new_ids)
        self.stopped = np.append(self.stopped, np.zeros(len(new_ids), bool))


def _rewritten(strings: Strings, change: Callable[[str], str]) -> Strings:
    """ASCII goes apart, since Python is several times as fast on text that has nothing else."""
    are_ascii = strings.are_ascii()
    return strings.rewritten(change, are_ascii).rewritten(change, ~are_ascii)
