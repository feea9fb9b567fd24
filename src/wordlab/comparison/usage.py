"""How each group uses one word, how large the differences are, and their course over time."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.contexts import Contexts, Places, Vectors
from wordlab.comparison.record import Distance

FEWEST_DOCUMENTS = 5
# More documents than this, for one word in one group, would only find differences too small to
# matter. A random choice of them keeps the time in line with the text.
MOST_DOCUMENTS = 500
# A change that rests on this many documents counts half, or thin evidence would lead the list.
_HALF_TRUSTED = 10


@dataclass(frozen=True)
class Usage:
    """One word's contexts in the groups that have it in enough documents, group after group."""

    groups: Places
    sizes: Places
    contexts: Vectors
    weights: Vectors

    @cached_property
    def rows(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([0, *self.sizes.cumsum().tolist()])]

    @cached_property
    def group_weights(self) -> Vectors:
        return np.add.reduceat(self.weights, self.sizes.cumsum() - self.sizes)

    @cached_property
    def means(self) -> Vectors:
        sums = np.array([self.weights[own] @ self.contexts[own] for own in self.rows])
        return np.divide(sums, self.group_weights[:, None])

    def without(self, shifts: Vectors) -> Usage:
        """Less as much of the groups' general differences, `shifts`, as this word has a part in.

        Where one group writes of other things, or in another style, every word would differ.
        """
        shares = self.group_weights / self.group_weights.sum()
        shifts = shifts[self.groups] - shares @ shifts[self.groups]
        weighted = shifts * shares[:, None]
        part = np.vdot(weighted, self.means) / (np.vdot(weighted, shifts) + 1e-12)
        taken = (min(max(part, -1), 1) * shifts).repeat(self.sizes, axis=0)
        return Usage(self.groups, self.sizes, self.contexts - taken, self.weights)

    def change(self) -> float:
        """About 1 minus the cosine of two groups' means, less noise; of more, a mean of pairs."""
        noise = np.array([np.vdot(errors, errors) for errors in self._errors()])
        products = self.means @ self.means.T
        lengths = products.diagonal() - noise
        gaps = lengths + lengths[:, None] - 2 * products
        fewer = np.minimum(self.sizes, self.sizes[:, None])
        pairs = self.group_weights * self.group_weights[:, None]
        np.fill_diagonal(pairs, 0)
        scale = 2 * pairs.sum(axis=0) @ (products.diagonal() + noise)
        trusted = np.vdot(pairs * fewer / (fewer + _HALF_TRUSTED), gaps)
        return max(float(trusted / (scale + 1e-12)), 0.0)

    def course(self) -> list[Distance]:
        """Each group's squared distance from the first, less noise, over twice the squared length.

        The variance of a squared gap d between means whose errors have covariance C is
        4 d'Cd + 2 trace(C²).
        """
        from scipy.special import stdtrit

        scale = 2 * np.average((self.means**2).sum(axis=1), weights=self.group_weights) + 1e-12
        first, *later = self._errors()
        course = [Distance(0.0, 0.0, 0.0)]
        for mean, size, own in zip(self.means[1:], self.sizes[1:], later, strict=True):
            gap, errors = mean - self.means[0], np.concatenate((first, own))
            covariance = errors.T @ errors
            distance = max(gap @ gap - covariance.trace(), 0)
            error = np.sqrt(4 * gap @ covariance @ gap + 2 * np.vdot(covariance, covariance))
            margin = stdtrit(min(size, self.sizes[0]) - 1, 0.975) * error
            ends = (distance, max(distance - margin, 0), distance + margin)
            course.append(Distance(*(float(end / scale) for end in ends)))
        return course

    def _errors(self) -> list[Vectors]:
        """For each group, rows E such that E'E is the covariance of its mean."""
        shares = self.weights / self.group_weights.repeat(self.sizes)
        errors = self.contexts - self.means.repeat(self.sizes, axis=0)
        errors *= (shares / np.sqrt(np.maximum(1 - shares, 1e-3)))[:, None]
        return [errors[own] for own in self.rows]


def usage(contexts: Contexts, word: int, groups: Places, compared: NDArray[np.bool_]) -> Usage:
    """`groups` has the group of each document, and `compared` says which groups take part."""
    own = groups[contexts.holders(word)[0]]
    sizes = np.bincount(own, minlength=len(compared))
    present = np.flatnonzero(compared & (sizes >= FEWEST_DOCUMENTS))
    chosen = [np.flatnonzero(own == group) for group in present.tolist()]
    if sizes[present].max(initial=0) > MOST_DOCUMENTS:
        random = np.random.default_rng(word)
        chosen = [np.sort(random.permutation(some)[:MOST_DOCUMENTS]) for some in chosen]
    uses = contexts.uses(word, np.concatenate([np.empty(0, np.int64), *chosen]))
    return Usage(present, np.minimum(sizes[present], MOST_DOCUMENTS), *uses)
