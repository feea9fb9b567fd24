"""The one test of change: which words the groups use more differently than shuffled groups do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.contexts import Contexts, Places, Vectors
from wordlab.comparison.shuffles import SHUFFLES, discoveries, draws, p_values, separations
from wordlab.comparison.usage import FEWEST_DOCUMENTS, MOST_DOCUMENTS, Usage, usage
from wordlab.kernels.blas import one_blas_thread
from wordlab.terminal.progress import Progress


class Verdicts(NamedTuple):
    """The words that could be tested: the marked ones first, and then by their change."""

    words: Places
    change: NDArray[np.float64]
    p: NDArray[np.float64]
    changed: NDArray[np.bool_]


class Groups:
    """The documents' contexts under one set of labels."""

    def __init__(self, contexts: Contexts, groups: Places, compared: NDArray[np.bool_]) -> None:
        self._contexts, self._groups, self._compared = contexts, groups, compared
        self._shifts = np.zeros((len(compared), contexts.dimensions), np.float32)
        for group in np.flatnonzero(compared):
            self._shifts[group] = contexts.background(groups == group)

    def usage(self, word: int) -> Usage:
        return usage(self._contexts, word, self._groups, self._compared)

    def own_usage(self, word: int) -> Usage | None:
        """What is particular to the word, if two groups have it in enough documents."""
        found = self.usage(word)
        return found.without(self._shifts) if len(found.groups) > 1 else None

    def verdicts(self) -> Verdicts:
        words = np.flatnonzero(self._contexts.document_counts >= 2 * FEWEST_DOCUMENTS)
        drawn = draws(min(len(self._groups), MOST_DOCUMENTS * int(self._compared.sum())))
        change = np.full(len(words), np.nan)
        separated: Vectors = np.empty((len(words), SHUFFLES + 1), np.float32)
        with one_blas_thread(), Progress("shuffling", len(words), "words") as progress:
            for place, word in enumerate(words.tolist()):
                if own := self.own_usage(word):
                    change[place] = own.change()
                    separated[place] = separations(own.contexts, own.weights, own.sizes, drawn)
                progress.advance(1)
        tested = ~np.isnan(change)
        p = p_values(separated[tested])
        changed = discoveries(p)
        order = np.lexsort((p, -change[tested], ~changed))
        return Verdicts(words[tested][order], change[tested][order], p[order], changed[order])
