"""The documents of a comparison, in their groups."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from wordlab.comparison.contexts import Places
from wordlab.comparison.copies import are_copies
from wordlab.comparison.labels import Grouping
from wordlab.comparison.usage import FEWEST_DOCUMENTS
from wordlab.corpus.documents import Document
from wordlab.errors import WordlabError
from wordlab.terminal.plurals import counted

MOST_CHARACTERS = 500_000_000
MOST_GROUPS = 100
_PARTS_OF_A_FILE = ("line", "paragraph")
_GROUPS_NAMED = 8


@dataclass(frozen=True)
class Collection:
    """A document is what a shuffle moves whole: an article, or several that belong together."""

    name: str  # for messages
    articles: list[Document]
    documents: Places  # the document of each article
    groups: Places  # the group of each document; len(names) if it has no label
    names: list[str]
    ordered: bool
    unit: str  # what a document is, such as "row" or "file"
    notes: list[str]

    @cached_property
    def sizes(self) -> Places:
        return np.bincount(self.groups, minlength=len(self.names) + 1)[:-1]

    @cached_property
    def compared(self) -> NDArray[np.bool_]:
        """For each group, and last for the documents with no label."""
        return np.append(self.sizes >= FEWEST_DOCUMENTS, False)

    def why_left_out(self, group: int) -> str | None:
        has = counted(self.sizes[group], self.unit)
        return (
            None if self.compared[group] else f"has {has}, and a verdict needs {FEWEST_DOCUMENTS}"
        )

    def require_two_groups(self) -> None:
        if (count := self.compared.sum()) > MOST_GROUPS:
            raise WordlabError(
                f"{self.name}: there are {count:,} groups, and the limit is {MOST_GROUPS}; "
                "merge some, or divide a number into ranges with edges"
            )
        if count >= 2:
            return
        if len(self.names) == 1:
            raise WordlabError(
                f"{self.name}: every document is in one group, {self.names[0][:60]!r}, and a "
                "comparison needs two or more"
            )
        largest = np.argsort(-self.sizes, kind="stable")[:_GROUPS_NAMED]
        listed = [f"{self.names[group][:60]!r} has {self.sizes[group]:,}" for group in largest]
        if more := len(self.names) - len(listed):
            listed.append(f"and {counted(more, 'other')} have no more")
        remedy = "choose wider ranges with edges" if self.ordered else "merge groups"
        raise WordlabError(
            f"{self.name}: too few documents for a verdict. Chance is judged by shuffling whole "
            f"{self.unit}s, so two groups need {FEWEST_DOCUMENTS} each, and {', '.join(listed)}. "
            + " ".join([*self.notes, f"Add documents, or {remedy}"])
        )


def sampled(
    articles: Iterable[Document], name: str, share: float = 1, most_characters: int | None = None
) -> tuple[list[Document], list[str]]:
    """A random share of the articles, lowered until they fit; and a note if any are left out."""
    draw, characters = random.Random(0).random, 0
    kept: list[tuple[float, Document]] = []
    for article in articles:
        if (drawn := draw()) < share:
            kept.append((drawn, article))
            characters += len(article.text)
        while characters > (most_characters or MOST_CHARACTERS) and kept[1:]:
            share *= 0.8
            kept = [one for one in kept if one[0] < share]
            characters = sum(len(one.text) for _, one in kept)
    notes = [f"A random {100 * share:.2g}% of {name} is used."] * (share < 1)
    return [article for _, article in kept], notes


def collect(
    name: str,
    articles: Sequence[Document],
    grouping: Callable[[list[str]], Grouping],
    notes: Iterable[str] = (),
    together: str | None = None,
) -> Collection:
    """`grouping` is given the distinct labels, in the order in which they appear.

    `together` names what the articles' `whole` is, such as a speech or an author.
    """
    labels = [label for label in dict.fromkeys(one.group for one in articles) if label]
    with_text = [one for one in articles if one.text]
    if not with_text:
        raise WordlabError(f"{name}: there is no text")
    if not labels:
        raise WordlabError(f"{name}: every label is empty, so no document is in a group")
    names, ordered, group_of = grouping(labels)
    kept, notes = [*compress(with_text, ~are_copies([one.text for one in with_text]))], [*notes]
    if copies := len(with_text) - len(kept):
        notes.append(f"Left out as copies or near copies of others: {counted(copies, 'text')}.")
    groups = np.array([group_of.get(one.group or "", len(names)) for one in kept])
    if unlabelled := int((groups == len(names)).sum()):
        notes.append(f"In no group, since the label is empty: {counted(unlabelled, 'text')}.")
    if together:
        notes.append(f"Texts of one group that agree in {together!r} count as one document.")

    unit, wholes = _wholes(kept, bool(together))
    numbers: dict[tuple[object, int], int] = {}
    keys = zip(wholes, groups.tolist(), strict=True)
    documents = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    order, groups = documents.argsort(kind="stable"), np.array([group for _, group in numbers])
    kept = [kept[place] for place in order.tolist()]
    return Collection(name, kept, documents[order], groups, names, ordered, unit, notes)


def _wholes(articles: list[Document], together: bool) -> tuple[str, Sequence[object]]:
    """What a document is called, and for each article a value that its document's others share."""
    if together:
        return "document", [one.whole or place for place, one in enumerate(articles)]
    if _are_files_the_documents(articles):
        return "file", [one.file for one in articles]
    units = {one.place.partition(" ")[0] or "file" for one in articles}
    return units.pop() if len(units) == 1 else "document", range(len(articles))


def _are_files_the_documents(articles: list[Document]) -> bool:
    """The lines of one speech or book are alike, and shuffled apart they would understate chance.

    So files are shuffled whole, if they are text files and two groups have enough of them.
    """
    if not all(one.place.startswith(_PARTS_OF_A_FILE) for one in articles):
        return False
    files = Counter(group for group, _ in {(one.group, one.file) for one in articles})
    return sum(count >= FEWEST_DOCUMENTS for count in files.values()) >= 2
